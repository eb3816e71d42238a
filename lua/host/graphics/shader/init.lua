-- Shader, and the default one that draws when a game has set none.

local assets = require "host.assets"
local check = require "host.check"
local dialect = require "host.graphics.shader.dialect"
local files = require "host.filesystem.data"
local native = require "host.graphics.native"
local object = require "host.object"
local settings = require "host.graphics.settings"
local stats = require "host.graphics.stats"
local texture = require "host.graphics.image.texture"
local uniforms = require "host.graphics.shader.uniforms"
local graphics, current = native.api, settings.current

---The location of a uniform that an edit has removed. GL ignores what is sent there, so the game can go on sending.
local NOWHERE = -1

---@class graphics.Shader
---@field object any
---@field program userdata
---@field warnings string
---@field uniforms table<string, graphics.Uniform>
---@field textures graphics.Texture[] by unit, to keep them alive
local Shader = {}

function Shader:getWarnings()
  return self.warnings
end

---@param name string
function Shader:hasUniform(name)
  return self.uniforms[name] ~= nil and self.uniforms[name].location ~= NOWHERE
end

---@param self graphics.Shader
---@param name string
---@return graphics.Uniform
local function checkUniform(self, name)
  local uniform = self.uniforms[name]
  if not uniform then
    check.raise("Shader uniform '%s' does not exist.\nA common error is to define but not use the variable.", name)
  end
  return uniform
end

-- Holds the usual lone value, to spare a table.
local lone = setmetatable({}, { __mode = "v" })

---@param name string
---@param ... any a value for each element
function Shader:send(name, ...)
  lone[1] = ...
  local uniform, values = checkUniform(self, name), select("#", ...) == 1 and lone or { ... }
  if uniform.kind ~= "image" then
    return uniforms.send(self.program, uniform, values)
  end
  for i = 1, uniforms.countElements(uniform, values) do
    local sent = texture.check(values[i])
    if not sent.readable then
      check.raise("Textures with non-readable formats cannot be sampled from in a shader.")
    end
    if uniform.location ~= NOWHERE then
      native.setProgramTexture(self.program, uniform.unit + i - 1, sent.handle)
      self.textures[uniform.unit + i - 1] = sent
    end
    if uniform.sent then
      uniform.sent[i] = sent.object
    end
  end
end

---@param name string
---@param ... number[]
function Shader:sendColor(name, ...)
  local uniform, colors = checkUniform(self, name), { ... }
  if uniform.kind ~= "float" or uniform.rows < 3 then
    check.raise("sendColor can only be used on vec3 or vec4 uniforms.")
  end
  for i, color in ipairs(colors) do
    colors[i] = settings.checkColor(color)
    for j, channel in ipairs(colors[i]) do
      colors[i][j] = math.min(math.max(channel, 0), 1)
    end
  end
  uniforms.send(self.program, uniform, colors)
end

local Type = object.newType("Shader", Shader)

---@param program userdata
---@param uniform graphics.Uniform
---@param firstUnit integer
local function assignUnits(program, uniform, firstUnit)
  local units = {}
  for i = 1, uniform.length do
    units[i] = firstUnit + i - 1
    native.setProgramTexture(program, units[i], nil)
  end
  native.sendUniform(program, uniform.location, uniform.glType, uniform.length, units)
  uniform.unit = firstUnit
end

---@param program userdata
---@return table<string, graphics.Uniform>
local function listUniforms(program)
  local found, nextUnit = {}, 1
  for index = 0, math.maxinteger do
    local name, location, length, glType, kind, columns, rows = native.getUniform(program, index)
    if not name then
      break
    elseif kind == "unsupported" then
      check.raise("Lariat does not provide array, volume, cube or depth samplers, such as '%s'", name)
    end
    name = name:gsub("%[0%]$", "")
    local uniform = { name = name, location = location, length = length, glType = glType, kind = kind }
    uniform.columns, uniform.rows = columns, rows
    found[name] = name ~= "MainTex" and uniform or nil
    if kind == "image" and found[name] then
      assignUnits(program, uniform, nextUnit)
      nextUnit = nextUnit + length
    end
  end
  return found
end

---@param source any code, a path, a File or Data
---@return string
local function readCode(source)
  if type(source) ~= "string" then
    return (files.contentsOf(source))
  end
  local looksLikePath = not source:find("[\n;]")
  return looksLikePath and files.contentsOf(source) or source
end

---@param ... any the code of one stage or of both, in one or two pieces
---@return userdata? program
---@return string messages
local function compile(...)
  local vertex, pixel
  for i = 1, 2 do
    local source = select(i, ...)
    if source ~= nil then
      local code = readCode(source):gsub("^\u{FEFF}", "")
      if not (dialect.isVertex(code) or dialect.isPixel(code)) then
        return nil, "Could not parse shader code (missing 'position' or 'effect' function?)"
      end
      vertex, pixel = dialect.isVertex(code) and code or vertex, dialect.isPixel(code) and code or pixel
    end
  end
  if not (vertex or pixel) then
    check.reject(nil, "code", "string")
  end
  local program, messages = native.newProgram(dialect.translate(vertex, pixel))
  return program, (messages:gsub("%f[%d]0[:(](%d+)%)?%(?%d*%)? ?:", "Line %1:"))
end

---@param first any
---@param second any
---@return table state
local function build(first, second)
  local program, messages = compile(first, second)
  if not program then
    return check.raise("Cannot compile shader code:\n%s", messages)
  end
  return { program = program, warnings = messages, uniforms = listUniforms(program), textures = {} }
end

---Takes the program of a newer build, with the values that were sent to its own.
---@param self graphics.Shader
---@param newer table
local function adopt(self, newer)
  local before = self.uniforms
  self.program, self.warnings, self.uniforms, self.textures = newer.program, newer.warnings, newer.uniforms, {}
  for name, uniform in pairs(self.uniforms) do
    uniform.sent = before[name] and before[name].glType == uniform.glType and before[name].sent or {}
    if uniform.kind == "image" then
      pcall(Shader.send, self, name, table.unpack(uniform.sent)) -- it may have had none, or one that is released
    else
      uniforms.resend(self.program, uniform)
    end
  end
  for name, uniform in pairs(before) do
    self.uniforms[name], uniform.location = self.uniforms[name] or uniform, NOWHERE
  end
  if current.shader == self then
    native.setProgram(self.program)
  end
end

---@param first any
---@param second any
---@return any
function graphics.newShader(first, second)
  local self, paths = assets.trace(build, first, second)
  for _, uniform in pairs(next(paths) and self.uniforms or {}) do
    uniform.sent = {}
  end
  assets.follow(self, paths, function()
    adopt(self, build(first, second))
  end)
  return Type.new(self)
end

---@param isForEs boolean only desktop GLSL can be checked
---@param first any
---@param second any
---@return boolean isValid
---@return string? problem
function graphics.validateShader(isForEs, first, second)
  if check.boolean(isForEs, "gles") then
    check.raise("Lariat does not provide love.graphics.validateShader for OpenGL ES")
  end
  local program, messages = compile(first, second)
  return program ~= nil, not program and messages or nil
end

local default = { program = assert(native.newProgram(dialect.translate())) }

settings.define("shader", default, function(shader)
  native.setProgram(shader.program)
end)

---@param shaderObject any?
function graphics.setShader(shaderObject)
  local shader = shaderObject == nil and default or Type.check(shaderObject, "shader")
  if shader ~= current.shader then
    settings.set("shader", shader)
    stats.shaderSwitches = stats.shaderSwitches + 1
  end
end

---@return any?
function graphics.getShader()
  return current.shader.object
end
