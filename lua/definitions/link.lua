---@meta
-- Link: ropes on the bodies of love.physics.

---An object of love.physics. LÖVE's own definitions have its methods.
---@alias lariat.PhysicsObject userdata

---@class lariat.LinkOptions: lariat.ObjectOptions
---@field step number? in seconds, 1/60 by default
---@field onStep fun(step: number)?

---Joins a world to a love.physics World, and steps both.
---@class lariat.Link: lariat.Object
---@field step number read-only: the length of each step
---@field onStep fun(step: number)? called before each step: the place for `applyForce`
local Link = {}

---Advances both worlds in whole steps, and keeps the remainder. Call it in place of either world's `update`.
---@param dt number
function Link:update(dt) end

---The obstacle that stands for a fixture; nil for a sensor, and for one that is inactive or destroyed.
---@param fixture lariat.PhysicsObject
---@return lariat.Obstacle?
function Link:getObstacle(fixture) end

---The fixture that an obstacle stands for, if any.
---@param obstacle lariat.Obstacle
---@return lariat.PhysicsObject?
function Link:getFixture(obstacle) end
