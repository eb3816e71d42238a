-- The folder that an export writes. It keeps a record of the files that it made there, and replaces only those.

local appendZip = require("host.platform.native").appendZip
local fail = require("host.failure").raise
local native = require "host.filesystem.native"
local save = require "host.filesystem.save"
local source = require "host.filesystem.source"

local output = { RECORD = ".lariat-export" }

local HEADING = "# `lariat export` wrote these files, and will replace them.\n"

---@class export.File
---@field bytes string
---@field archive table<string, string>? contents by path, to be zipped after the bytes

---@param path string
---@return string?
function output.readFile(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

---@param folder string
---@return table<string, boolean>
local function listNames(folder)
  local names = {}
  if native.mount(folder, "output") then
    -- A folder that is mounted already, as the game's is, does not appear a second time.
    for _, name in ipairs(native.getRealDirectory("output") == folder and native.list("output") or { "." }) do
      names[name] = true
    end
    native.unmount(folder)
  end
  return names
end

---Raises unless the folder is new, empty or an earlier export, with nothing of the user's in the way.
---@param directory string as it was typed
---@param files table<string, export.File> by name
---@return table<string, boolean> made the names that an earlier export wrote
function output.inspect(directory, files)
  local folder = source.resolve(directory)
  if output.readFile(folder) then
    fail("'%s' is a file, so nothing was written. Name a new folder", directory)
  end
  local present, record, made = listNames(folder), output.readFile(folder .. "/" .. output.RECORD), {}
  if next(present) and not record then
    fail("'%s' has files that no export made, so nothing was written. Name a new folder", directory)
  end
  for name in (record or ""):gmatch("[^\r\n]+") do
    made[name] = present[name]
  end
  for name in pairs(files) do
    if present[name] and not made[name] then
      fail("no export made the %s in '%s', so nothing was written. Move it, or name a new folder", name, directory)
    end
  end
  return made
end

---@param map table<string, any>
---@return string[]
local function sortKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param path string
---@param file export.File
---@return boolean? ok
---@return string? problem
local function writeFile(path, file)
  local handle, problem = io.open(path, "wb")
  if handle then
    local _, notWritten = handle:write(file.bytes)
    problem = select(2, handle:close()) or notWritten
  end
  if problem or not file.archive then
    return not problem, problem
  end
  local entries = {}
  for i, name in ipairs(sortKeys(file.archive)) do
    entries[2 * i - 1], entries[2 * i] = name, file.archive[name]
  end
  return appendZip(path, entries), "the disk may be full, or a file is over 2 GB"
end

---Every file is first written in full under another name, so that a failure leaves the last export whole.
---@param directory string as it was typed
---@param files table<string, export.File> by name
function output.write(directory, files)
  local made, folder = output.inspect(directory, files), source.resolve(directory) .. "/"
  local record = { bytes = HEADING .. table.concat(sortKeys(files), "\n") .. "\n" }
  local function giveUp(problem)
    for name in pairs(files) do
      os.remove(folder .. ".draft-" .. name)
    end
    fail("cannot write in '%s' (%s). Name a folder that can be written", directory, problem)
  end
  local function expect(ok, problem)
    return ok or giveUp(problem)
  end

  save.makeFolder(folder:sub(1, -2))
  for name, file in pairs(files) do
    expect(writeFile(folder .. ".draft-" .. name, file))
  end
  for name in pairs(made) do
    expect(os.remove(folder .. name))
  end
  expect(writeFile(folder .. output.RECORD, record))
  for name in pairs(files) do
    expect(os.rename(folder .. ".draft-" .. name, folder .. name))
  end
end

return output
