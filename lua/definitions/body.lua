---@meta
-- Body.

---@alias lariat.HitCallback
---| fun(body: lariat.Body, other: lariat.Collider, normalX: number, normalY: number, speed: number)

---@class lariat.BodyOptions: lariat.ColliderOptions
---@field radius number? 8 by default
---@field isSolid boolean? false by default
---@field vx number? 0 by default
---@field vy number? 0 by default
---@field mass number? 1 by default
---@field damping number? 0 by default
---@field friction number? 0 by default
---@field restitution number? 0 by default
---@field gravityScale number? 1 by default
---@field onHit lariat.HitCallback?

---A round mass that collides with obstacles, and that ropes can pull.
---@class lariat.Body: lariat.Collider
---@field x number read-only
---@field y number read-only
---@field radius number read-only
---@field isSolid boolean read-only: lines wrap it, and other bodies collide with it
---@field isAsleep boolean read-only: it has lain still, and costs nothing until something disturbs it
---@field vx number in px/s
---@field vy number in px/s
---@field mass number `math.huge` is immovable
---@field damping number drag, per second
---@field friction number Coulomb's; it carries a rider on a moving obstacle
---@field restitution number from 0 to 1: the share of its speed that a bounce keeps
---@field gravityScale number multiplies the gravity that it feels
---@field onHit lariat.HitCallback? called when a contact begins
local Body = {}

---Moves in a straight line, sliding along solids and within its ropes. Keeps its velocity.
---@param x number
---@param y number
---@return number x where it ended
---@return number y
function Body:moveTo(x, y) end

---Teleports to the free point nearest to `x, y`, stops, and lays its ropes anew.
---@param x number
---@param y number
function Body:reset(x, y) end

---Changes the velocity at once, by this over the mass.
---@param x number
---@param y number
function Body:applyLinearImpulse(x, y) end

---Adds a force that lasts for the next update.
---@param x number
---@param y number
function Body:applyForce(x, y) end

---Of the surfaces touched in the last update, the one furthest in a direction; nil if there were none.
---@param dirX number? gravity's direction by default
---@param dirY number?
---@return lariat.Obstacle|lariat.Body|lariat.Rope|lariat.Chain|nil other
---@return number normalX pointing at the body
---@return number normalY
function Body:getContact(dirX, dirY) end
