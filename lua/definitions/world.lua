---@meta
-- World and Snapshot.

---@class lariat.WorldOptions: lariat.ObjectOptions
---@field gravityX number?
---@field gravityY number?

---Holds obstacles and ropes, and keeps them until they are destroyed.
---@class lariat.World: lariat.Object
---@field gravityX number in px/s²
---@field gravityY number positive is down
local World = {}

---Advances bodies, slack and chains.
---@param dt number in seconds; 0 changes nothing, and above 0.25 counts as 0.25
function World:update(dt) end

---Adds a solid disc.
---@param x number
---@param y number
---@param radius number
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, x: number, y: number, radius: number, options: table): lariat.Obstacle
function World:newCircle(x, y, radius, pivotX, pivotY, options) end

---Adds a solid rectangle, from its top-left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, x: number, y: number, width: number, height: number, options: table): lariat.Obstacle
function World:newRectangle(x, y, width, height, pivotX, pivotY, options) end

---Adds any simple polygon: concave or convex, in either order.
---@param points lariat.Points
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, points: lariat.Points, options: table): lariat.Obstacle
function World:newPolygon(points, pivotX, pivotY, options) end

---Adds a segment with round ends. Radius 0 makes a thin wall.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, x1: number, y1: number, x2: number, y2: number, radius: number, options: table): lariat.Obstacle
function World:newCapsule(x1, y1, x2, y2, radius, pivotX, pivotY, options) end

---Adds a room: the free space is the polygon's inside.
---@param points lariat.Points
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, points: lariat.Points, options: table): lariat.Obstacle
function World:newBoundary(points, pivotX, pivotY, options) end

---Adds an open chain of walls.
---@param points lariat.Points
---@param radius number? 0 by default
---@param pivotX number? the centre of the bounding box by default
---@param pivotY number?
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
---@overload fun(self, points: lariat.Points, radius: number?, options: table): lariat.Obstacle
---@overload fun(self, points: lariat.Points, options: table): lariat.Obstacle
function World:newPolyline(points, radius, pivotX, pivotY, options) end

---Adds a tile map with no solid tile yet. Its pivot is its centre.
---@param x number its top left
---@param y number
---@param columns integer
---@param rows integer
---@param tileWidth number
---@param tileHeight number
---@param options lariat.ObstacleOptions?
---@return lariat.Obstacle
function World:newTiles(x, y, columns, rows, tileWidth, tileHeight, options) end

---Adds a taut path with both ends at the free point nearest to `x, y`.
---@param x number
---@param y number
---@param options lariat.SolverOptions?
---@return lariat.Solver
function World:newSolver(x, y, options) end

---Adds a rope with both ends at the free point nearest to `x, y`.
---@param x number
---@param y number
---@param options lariat.RopeOptions?
---@return lariat.Rope
function World:newRope(x, y, options) end

---Adds a round mass at the free point nearest to `x, y`.
---@param x number
---@param y number
---@param options lariat.BodyOptions?
---@return lariat.Body
function World:newBody(x, y, options) end

---Adds a chain between two points. No bead is pinned yet.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options lariat.ChainOptions?
---@return lariat.Chain
function World:newChain(x1, y1, x2, y2, options) end

---Makes an obstacle of every fixture that is no sensor, now and later, and lets ropes pull their bodies.
---@param physicsWorld lariat.PhysicsObject
---@param options lariat.LinkOptions?
---@return lariat.Link
function World:linkPhysics(physicsWorld, options) end

---@class lariat.RayFilter
---@field ignores (string|lariat.Collider)[]? the layers and the objects that the ray passes through
---@field bodies boolean? hit every body, and not only the solid ones

---The first obstacle on a segment, or nil. A ray that starts inside a solid hits it at once.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter lariat.RayFilter?
---@return lariat.Obstacle|lariat.Body? obstacle
---@return number x
---@return number y
---@return number normalX
---@return number normalY
function World:rayCast(x1, y1, x2, y2, filter) end

---The obstacles, bodies and drawn lines that overlap a disc, in order of creation.
---@param x number
---@param y number
---@param radius number
---@param out table? to refill
---@return lariat.Collider[]
function World:queryCircle(x, y, radius, out) end

---The same for a rectangle, from its top-left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param out table? to refill
---@return lariat.Collider[]
function World:queryRectangle(x, y, width, height, out) end

---In order of creation.
---@param out table? to refill
---@return lariat.Obstacle[]
function World:getObstacles(out) end

---The solvers that are not ropes, in order of creation.
---@param out table? to refill
---@return lariat.Solver[]
function World:getSolvers(out) end

---In order of creation.
---@param out table? to refill
---@return lariat.Rope[]
function World:getRopes(out) end

---In order of creation.
---@param out table? to refill
---@return lariat.Body[]
function World:getBodies(out) end

---In order of creation.
---@param out table? to refill
---@return lariat.Chain[]
function World:getChains(out) end

---In order of creation.
---@param out table? to refill
---@return lariat.Grip[]
function World:getGrips(out) end

---Copies the world's state, for `restore`.
---@return lariat.Snapshot
function World:snapshot() end

---Rewinds to a snapshot. Objects destroyed since come back, and newer ones become destroyed.
---`data` and callbacks are not rewound, and no callback fires.
---@param snapshot lariat.Snapshot one of this world's
function World:restore(snapshot) end

---The world's state as a string, for `lariat.loadWorld` on any machine. `data` and callbacks are not in it.
---@return string bytes
function World:save() end

---A short string that is equal for worlds that will behave alike.
---@return string
function World:checksum() end

---@param id integer
---@return any object the living object with that id, or nil
function World:getObject(id) end

---A world's state at one moment. It can be restored any number of times.
---@class lariat.Snapshot: lariat.Object
