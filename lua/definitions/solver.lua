---@meta
-- Solver, and the queries that it shares with everything drawn as a line.

---@class lariat.LineOptions: lariat.ColliderOptions

---Whatever is drawn as a stroke: a solver's taut path, a rope's slack, or a chain.
---@class lariat.Line: lariat.Collider
---@field drawnLength number read-only: without any broken links
local Line = {}

---The drawn line.
---@param out table? to refill
---@return lariat.Stroke
function Line:getStroke(out) end

---The place that far along the drawn line.
---@param distance number from the anchor
---@return number x
---@return number y
---@return number directionX
---@return number directionY
function Line:getPointAt(distance) end

---The place on the drawn line that is nearest to a point.
---@param x number
---@param y number
---@return number distance along the line from the anchor
---@return number x
---@return number y
function Line:getNearest(x, y) end

---Where a segment first crosses the drawn line, or nil. Cuts nothing.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? distance along the line from the anchor
---@return number x
---@return number y
function Line:intersect(x1, y1, x2, y2) end

---@alias lariat.WrapCallback fun(solver: lariat.Solver, obstacle: lariat.Obstacle|lariat.Body, x: number, y: number)

---An arc of the taut path about a corner or a centre.
---@class lariat.Wrap
---@field obstacle lariat.Obstacle|lariat.Body
---@field x number the corner or centre
---@field y number
---@field radius number the obstacle's plus the rope's
---@field side 1|-1 1 where the angle grows, which is clockwise on screen
---@field angle number where the rope arrives
---@field span number it leaves at `angle + span`; this has the sign of `side`, and grows past a full turn
---@field distance number the path's length before it
---@field tension number in the leg after it, over the last update

---@class lariat.SolverOptions: lariat.LineOptions
---@field radius number? half the thickness; 0 for a solver and 2 for a rope
---@field handRadius number? the player's size; `radius` by default
---@field maxLength number? no limit by default
---@field onWrap lariat.WrapCallback?
---@field onUnwrap lariat.WrapCallback?

---The taut path from an anchor to a hand. It is always current, and needs no `update`.
---@class lariat.Solver: lariat.Line
---@field tautLength number read-only: the legs plus the arcs
---@field maxLength number the leash; lowering it draws the hand in along the path
---@field isTaut boolean read-only: the path is at `maxLength`
---@field isPinched boolean read-only: solids have closed on the path, so it runs through them
---@field wrapCount integer read-only
---@field anchorX number read-only
---@field anchorY number read-only
---@field handX number read-only
---@field handY number read-only
---@field radius number read-only: half the thickness
---@field handRadius number read-only
---@field onWrap lariat.WrapCallback? called for each corner caught
---@field onUnwrap lariat.WrapCallback? called for each corner released, also when its obstacle is destroyed
local Solver = {}

---Moves the hand in a straight line, sliding along solids and along the leash's limit.
---@param x number
---@param y number
---@return number x where it ended
---@return number y
function Solver:moveHand(x, y) end

---Moves the anchor in a straight line, sliding along solids and along the leash's limit.
---@param x number
---@param y number
---@return number x where it ended
---@return number y
function Solver:moveAnchor(x, y) end

---Teleports both ends, as for a respawn.
---@param anchorX number
---@param anchorY number
---@param handX number
---@param handY number
function Solver:reset(anchorX, anchorY, handX, handY) end

---Takes a pinched path round the solids that it runs through, however far that is. With no way round, it stays.
---@return boolean isFree
function Solver:untangle() end

---The `tautLength` that moving the hand there would need, leash aside. Changes nothing.
---@param x number
---@param y number
---@return number length
function Solver:peek(x, y) end

---From the anchor on.
---@param out table? to refill, with the tables in it
---@return lariat.Wrap[]
function Solver:getWraps(out) end

---The taut path as a polyline that stays outside every solid.
---@param out table? to refill
---@return lariat.Points
function Solver:getNodes(out) end

---The sum of the spans of the wraps on an obstacle.
---@param obstacle lariat.Obstacle|lariat.Body
---@return number turns positive is clockwise on screen
function Solver:getWinding(obstacle) end

---The unit direction in which the path leaves each end, and the length of that leg. All zeros at zero length.
---@return number handDirX
---@return number handDirY
---@return number anchorDirX
---@return number anchorDirY
---@return number handLeg
---@return number anchorLeg
function Solver:getPull() end

---Whether two taut paths cross, or this one crosses itself. Laps on one obstacle do not count.
---@param other lariat.Solver?
---@return boolean
function Solver:crosses(other) end
