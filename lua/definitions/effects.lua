---@meta
-- Strands that are pure functions of time.

---@class lariat
---@field effects lariat.Effects

---@class lariat.Effects
local Effects = {}

---@class lariat.UncoilOptions
---@field flightTime number? for the tip to reach the path's end; 0.25 by default, and 0 if the path itself grows
---@field settleTime number? after that, to straighten; 0.35 by default
---@field amplitude number? 16 by default
---@field wavelength number? 44 by default
---@field reverse boolean? fires from the hand toward the anchor

---A fired rope: a corkscrew that travels along a path and straightens onto it.
---@param path lariat.Thing
---@param time number since the shot
---@param options lariat.UncoilOptions?
---@param out table? to refill
---@return lariat.Stroke
function Effects.uncoil(path, time, options, out) end

---@class lariat.LightningOptions
---@field seed integer? 1 by default
---@field arcs integer? 3 by default, and at most 64
---@field rate number? new shapes a second; 18 by default
---@field length number? of the stretch of the path that an arc leaps; all of it by default
---@field amplitude number? 14 by default
---@field wavelength number? 110 by default

---Electric arcs along a path.
---@param path lariat.Thing
---@param time number
---@param options lariat.LightningOptions?
---@param out table? to refill
---@return lariat.Stroke
function Effects.lightning(path, time, options, out) end

---@class lariat.ScarfOptions
---@field nodes integer? from 2 to 128; 12 by default
---@field lag number? seconds by which each node trails the one before; 0.025 by default
---@field hangX number? from the neck to the tip, at rest; 0 by default
---@field hangY number? 36 by default
---@field maxLength number? no limit by default
---@field tipWidth number? as a share of the neck's; 0.3 by default
---@field flutter number? the tip's sway; 3 by default
---@field flutterRate number? beats a second; 1.5 by default
---@field blend number? of the smooth minimum, in local radii; 0.6 by default

---@alias lariat.Driver lariat.Recorder|fun(time: number): number, number

---A scarf that trails through where its driver has been.
---@param driver lariat.Driver
---@param time number
---@param options lariat.ScarfOptions?
---@param out table? to refill
---@return lariat.Stroke
function Effects.scarf(driver, time, options, out) end

---Remembers where something has lately been.
---@class lariat.Recorder
local Recorder = {}

---@param duration number? the seconds that it keeps; 2 by default
---@return lariat.Recorder
function Effects.newRecorder(duration) end

---Adds a sample, and drops any from that time on.
---@param time number
---@param x number
---@param y number
function Recorder:record(time, x, y) end

---Between samples the position is interpolated, and outside them it is the nearest one's.
---@param time number
---@return number x
---@return number y
function Recorder:getPosition(time) end

---Forgets everything, as after a teleport.
function Recorder:clear() end
