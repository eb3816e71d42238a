---@meta
-- Grip.

---@class lariat.GripOptions: lariat.ObjectOptions
---@field distance number? the place that is nearest to the body by default
---@field friction number? no limit by default
---@field slideSpeed number? 0 by default

---@class lariat.PhysicsGripOptions: lariat.GripOptions
---@field x number? the point of a love.physics Body that holds, in world space; its centre of mass by default
---@field y number?

---A body's hold on a rope or a chain, part-way along. Destroy it to let go.
---@class lariat.Grip: lariat.Object
---@field line lariat.Rope|lariat.Chain read-only: after a rope is cut, the piece that it is on
---@field body lariat.Body|lariat.PhysicsObject read-only
---@field distance number how much line lies between the anchor, or the first bead, and the grip
---@field friction number the most force with which it resists sliding, or climbs; 0 slides freely
---@field slideSpeed number climbs, in px/s; negative is toward the anchor
