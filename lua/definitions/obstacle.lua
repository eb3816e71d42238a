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
---@field isSmooth boolean? for a tile map: cuts its steps into slopes

---A solid that ropes wrap round.
---@class lariat.Obstacle: lariat.Collider
---@field kind "circle"|"rectangle"|"polygon"|"capsule"|"boundary"|"polyline"|"tiles" read-only
---@field x number read-only: the pivot
---@field y number read-only
---@field angle number read-only
---@field radius number read-only: of a circle, a capsule or a polyline, and otherwise 0
---@field isOneWay boolean read-only: stops only bodies that come down on its top, and rays from that side
---@field isSensor boolean read-only: stops nothing
---@field frictionScale number multiplies the friction of whatever touches it: 0 for ice or a pulley
---@field onEnter lariat.SensorCallback? of a sensor: a body or a drawn line has begun to touch it
---@field onLeave lariat.SensorCallback? it no longer does, or has been destroyed
---@field columns integer read-only: of a tile map, and otherwise 0
---@field rows integer read-only
---@field tileWidth number read-only
---@field tileHeight number read-only
---@field isSmooth boolean read-only
local Obstacle = {}

---Places the pivot and turns by exactly `angle - obstacle.angle`, pushing whatever is in the way.
---@param x number
---@param y number
---@param angle number? unchanged by default
function Obstacle:moveTo(x, y, angle) end

---Gives the obstacle a new outline of the same kind, as if it were destroyed and made again.
---@param ... number|lariat.Points its constructor's arguments, without the options
function Obstacle:setShape(...) end

---In world space: a circle's centre, a capsule's ends, the vertices, or a tile map's four corners.
---@param out table? to refill
---@return lariat.Points
function Obstacle:getPoints(out) end

-- The rest are for a tile map, whose columns and rows count from 1.

---@param column integer
---@param row integer
---@return boolean isSolid false off the map
function Obstacle:getTile(column, row) end

---@param column integer
---@param row integer
---@param isSolid boolean|number `true` or a number other than 0
function Obstacle:setTile(column, row, isSolid) end

---Sets every tile, as one edit.
---@param list (boolean|number)[] row by row; `true` or a number other than 0 is solid
function Obstacle:setTiles(list) end

---Clears the tiles whose centres are in the disc, as one edit.
---@param x number
---@param y number
---@param radius number
function Obstacle:carve(x, y, radius) end

---Makes the tiles whose centres are in the disc solid, as one edit.
---@param x number
---@param y number
---@param radius number
function Obstacle:fill(x, y, radius) end

---The rings round what is solid, in world space: clockwise on screen, and anticlockwise round holes.
---@param out table? to refill
---@return lariat.Points[]
function Obstacle:getOutlines(out) end

---What ropes put on it over the last update.
---@return number x
---@return number y
---@return number torque about its pivot; positive is clockwise on screen
function Obstacle:getForce() end
