---@meta
-- Obstacle.

---@alias lariat.SensorCallback fun(sensor: lariat.Obstacle, object: lariat.Body|lariat.Line, x: number, y: number)

---@class lariat.ObstacleOptions: lariat.ColliderOptions
---@field angle number? its starting turn about the pivot
---@field isOneWay boolean? false by default
---@field isSensor boolean? false by default
---@field frictionScale number? 1 by default
---@field onEnter lariat.SensorCallback?
---@field onLeave lariat.SensorCallback?

---A solid that ropes wrap round.
---@class lariat.Obstacle: lariat.Collider
---@field kind "circle"|"rectangle"|"polygon"|"capsule"|"boundary" read-only
---@field x number read-only: the pivot
---@field y number read-only
---@field angle number read-only
---@field radius number read-only: of a circle or a capsule, and otherwise 0
---@field isOneWay boolean read-only: stops only bodies that come down on its top, and rays from that side
---@field isSensor boolean read-only: stops nothing
---@field frictionScale number multiplies the friction of whatever touches it: 0 for ice or a pulley
---@field onEnter lariat.SensorCallback? of a sensor: a body or a drawn line has begun to touch it
---@field onLeave lariat.SensorCallback? it no longer does, or has been destroyed
local Obstacle = {}

---Places the pivot and turns by exactly `angle - obstacle.angle`, pushing whatever is in the way.
---@param x number
---@param y number
---@param angle number? unchanged by default
function Obstacle:moveTo(x, y, angle) end

---Gives the obstacle a new outline of the same kind, as if it were destroyed and made again.
---@param ... number|lariat.Points its constructor's arguments, without the options
function Obstacle:setShape(...) end

---In world space: a circle's centre, a capsule's ends, or the vertices.
---@param out table? to refill
---@return lariat.Points
function Obstacle:getPoints(out) end
