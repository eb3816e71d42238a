---@meta lariat
-- The module's types, for editors that use lua-language-server.
-- Units are pixels, seconds and radians, and y points down. "No limit" is `math.huge`.

---@class lariat
---@field version string such as "0.1.0"
local lariat = {}

---Makes an empty world.
---@param gravityX number? in px/s²; 0 by default
---@param gravityY number? positive is down
---@param options lariat.WorldOptions?
---@return lariat.World
---@overload fun(options: lariat.WorldOptions): lariat.World
function lariat.newWorld(gravityX, gravityY, options) end

---Makes a world that goes on exactly as a saved one would. Raises if the bytes are damaged or of a newer version.
---@param bytes string from `world:save()`
---@return lariat.World
function lariat.loadWorld(bytes) end

---@class lariat.TiledOptions
---@field layers string[]? the names of the solid layers; by default, what is `collidable` or has collision shapes
---@field folder string? of the map's export, where its tilesets' paths start; by default, where `require` found it
---@field tilesets table[]? Lua exports of tilesets, which are used in place of their files

---Makes the obstacles of an orthogonal map from the Tiled editor. Each has its layer or object as `data`.
---@param world lariat.World
---@param map table what Tiled's Lua export returns
---@param options lariat.TiledOptions?
---@return lariat.Obstacle[] obstacles
function lariat.loadTiled(world, map, options) end

---The distance from a point to a stroke's centre line.
---@param stroke lariat.Stroke
---@param x number
---@param y number
---@return number distance
function lariat.strokeDistance(stroke, x, y) end

---@alias lariat.Points number[] flat, as love.graphics.line takes them: `{x1, y1, x2, y2, ...}`

---What every object has. These work even once it is destroyed.
---@class lariat.Object
---@field data any yours to use
---@field isDestroyed boolean read-only
---@field id integer read-only: never used twice in a world, and kept by saving; 0 for a world or a snapshot
---@field world lariat.World read-only
local Object = {}

---Removes the object from its world; for a world, removes everything. Doing it again does nothing.
function Object:destroy() end

---@class lariat.ObjectOptions
---@field data any?

return lariat
