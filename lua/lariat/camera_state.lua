-- The numbers behind each ground camera, which both the camera and the stroke pass read.

local cameraState = {}

---@class lariat.CameraState
---@field x number
---@field y number
---@field screenX number
---@field screenY number
---@field zoom number
---@field angle number
---@field tilt number

-- A camera's own fields must be absent for writes to be checked. Hot reload still finds the numbers under this key.
local KEY = "lariat.cameraState"

---@param camera table
---@param numbers lariat.CameraState
function cameraState.attach(camera, numbers)
  rawset(camera, KEY, numbers)
end

---@param camera any
---@return lariat.CameraState?
function cameraState.of(camera)
  return type(camera) == "table" and rawget(camera, KEY) or nil
end

---The projection, as the fields of a LariatGroundView.
---@param self lariat.CameraState
---@return number turnX
---@return number turnY
---@return number run
---@return number rise
---@return number shiftX
---@return number shiftY
function cameraState.view(self)
  local turnX, turnY = self.zoom * math.cos(self.angle), -self.zoom * math.sin(self.angle)
  local run = math.cos(self.tilt)
  local shiftX = self.screenX - (self.x * turnX - self.y * turnY)
  local shiftY = self.screenY - (self.x * turnY + self.y * turnX) * run
  return turnX, turnY, run, self.zoom * math.sin(self.tilt), shiftX, shiftY
end

return cameraState
