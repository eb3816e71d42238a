-- Finds out which worlds a game shows, and under which transform, by watching one of its frames.
--
-- Whatever it draws casts a vote for the transform of the moment. A stroke counts for most, then the reading of a
-- lariat object, which a game does to draw it, and then any shape or picture. A canvas passes its votes on to where it
-- is drawn.

local graphics = require "host.workbench.graphics"
local lariatNative = require "lariat.native"
local newTransform = require "host.math.transform"

local camera = {}

local STROKE_WEIGHT, READING_WEIGHT, SHAPE_WEIGHT = 1e6, 1e3, 1

---Of each weight in a frame. It bounds the cost.
local MOST_VOTES = 500

---@class workbench.Vote
---@field transform any
---@field canvas any
---@field weight number

---@return any transform x' = a x + b y + c, y' = d x + e y + f
local function newAffine(a, b, c, d, e, f)
  return newTransform():setMatrix(a, b, 0, c, d, e, 0, f, 0, 0, 1, 0, 0, 0, 0, 1)
end

---@return any transform the current one
local function readTransform()
  local x, y = graphics.transformPoint(0, 0)
  local xx, xy = graphics.transformPoint(1, 0)
  local yx, yy = graphics.transformPoint(0, 1)
  return newAffine(xx - x, yx - x, x, xy - y, yy - y, y)
end

---@class workbench.Watch
---@field votes table<string, workbench.Vote>
---@field counts table<number, integer> by weight
---@field canvases table<any, workbench.Vote> where each was drawn
---@field worlds table<lariat.World, lariat.World>
---@field replaced { [1]: table, [2]: string, [3]: function, [4]: function }[] table, key, original and hook
---@field isDrawing boolean? whether the frame has reached its drawing
local Watch = {}
Watch.__index = Watch

---@param weight number
---@param ... number a ground camera's view, if there is one
function Watch:vote(weight, ...)
  self.counts[weight] = (self.counts[weight] or 0) + (self.isDrawing and 1 or 0)
  if not self.isDrawing or self.counts[weight] > MOST_VOTES then
    return
  end
  local transform, canvas = readTransform(), graphics.getCanvas()
  if ... then
    local turnX, turnY, run, _, x, y = ...
    transform:apply(newAffine(turnX, -turnY, x, turnY * run, turnX * run, y))
  end
  local key = ("%p "):format(canvas) .. table.concat({ transform:getMatrix() }, " ", 1, 8)
  self.votes[key] = self.votes[key] or { transform = transform, canvas = canvas, weight = 0 }
  self.votes[key].weight = self.votes[key].weight + weight
end

---@param home table
---@param key string
---@param listen fun(original: function, ...: any) is called first
function Watch:hook(home, key, listen)
  local original = rawget(home, key)
  if type(original) == "function" then
    local function hook(...)
      if self.replaced then
        listen(original, ...)
      end
      return original(...)
    end
    rawset(home, key, hook)
    table.insert(self.replaced, { home, key, original, hook })
  end
end

---@param drawable any
---@param ... any
function Watch:noteDraw(drawable, ...)
  if type(drawable) ~= "userdata" or not drawable:typeOf("Canvas") then
    return self:vote(SHAPE_WEIGHT)
  end
  local ok, placement = pcall(newTransform, ...)
  local transform = readTransform():apply(ok and placement or newTransform())
  self.canvases[drawable] = { transform = transform, canvas = graphics.getCanvas(), weight = 0 }
end

function Watch:close()
  for _, entry in ipairs(self.replaced or {}) do
    if rawget(entry[1], entry[2]) == entry[4] then
      rawset(entry[1], entry[2], entry[3])
    end
  end
  self.replaced = nil
end
Watch.__close = Watch.close

---@return any? transform from the world to the screen
function Watch:elect()
  local best, bestKey
  for key, vote in pairs(self.votes) do
    if not best or vote.weight > best.weight or vote.weight == best.weight and key < bestKey then
      best, bestKey = vote, key
    end
  end
  local transform = best and best.transform
  while best and self.canvases[best.canvas] do
    best, self.canvases[best.canvas] = self.canvases[best.canvas], nil
    transform = best.transform * transform
  end
  return transform
end

---@param isDrawing boolean whether all that follows is drawing; otherwise that starts with the first `clear`
---@return workbench.Watch watch close it when the frame is over
function camera.watch(isDrawing)
  local self = { votes = {}, counts = {}, canvases = {}, worlds = {}, replaced = {}, isDrawing = isDrawing }
  setmetatable(self, Watch)
  for name, metatable in pairs(debug.getregistry()) do
    if type(name) == "string" and name:find("^lariat%.%u") and (rawget(metatable, "fields") or {}).world then
      self:hook(metatable, "__index", function(index, object)
        local world = index(object, "world")
        self.worlds[world] = world
        self:vote(READING_WEIGHT)
      end)
    end
  end
  self:hook(lariatNative, "setView", function(_, ...)
    self:vote(STROKE_WEIGHT, select(7, ...))
  end)
  self:hook(love.graphics, "clear", function()
    self.isDrawing = true
  end)
  self:hook(love.graphics, "draw", function(_, ...)
    self:noteDraw(...)
  end)
  for _, name in ipairs({ "circle", "line", "polygon", "rectangle" }) do
    self:hook(love.graphics, name, function()
      self:vote(SHAPE_WEIGHT)
    end)
  end
  return self
end

return camera
