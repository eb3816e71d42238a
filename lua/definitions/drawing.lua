---@meta
-- Drawing, the ground camera and scripted paths.

---@class lariat
---@field paths lariat.Paths
local lariat = {}

---Quadratic Béziers, six numbers each: `{x1, y1, controlX, controlY, x2, y2, ...}`.
---Drawing and the effects also take `{x1, y1, x2, y2}`, for one straight line.
---@class lariat.Stroke
---@field [integer] number
---@field width number? drawn when the style has none
---@field widths number[]? factors on the width, at the start and the end of each curve
---@field blend number? melts the curves together, over this many local radii

---@alias lariat.Thing lariat.Line|lariat.Stroke
---@alias lariat.Color number[] `{red, green, blue [, alpha]}`

---Lengths are in world units.
---@class lariat.Style
---@field width number? twice the thing's radius by default, or 2 if it has none
---@field outline number? its thickness, outside the width
---@field outlineColor lariat.Color? a dark shade of the stroke's by default
---@field twist boolean|number? the look of laid rope; a number is the length of one strand, negative for the other lay
---@field dash number? the length of a dash
---@field gap number? between dashes; `dash` by default
---@field texture any? an Image or a Canvas, repeated along the line and fixed to its material
---@field textureLength number? of one repeat; by default, true to the image's shape
---@field offset number? slides the twist, the dashes and the texture toward the hand
---@field from number? draws only from this distance along the line
---@field to number? and only as far as this one
---@field glow number? how far it reaches
---@field glowColor lariat.Color? the stroke's by default
---@field taper number|number[]? a factor on the width at the far end, or factors spread evenly from end to end
---@field colors lariat.Color[]? spread evenly from end to end, times the current colour
---@field tension number? picks from `colors` by tension; this much gets the last one
---@field coil boolean|number? lays laps side by side; a number is the distance between their centre lines
---@field heatMap number? shows the distance field out to this far
---@field camera lariat.GroundCamera? draws in its 3/4 view, at the rope's heights

---Draws with the current colour, transform and blend mode. A list of things shares its draw calls.
---@param thing lariat.Thing|lariat.Thing[]
---@param style lariat.Style?
function lariat.draw(thing, style) end

---The distance from a point to the edge of what `lariat.draw` draws: negative inside.
---@param thing lariat.Thing|lariat.Thing[]
---@param x number
---@param y number
---@param width number? as the style's
---@return number distance
function lariat.edgeDistance(thing, x, y, width) end

---@class lariat.DebugOptions
---@field obstacles boolean? true by default
---@field labels boolean? true by default
---@field heatMap number? shows each stroke's distance field out to this far

---Draws a world's obstacles, taut paths, wraps, beads, bookmarks, slipped lobes, bodies, chains and grips.
---@param world lariat.World
---@param options lariat.DebugOptions?
function lariat.debugDraw(world, options) end

---@class lariat.GroundCameraOptions
---@field x number?
---@field y number?
---@field screenX number?
---@field screenY number?
---@field zoom number?
---@field angle number?
---@field tilt number?

---A 3/4 view of a top-down world.
---@class lariat.GroundCamera
---@field x number the place on the ground that it looks at; 0 by default
---@field y number
---@field screenX number where that place is drawn; 0 by default
---@field screenY number
---@field zoom number 1 by default
---@field angle number the direction on the ground that runs to the right on the screen; 0 by default
---@field tilt number from 0, straight down, to 1.5; by default 0.93, which shortens depth to 0.6 and height to 0.8
local GroundCamera = {}

---@param options lariat.GroundCameraOptions?
---@return lariat.GroundCamera
function lariat.newGroundCamera(options) end

---@param x number
---@param y number
---@param height number? 0 by default
---@return number screenX
---@return number screenY
---@return number depth greater for what is nearer
function GroundCamera:project(x, y, height) end

---The place at that height which is drawn at a point of the screen.
---@param screenX number
---@param screenY number
---@param height number? 0 by default
---@return number x
---@return number y
function GroundCamera:unproject(screenX, screenY, height) end

---Adds to the current transform, so that world coordinates land on the level plane at that height.
---@param height number? 0 by default
function GroundCamera:apply(height) end

---Draws a thing and the props that stand about it, from back to front.
---@generic Prop
---@param thing lariat.Thing|lariat.Thing[]
---@param style lariat.Style?
---@param props Prop[]? obstacles, bodies or tables: anything with `x` and `y`
---@param drawProp fun(prop: Prop)?
function GroundCamera:draw(thing, style, props, drawProp) end

---Scripted drags.
---@class lariat.Paths
local Paths = {}

---The same polyline with points added, so that no step is longer than `spacing`.
---@param points lariat.Points
---@param spacing number
---@param out table? to refill
---@return lariat.Points
function Paths.densify(points, spacing, out) end

---Points on a circle, for any number of turns either way.
---@param x number
---@param y number
---@param radius number
---@param fromAngle number
---@param toAngle number
---@param out table? to refill
---@return lariat.Points
function Paths.arc(x, y, radius, fromAngle, toAngle, out) end

---The polyline, and then back along it.
---@param points lariat.Points
---@param distance number? how far back; all the way by default
---@param out table? to refill
---@return lariat.Points
function Paths.retrace(points, distance, out) end
