---@meta
-- Collider.

---@class lariat.ColliderOptions: lariat.ObjectOptions
---@field layer string? "default" by default
---@field ignores (string|lariat.Collider)[]? the layers and the objects that it passes through

---What obstacles, lines and bodies have in common. Two pass through each other if either ignores the other.
---@class lariat.Collider: lariat.Object
---@field layer string any name; a world takes 64
---@field ignores (string|lariat.Collider)[] read-only: a new list of what it ignores, layers first
local Collider = {}

---Passes through a layer or an object, or stops doing so, as if those solids were destroyed or created.
---@param other string|lariat.Collider
---@param isIgnored boolean? true by default
function Collider:ignore(other, isIgnored) end
