-- Merges the properties of a love.physics object: where the edit changed one, the edit wins.

local properties = {}

---By their getters, in the order in which they are written. An object has those for which it has a setter.
local GETTERS = {
  World = { "getGravity", "isSleepingAllowed" },
  Body = {
    "getType", "isFixedRotation", "getPosition", "getAngle", "getLinearVelocity", "getAngularVelocity", "isActive",
    "getLinearDamping", "getAngularDamping", "getGravityScale", "isBullet", "isSleepingAllowed",
  },
  Fixture = { "getDensity", "getFriction", "getRestitution", "getFilterData", "isSensor" },
  Joint = {
    "getLength", "getMaxLength", "getRatio", "getTarget", "getLimits", "areLimitsEnabled",
    "getFrequency", "getDampingRatio", "getSpringFrequency", "getSpringDampingRatio",
    "isMotorEnabled", "getMotorSpeed", "getMaxMotorTorque", "getMaxMotorForce", "getMaxForce", "getMaxTorque",
    "getLinearOffset", "getAngularOffset", "getCorrectionFactor",
  },
  Shape = {},
}

---Each number of these is a setting of its own.
local IS_SEVERAL = { getGravity = true, getFilterData = true }

---Box2D has floats, so a length that is measured again somewhere else may differ by this share.
local ROUNDING = 1e-6

---@param a any[]
---@param b any[]
---@param tolerance number? beyond rounding
---@return boolean
function properties.differ(a, b, tolerance)
  for i = 1, math.max(#a, #b) do
    local isNumber = type(a[i]) == "number" and type(b[i]) == "number"
    local allowed = isNumber and ROUNDING * math.min(math.abs(a[i]), math.abs(b[i])) + (tolerance or 0)
    if a[i] ~= b[i] and not (isNumber and math.abs(a[i] - b[i]) <= allowed) then
      return true
    end
  end
  return false
end

local differ = properties.differ

---@param object any
---@param getter string
---@return any[]
local function read(object, getter)
  return { object[getter](object) }
end

---Gives the target each property of the new code's object that differs from the old code's, and the rest from `live`.
---@param kind string
---@param target any
---@param new any
---@param old any? with none, all count as edited
---@param live any? the target, or what it replaces
---@return boolean hasChanged
function properties.merge(kind, target, new, old, live)
  local hasChanged, isMoved = false, false
  for _, getter in ipairs(GETTERS[kind]) do
    local setter = target[(getter:gsub("^%l+", "set"))]
    if setter then
      local wanted, before = read(new, getter), old and read(old, getter)
      -- Joined bodies that are moved must be turned to fit, too.
      local isEdited = not before or differ(before, wanted) or getter == "getAngle" and isMoved and new:getJoints()[1]
      isMoved = isEdited and getter == "getPosition"
      for i, played in ipairs(before and read(live, getter) or {}) do
        if not isEdited or IS_SEVERAL[getter] and before and wanted[i] == before[i] then
          wanted[i] = played
        end
      end
      if differ(read(target, getter), wanted) then
        setter(target, table.unpack(wanted))
        hasChanged = true
      end
    end
  end
  return hasChanged
end

---@param body any
---@return number[]
function properties.getMass(body)
  return read(body, "getMassData")
end

---@param body any
---@param mass number[]
function properties.setMass(body, mass)
  if body:getType() == "dynamic" and differ(properties.getMass(body), mass) then
    body:resetMassData()
    if differ(properties.getMass(body), mass) then
      body:setMassData(mass[1], mass[2], mass[3], body:isFixedRotation() and 0 or mass[4])
    end
  end
end

return properties
