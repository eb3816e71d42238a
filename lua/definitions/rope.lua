---@meta
-- Rope.

---@alias lariat.RopeBreakCallback fun(rope: lariat.Rope, anchorChain: lariat.Chain, handChain: lariat.Chain)

---A stretch of slack on the wrong side of an obstacle that appeared in it.
---@class lariat.Lobe
---@field obstacle lariat.Obstacle
---@field firstBead integer
---@field lastBead integer
---@field defect integer the turns that this stretch slipped round the obstacle
---@field loopK integer the whole rope's turns about the obstacle, less the taut path's

---@class lariat.RopeOptions: lariat.SolverOptions
---@field spacing number? of the beads; 10 by default
---@field deployed number?
---@field retractSpeed number? 0 by default
---@field damping number? 2 by default
---@field redistribute boolean?
---@field anchorHeight number? 0 by default
---@field handHeight number? 0 by default
---@field reelSpeed number? 0 by default
---@field reelForce number? no limit by default
---@field reelMin number? 0 by default
---@field reelMax number? no limit by default
---@field stiffness number? no limit by default
---@field breakTension number? no limit by default
---@field minLength number? 0 by default
---@field stretchDamping number? 0 by default
---@field friction number? 0 by default
---@field onBreak lariat.RopeBreakCallback?

---A Solver with slack and force.
---@class lariat.Rope: lariat.Solver
---@field deployed number the rope paid out, between `tautLength` and `maxLength`; write it to add slack
---@field slack number read-only: `deployed - tautLength`
---@field spacing number read-only: of the beads
---@field retractSpeed number how fast slack is taken in, in px/s
---@field damping number of the slack, per second
---@field redistribute boolean keeps the beads evenly spaced along the drawn line
---@field anchorHeight number above the ground of a top-down world
---@field handHeight number above the ground of a top-down world
---@field reelSpeed number a winch on `maxLength`, in px/s; negative reels in
---@field reelForce number the tension at which the winch stalls
---@field reelMin number the shortest `maxLength` that the winch makes
---@field reelMax number the longest `maxLength` that the winch makes
---@field tension number read-only: the mean force over the last update
---@field stiffness number force per pixel of stretch; a finite one makes a bungee
---@field breakTension number the rope breaks above this
---@field minLength number below it the rope pushes; equal to `maxLength`, it is a rod
---@field stretchDamping number of a bungee: force for each px/s of stretching
---@field friction number Coulomb's, on the solids that it wraps or lies on
---@field handAttachment (lariat.Body|lariat.PhysicsObject)? read-only
---@field anchorAttachment (lariat.Body|lariat.Obstacle|lariat.PhysicsObject)? read-only
---@field onBreak lariat.RopeBreakCallback? called once the rope is destroyed
local Rope = {}

---Sweeps the hand to a body's centre and ties it there, raising `maxLength` if need be.
---@param body (lariat.Body|lariat.PhysicsObject)? nil lets go
---@param x number? the point of a love.physics Body to tie, in world space; its centre of mass by default
---@param y number?
---@return boolean attached false, with nothing changed, if the hand cannot get there
function Rope:attachHand(body, x, y) end

---As `attachHand`, for the anchor. An obstacle carries the anchor where it is.
---@param target (lariat.Body|lariat.Obstacle|lariat.PhysicsObject)? nil lets go
---@param x number? the point of a love.physics Body to tie, in world space; its centre of mass by default
---@param y number?
---@return boolean attached
function Rope:attachAnchor(target, x, y) end

---Destroys the rope where a segment first crosses its drawn line, and returns the two pieces; nil on a miss.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return lariat.Chain? anchorChain
---@return lariat.Chain? handChain
function Rope:cut(x1, y1, x2, y2) end

---As `cut`, that far along the drawn line; nil if that is off its ends.
---@param distance number from the anchor
---@return lariat.Chain? anchorChain
---@return lariat.Chain? handChain
function Rope:cutAt(distance) end

---The slack rope, from the anchor to the hand.
---@param out table? to refill
---@return lariat.Points
function Rope:getBeads(out) end

---For each bead, its place on the taut path.
---@param out table? to refill
---@return lariat.Points
function Rope:getBookmarks(out) end

---For each bead, its height above the ground.
---@param out table? to refill
---@return number[]
function Rope:getHeights(out) end

---The slack that is on the wrong side of obstacles that appeared in it. Empty once it has been drawn home.
---@param out table? to refill, with the tables in it
---@return lariat.Lobe[]
function Rope:getLobes(out) end

---Has a body hold the rope part-way along. The rope comes to the body; nil if it cannot reach.
---@param body lariat.Body|lariat.PhysicsObject
---@param options (lariat.GripOptions|lariat.PhysicsGripOptions)?
---@return lariat.Grip?
function Rope:newGrip(body, options) end
