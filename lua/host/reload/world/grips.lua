-- A grip holds its line and its body together, so an edit that carries either lets go, and grips again afterwards.

local grips = {}

---How many parts of the way to its line a body is brought in, until its grip can reach.
local HAULS = 16

---@class reload.Hold
---@field grip lariat.Grip the one that let go
---@field line any
---@field body lariat.Body
---@field options table
---@field distance number
---@field x number where the body was
---@field y number

---@param world lariat.World
---@param holder any a line or a body
---@return lariat.Grip[] grips in order along the line
function grips.of(world, holder)
  local found = {}
  for _, grip in ipairs(world:getGrips()) do
    found[#found + 1] = (grip.line == holder or grip.body == holder) and grip or nil
  end
  table.sort(found, function(a, b)
    return a.distance < b.distance
  end)
  return found
end

---@param holder any a line or a body
---@return reload.Hold[] holds those of lariat's own bodies, in order along the line
function grips.release(holder)
  local holds = {}
  for _, grip in ipairs(grips.of(holder.world, holder)) do
    local body = grip.body
    if getmetatable(body) == "lariat.Body" then
      local options = { friction = grip.friction, slideSpeed = grip.slideSpeed, data = grip.data }
      local hold = { grip = grip, line = grip.line, body = body, options = options, distance = grip.distance }
      holds[#holds + 1], hold.x, hold.y = hold, body.x, body.y
    end
  end
  for _, hold in ipairs(holds) do
    hold.grip:destroy()
  end
  return holds
end

---A line that the edit has left too short hauls the body in, as a rope does whose maxLength is lowered.
---@param line any
---@param body any
---@param options table?
---@return lariat.Grip
function grips.take(line, body, options)
  local grip = line:newGrip(body, options)
  for left = getmetatable(body) == "lariat.Body" and HAULS or 0, 1, -1 do
    if grip then
      break
    end
    local x, y = line:getPointAt(options and options.distance or line:getNearest(body.x, body.y))
    body:moveTo(body.x + (x - body.x) / left, body.y + (y - body.y) / left)
    grip = line:newGrip(body, options)
  end
  return grip or error("newGrip cannot reach", 0)
end

---@param hold reload.Hold
---@param distance number? by default, the nearest place
---@param successors table<any, any> gains the new grip, under the old
---@return lariat.Grip
function grips.retake(hold, distance, successors)
  hold.options.distance = distance
  successors[hold.grip] = grips.take(hold.line, hold.body, hold.options)
  return successors[hold.grip]
end

return grips
