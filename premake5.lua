-- The portable build: `premake5 gmake`, `premake5 vs2022` or `premake5 xcode4` writes projects to build/premake.
-- Libraries are found with pkg-config. Run it again when a file is added, or when libraries or flags change.

newoption({ trigger = "lua", value = "PROGRAM", default = "lua5.4", description = "The Lua that runs build steps" })
newoption({ trigger = "lua-package", value = "NAME", default = "lua5.4", description = "Lua's name for pkg-config" })
newoption({ trigger = "python", value = "PROGRAM", description = "A Python that has glad 2" })
newoption({
  trigger = "font",
  value = "FILE",
  default = "/usr/share/fonts/truetype/ttf-bitstream-vera/Vera.ttf",
  description = "The default font, which is built in",
})
newoption({
  trigger = "dkjson",
  value = "FILE",
  default = "/usr/share/lua/5.4/dkjson.lua",
  description = "The JSON library, which is built in",
})
newoption({ trigger = "no-host", description = "Leave out the program, and so SDL and OpenGL" })
newoption({ trigger = "love", description = "Also build the module for LÖVE, against LuaJIT" })

if not _ACTION then
  return
end

local OUTPUT = "build/premake"
local GENERATED = OUTPUT .. "/gen"
local LUA_PACKAGE = _OPTIONS["lua-package"]
local HOST_PACKAGES = LUA_PACKAGE
  .. " sdl2 freetype2 stb sndfile libmpg123 libopenmpt physfs box2d libdeflate minizip liblz4 expat"

local function askPkgConfig(question, packages)
  local answer, status = os.outputof(("pkg-config %s %s"):format(question, packages))
  if status ~= 0 then
    error(("pkg-config cannot find all of: %s. docs/install.md lists what to install"):format(packages), 0)
  end
  return answer:gmatch("%-(%a)(%S+)")
end

local function useHeaders(packages)
  for flag, value in askPkgConfig("--cflags", packages) do
    includedirs(flag == "I" and value or {})
    defines(flag == "D" and value or {})
  end
end

local function useLibraries(packages)
  for flag, value in askPkgConfig("--libs", packages) do
    libdirs(flag == "L" and value or {})
    links(flag == "l" and value or {})
  end
end

---Adds a C file that holds the matching files, and is made again whenever one of them changes.
local function embed(name, patterns, extra)
  local inputs = {}
  for _, pattern in ipairs(patterns) do
    inputs = table.join(inputs, os.matchfiles(pattern))
  end
  table.sort(inputs)
  local output = ("%s/%s_files.c"):format(GENERATED, name)
  local step = ("%s lua/embed.lua %s lariat_%s_files "):format(_OPTIONS["lua"], output, name)

  files({ "lua/embed.lua" })
  filter("files:lua/embed.lua")
  buildmessage("Embedding the " .. name .. "'s files")
  buildcommands({ '{CHDIR} "' .. os.getcwd() .. '" && ' .. step .. table.concat(inputs, " ") .. (extra or "") })
  buildinputs(inputs)
  buildoutputs({ output })
  compilebuildoutputs("On")
  filter({})
end

local function generateGlad()
  local python = _OPTIONS["python"] or (os.isfile("/usr/bin/python3") and "/usr/bin/python3" or "python")
  local command = '%s -m glad --quiet --reproducible --api gl:core=4.3 --extensions "" --out-path %s/glad c'
  if not os.execute(command:format(python, GENERATED)) then
    error("glad 2 is missing. Install python3-glad or `pip install glad2`, or pass --python or --no-host", 0)
  end
end

local function moduleProject(name, luaPackage, folder)
  project(name)
  kind("SharedLib")
  targetname("lariat")
  targetprefix("")
  targetdir(folder)
  implibdir(folder .. "/import")
  files({ "lua/binding/**.c", "lua/binding/**.h" })
  links({ "module-files", "core" })
  useHeaders(luaPackage .. " expat")
  useLibraries("expat")

  -- Only Windows links a module to Lua; elsewhere it uses the Lua of the program that loads it.
  if os.istarget("windows") then
    useLibraries(luaPackage)
  elseif os.istarget("macosx") then
    targetextension(".so")
    linkoptions({ "-undefined dynamic_lookup" })
  else
    linkoptions({ "-z nodelete" })
  end
end

os.mkdir(GENERATED)

workspace("Lariat")
location(OUTPUT) -- anywhere else, it would overwrite the Makefile
configurations({ "Release", "Debug" })
architecture(os.hostarch())
startproject("program")
language("C")
cdialect("C11")
warnings("Extra")
symbols("On")
pic("On")
visibility("Hidden")
includedirs({ "core", "lua" })
targetdir(OUTPUT .. "/%{cfg.buildcfg}")

filter("configurations:Release")
optimize("On")

-- Fused multiply-adds would make results differ between machines.
-- Left to pair up x and y, GCC does it through memory, and stalls.
filter("not action:vs*")
buildoptions({ "-ffp-contract=off", "-fno-math-errno", "-fno-tree-slp-vectorize" })
filter("action:vs*")
buildoptions({ "/fp:precise", "/utf-8", "/experimental:c11atomics" })
filter("not system:windows")
links({ "m" })
filter({})

project("core")
kind("StaticLib")
targetname("lariat")
files({ "core/**.c", "core/**.h" })

project("module-files")
kind("StaticLib")
useHeaders(LUA_PACKAGE)
local dkjson = (' "lua/lariat/dkjson.lua=%s"'):format(path.getabsolute(_OPTIONS["dkjson"]))
embed("module", { "lua/lariat/**.lua", "shaders/**.glsl" }, dkjson)

moduleProject("module", LUA_PACKAGE, OUTPUT .. "/%{cfg.buildcfg}")
if _OPTIONS["love"] then
  moduleProject("love-module", "luajit", OUTPUT .. "/%{cfg.buildcfg}/love")
end

if not _OPTIONS["no-host"] then
  generateGlad()
  project("program")
  kind("ConsoleApp")
  targetname("lariat")
  cppdialect("C++17")
  exceptionhandling("Off")
  rtti("Off")
  files({ "lua/host/**.cpp" })
  links({ "mbedcrypto", os.istarget("linux") and "stdc++" or nil }) -- Mbed TLS 2 has no file for pkg-config
  files({ "lua/host/**.c", "lua/host/**.h", "lua/binding/**.c", GENERATED .. "/glad/src/gl.c" })
  removefiles({ "lua/host/platform/*/**.c" })
  local main = os.istarget("windows") and { "windows/main.c", "windows/program.rc" } or { "unix/main.c" }
  for _, file in ipairs(table.join(main, { "desktop/context.c", "desktop/zip.c", "unix/codecs.c" })) do
    files({ "lua/host/platform/" .. file })
  end
  includedirs({ GENERATED .. "/glad/include" })
  links({ "module-files", "core" })
  defines({ "SDL_DISABLE_IMMINTRIN_H" }) -- which take longer to compile than most files do
  useHeaders(HOST_PACKAGES)
  useLibraries(HOST_PACKAGES)
  local font = (' "fonts/default=%s"'):format(path.getabsolute(_OPTIONS["font"]))
  embed("host", { "lua/host/**.lua", "lua/host/**.glsl", "lua/definitions/*.lua", "LICENSE" }, font)
end
