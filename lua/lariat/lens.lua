-- The numbers behind each ground camera, which both the camera and the stroke pass read.

local lens = {}

---@class lariat.Lens
---@field x number
---@field y number
---@field screenX number
---@field screenY number
---@field zoom number
---@field angle number
---@field tilt number

-- A camera's own fields must be absent for writes to be checked. Hot reload still finds the numbers under this key.
local KEY = "lariat.lens"

---@param camera table
---@param numbers lariat.Lens
function lens.fit(camera, numbers)
  rawset(camera, KEY, numbers)
end

---@param camera any
---@return lariat.Lens?
function lens.of(camera)
  return type(camera) == "table" and rawget(camera, KEY) or nil
end

---The projection, as the fields of a GroundView in core/stroke/pieces.h.
---@param self lariat.Lens
---@return number turnX
---@return number turnY
---@return number run
---@return number rise
---@return number shiftX
---@return number shiftY
function lens.view(self)
  local turnX, turnY = self.zoom * math.cos(self.angle), -self.zoom * math.sin(self.angle)
  local run = math.cos(self.tilt)
  local shiftX = self.screenX - (self.x * turnX - self.y * turnY)
  local shiftY = self.screenY - (self.x * turnY + self.y * turnX) * run
  return turnX, turnY, run, self.zoom * math.sin(self.tilt), shiftX, shiftY
end

return lens
