---@meta
-- ChainField.

---@class lariat
local lariat = {}

---@class lariat.ChainFieldOptions: lariat.ObjectOptions
---@field gravityX number? 0 by default
---@field gravityY number? 0 by default; positive is down
---@field damping number? per second; 1 by default
---@field breakTension number? no limit by default
---@field breakStretch number? no limit by default
---@field radius number? half the thickness; 1 by default
---@field stepRate number? steps per second; 480 by default
---@field useGpu boolean? false keeps the field on the CPU

---@class lariat.FieldChainOptions
---@field links integer? 32 by default; there is one more bead
---@field mass number? in all; 1 by default
---@field length number? the distance between the ends by default; a longer chain starts as a sagging curve

---@class lariat.ChainFieldStyle
---@field width number? twice the field's radius by default
---@field taper number? a factor on the width at the far end
---@field colors lariat.Color[]? up to 8, spread evenly along each chain, times the current colour
---@field tension number? picks from `colors` by tension; this much gets the last one

---Many decorative chains, in compute shaders where there are any. It belongs to no world.
---@class lariat.ChainField
---@field gravityX number
---@field gravityY number
---@field damping number per second
---@field breakTension number a link breaks above this force
---@field breakStretch number a link breaks above this many times its length, such as 1.5
---@field data any yours to use
---@field radius number read-only: half the thickness
---@field stepRate number read-only: steps per second
---@field useGpu boolean read-only: as asked for
---@field isOnGpu boolean read-only: whether it runs in compute shaders
---@field chainCount integer read-only
---@field linkCount integer read-only: of all the chains, broken links included
---@field isDestroyed boolean read-only
local ChainField = {}

---Makes an empty field.
---@param options lariat.ChainFieldOptions?
---@return lariat.ChainField
function lariat.newChainField(options) end

---Adds a chain, with no bead pinned yet.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options lariat.FieldChainOptions?
---@return integer chain
function ChainField:addChain(x1, y1, x2, y2, options) end

---Holds a bead where it is, or takes it to `x, y` in the next update. Pin it again to drag it.
---@param chain integer
---@param bead integer
---@param x number?
---@param y number?
function ChainField:pin(chain, bead, x, y) end

---Lets a bead go, with the velocity that it has.
---@param chain integer
---@param bead integer
function ChainField:unpin(chain, bead) end

---@param chain integer
---@param bead integer
---@return boolean
function ChainField:isPinned(chain, bead) end

---@param chain integer
---@param bead integer
---@param mass number
function ChainField:setMass(chain, bead, mass) end

---@param chain integer
---@param bead integer
---@return number
function ChainField:getMass(chain, bead) end

---Puts a disc in a slot. One that is there already travels to `x, y` in the next update.
---@param slot integer from 1 to 16
---@param x number
---@param y number
---@param radius number
function ChainField:setCollider(slot, x, y, radius) end

---@param slot integer
function ChainField:removeCollider(slot) end

---Breaks every link that a segment crosses.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function ChainField:cut(x1, y1, x2, y2) end

---@param dt number above 0.05 counts as 0.05
function ChainField:update(dt) end

---Draws every chain, with the current colour, transform and blend mode.
---@param style lariat.ChainFieldStyle?
function ChainField:draw(style) end

---One bead's place and velocity. Waits for the GPU.
---@param chain integer
---@param bead integer
---@return number x
---@return number y
---@return number vx
---@return number vy
function ChainField:getBead(chain, bead) end

---Waits for the GPU.
---@param chain integer
---@param out table? to refill
---@return lariat.Points
function ChainField:getBeads(chain, out) end

---The force in each link; 0 when it is slack or broken. Waits for the GPU.
---@param chain integer
---@param out table? to refill
---@return number[]
function ChainField:getTensions(chain, out) end

---Waits for the GPU.
---@param chain integer
---@param link integer
---@return boolean
function ChainField:isBroken(chain, link) end

---The nearest bead of all; nil if the field is empty. Waits for the GPU.
---@param x number
---@param y number
---@return integer? chain
---@return integer? bead
---@return number? distance
function ChainField:getNearestBead(x, y) end

---Frees its memory now. Doing it again does nothing.
function ChainField:destroy() end
