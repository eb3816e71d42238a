-- ChainField: many decorative chains, on the GPU where the host offers one. The beads are in a store, in C.

local check = require "lariat.check"
local native = require "lariat.native"
local paint = require "lariat.chain_field_paint"

local call = check.call
local checkMass, checkLength = check.range(1e-6, 1e9), check.range(1e-6, 1e9)

local WRITABLE = {
  gravityX = check.coordinate,
  gravityY = check.coordinate,
  damping = check.size,
  breakTension = check.limit,
  breakStretch = check.range(1, math.huge),
  data = function() end,
}
local OPTIONS = { radius = check.size, stepRate = check.range(60, 10000), useGpu = check.flag }
for name, rule in pairs(WRITABLE) do
  OPTIONS[name] = rule
end
local checkOptions = check.options("options", OPTIONS)
local checkChainOptions = check.options("options", { links = check.size, length = checkLength, mass = checkMass })

---@class lariat.FieldState
---@field store userdata? nil once destroyed
---@field values table<string, any> its options and writable fields
---@field sheet lariat.FieldSheet

-- As with a camera, the field itself stays empty so that writes are checked, and hot reload finds this key.
local KEY = "lariat.chainField"

---@param field any
---@return lariat.FieldState
local function stateOf(field)
  return type(field) == "table" and rawget(field, KEY)
    or check.raise("self must be a ChainField; call a method with a colon, as in field:update(dt)")
end

---@param field any
---@return userdata store
---@return table<string, any> values
local function open(field)
  local state = stateOf(field)
  return state.store or check.raise("this ChainField was destroyed; check isDestroyed before using it"), state.values
end

---@param x any
---@param y any
---@param xName string?
---@param yName string?
local function checkPoint(x, y, xName, yName)
  check.coordinate(x, xName or "x")
  check.coordinate(y, yName or "y")
end

-- lua/definitions/chain_field.lua has the types of these.
local methods = {}

function methods:addChain(x1, y1, x2, y2, options)
  local store, values = open(self)
  checkPoint(x1, y1, "x1", "y1")
  checkPoint(x2, y2, "x2", "y2")
  local given = checkChainOptions(options)
  local length = given.length or math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  checkLength(length, "the distance between the ends, or options.length,")
  local links, mass = given.links or 32, given.mass or 1
  return (call(native.fieldAdd, store, x1, y1, x2, y2, links, length, mass, values.gravityX, values.gravityY))
end

function methods:pin(chain, bead, x, y)
  if x ~= nil or y ~= nil then
    checkPoint(x, y)
  end
  call(native.fieldHold, open(self), chain, bead, true, x, y)
end

function methods:unpin(chain, bead)
  call(native.fieldHold, open(self), chain, bead, false)
end

function methods:isPinned(chain, bead)
  return (call(native.fieldGrip, open(self), chain, bead))
end

function methods:setMass(chain, bead, mass)
  checkMass(mass, "mass")
  call(native.fieldSetMass, open(self), chain, bead, mass)
end

function methods:getMass(chain, bead)
  local _, mass = call(native.fieldGrip, open(self), chain, bead)
  return mass
end

function methods:setCollider(slot, x, y, radius)
  checkPoint(x, y)
  check.positive(radius, "radius")
  call(native.fieldSetCollider, open(self), slot, x, y, radius)
end

function methods:removeCollider(slot)
  call(native.fieldSetCollider, open(self), slot, 0, 0, 0)
end

function methods:cut(x1, y1, x2, y2)
  checkPoint(x1, y1, "x1", "y1")
  checkPoint(x2, y2, "x2", "y2")
  call(native.fieldCut, open(self), x1, y1, x2, y2)
end

function methods:update(dt)
  local store, values = open(self)
  check.limit(dt, "dt")
  call(native.fieldUpdate, store, dt, values.gravityX, values.gravityY, values.damping, values.breakTension,
    values.breakStretch, values.radius, values.stepRate)
end

function methods:draw(style)
  local store, values = open(self)
  paint(store, stateOf(self).sheet, style, values.radius)
end

function methods:getBead(chain, bead)
  local store, values = open(self)
  local x, y, moveX, moveY = call(native.fieldBead, store, chain, bead)
  return x, y, moveX * values.stepRate, moveY * values.stepRate
end

function methods:getBeads(chain, out)
  out = check.out(out)
  return check.cut(out, call(native.fieldFill, open(self), chain, out, false))
end

function methods:getTensions(chain, out)
  out = check.out(out)
  return check.cut(out, call(native.fieldFill, open(self), chain, out, true))
end

function methods:isBroken(chain, link)
  return (call(native.fieldIsBroken, open(self), chain, link))
end

function methods:getNearestBead(x, y)
  checkPoint(x, y)
  local chain, bead, distance = native.fieldNearest(open(self), x, y)
  return chain, bead, distance
end

function methods:destroy()
  local state = stateOf(self)
  if state.store then
    native.fieldFree(state.store)
  end
  state.store, state.sheet = nil, {}
end

local ChainField = { __name = "lariat.ChainField" }

---@param key any
---@return any
function ChainField:__index(key)
  if methods[key] then
    return methods[key]
  elseif key == "data" then
    return stateOf(self).values.data
  elseif key == "isDestroyed" then
    return stateOf(self).store == nil
  end
  local store, values = open(self)
  local chains, beads, isOnGpu = native.fieldMeasure(store)
  if key == "isOnGpu" then
    return isOnGpu
  elseif OPTIONS[key] then
    return values[key]
  elseif type(key) == "number" then
    check.raise("a ChainField is not a list; draw it with field:draw, and read it with field:getBeads")
  end
  return key == "chainCount" and chains
    or key == "linkCount" and beads - chains
    or check.raise("a ChainField has no field or method '%s'; docs/chain-field.md lists them", tostring(key))
end

---@param key any
---@param value any
function ChainField:__newindex(key, value)
  if key ~= "data" then
    open(self)
  end
  local rule = WRITABLE[key] or check.rejectKey(key, "what can be written of a ChainField", WRITABLE)
  rule(value, key)
  stateOf(self).values[key] = value
end

---@param options lariat.ChainFieldOptions?
---@return lariat.ChainField
local function newChainField(options)
  local given = checkOptions(options)
  local values = { gravityX = 0, gravityY = 0, damping = 1, radius = 1, stepRate = 480, useGpu = true }
  values.breakTension, values.breakStretch = math.huge, math.huge
  for key in pairs(OPTIONS) do
    if given[key] ~= nil then
      values[key] = given[key]
    end
  end
  local store = native.fieldNew()
  if values.useGpu and native.adoptField then
    native.adoptField(store)
  end
  return setmetatable({ [KEY] = { store = store, values = values, sheet = {} } }, ChainField)
end

return newChainField
