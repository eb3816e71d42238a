---@meta
-- Chain.

---@alias lariat.ChainBreakCallback fun(chain: lariat.Chain, link: integer)

---@class lariat.ChainOptions: lariat.LineOptions
---@field links integer? 32 by default; there is one more bead
---@field mass number? in all; 1 by default
---@field radius number? 2 by default
---@field length number? the distance between the ends by default; a longer chain starts as a sagging curve
---@field damping number? 0 by default
---@field stiffness number? no limit by default
---@field breakStretch number? no limit by default
---@field breakTension number? no limit by default
---@field friction number? 0 by default
---@field onBreak lariat.ChainBreakCallback?

---A free particle rope. Link `i` joins bead `i` to bead `i + 1`.
---@class lariat.Chain: lariat.Line
---@field links integer read-only: how many, broken ones included
---@field mass number read-only: of all the beads
---@field radius number read-only: half the thickness
---@field length number read-only: unstretched, broken links included
---@field damping number per second
---@field stiffness number force per pixel of the whole chain's stretch
---@field breakStretch number a link breaks above this many times its length, such as 1.5
---@field breakTension number a link breaks above this force
---@field friction number Coulomb's
---@field onBreak lariat.ChainBreakCallback? called for each link that breaks or is cut
local Chain = {}

---Holds a bead where it is, or takes it to `x, y` in the next update. Pin it again to drag it.
---A bead pinned to a body follows its centre, and an obstacle carries it where it is.
---@param bead integer
---@param x number?
---@param y number?
---@overload fun(self, bead: integer, target: lariat.Body|lariat.Obstacle)
---@overload fun(self, bead: integer, body: lariat.PhysicsObject, x: number?, y: number?)
function Chain:pin(bead, x, y) end

---Lets a bead go, with the velocity that it has.
---@param bead integer
function Chain:unpin(bead) end

---@param bead integer
---@return boolean
function Chain:isPinned(bead) end

---@param bead integer
---@param mass number
function Chain:setMass(bead, mass) end

---@param bead integer
---@return number
function Chain:getMass(bead) end

---One bead's place and velocity.
---@param bead integer
---@return number x
---@return number y
---@return number vx
---@return number vy
function Chain:getBead(bead) end

---@param out table? to refill
---@return lariat.Points
function Chain:getBeads(out) end

---For each link, the mean force over the last update.
---@param out table? to refill
---@return number[]
function Chain:getTensions(out) end

---@param link integer
---@return boolean
function Chain:isBroken(link) end

---Breaks the first link that a segment crosses.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return integer? link
function Chain:cut(x1, y1, x2, y2) end

---Breaks the link that is that far along the drawn line; nil if that is off its ends.
---@param distance number from the first bead
---@return integer? link
function Chain:cutAt(distance) end

---Has a body hold the chain part-way along. The chain comes to the body; nil if it cannot reach.
---@param body lariat.Body|lariat.PhysicsObject
---@param options (lariat.GripOptions|lariat.PhysicsGripOptions)?
---@return lariat.Grip?
function Chain:newGrip(body, options) end
