-- What an edit must know of a rope or a solver, and how one is taken up and laid again.

local coincide = require("host.reload.world.coordinates").coincide
local grips = require "host.reload.world.grips"

local ropes = {}

---@param world lariat.World
---@return any[] all of its ropes and solvers
function ropes.of(world)
  local all, solvers = world:getRopes(), world:getSolvers()
  return table.move(solvers, 1, #solvers, #all + 1, all)
end

---@param rope any
---@return boolean whether it is more than a solver
local function canAttach(rope)
  return getmetatable(rope) == "lariat.Rope"
end

---@param rope any
---@return any anchor what the ends are attached to
---@return any hand
function ropes.getAttachments(rope)
  if canAttach(rope) then
    return rope.anchorAttachment, rope.handAttachment
  end
end

---@param rope any
---@return table<any, true> objects those that it wraps, is attached to or is gripped by
function ropes.getTouched(rope)
  local touched = {}
  for _, wrap in ipairs(rope:getWraps()) do
    touched[wrap.obstacle] = true
  end
  for _, attached in pairs({ ropes.getAttachments(rope) }) do
    touched[attached] = true
  end
  for _, grip in ipairs(grips.of(rope.world, rope)) do
    touched[grip.body] = true
  end
  return touched
end

---@param rope any
---@param liveOf (fun(obstacle: any): any)? for a rope of a dry run
---@return string route equal for ropes that pass the same obstacles on the same sides
function ropes.describeRoute(rope, liveOf)
  local stops = {}
  for _, wrap in ipairs(rope:getWraps()) do
    local stop = ("%p%+d"):format(liveOf and liveOf(wrap.obstacle) or wrap.obstacle, wrap.side)
    stops[#stops + 1] = stop ~= stops[#stops] and stop or nil
  end
  return table.concat(stops)
end

---Frees its ends and gathers it at one point.
---@param rope any
---@param x number
---@param y number
---@return reload.Hold[] holds the grips that it had
function ropes.takeUp(rope, x, y)
  local holds = grips.release(rope)
  if canAttach(rope) then
    rope:attachAnchor(nil)
    rope:attachHand(nil)
  end
  rope.maxLength = math.huge
  rope:reset(x, y, x, y)
  return holds
end

---Takes the rope up, to be laid again in the same way somewhere else.
---@param rope any
---@param dx number
---@param dy number
---@param successors table<any, any> gains its new grips
---@return function lay call it once what the rope touches has moved
function ropes.carry(rope, dx, dy, successors)
  local path, anchor, hand = rope:getNodes(), ropes.getAttachments(rope)
  local x, y = path[1] + dx, path[2] + dy
  local holds = ropes.takeUp(rope, x, y)
  return function()
    rope:reset(x, y, x, y)
    for i = 1, #path, 2 do
      rope:moveHand(path[i] + dx, path[i + 1] + dy)
      while holds[1] and (i + 1 == #path or coincide(holds[1].x, holds[1].y, path[i], path[i + 1])) do
        local hold = table.remove(holds, 1)
        grips.retake(hold, rope.tautLength, successors).distance = hold.distance
      end
    end
    if anchor and not rope:attachAnchor(anchor) or hand and not rope:attachHand(hand) then
      error("a rope cannot reach what it was attached to", 0)
    end
  end
end

---Moves the anchor, which an obstacle may be carrying.
---@param rope any
---@param x number
---@param y number
function ropes.moveAnchor(rope, x, y)
  local carrier = ropes.getAttachments(rope)
  if not carrier then
    rope:moveAnchor(x, y)
  elseif getmetatable(carrier) == "lariat.Obstacle" then
    rope:attachAnchor(nil)
    rope:moveAnchor(x, y)
    rope:attachAnchor(carrier)
  end
end

---Takes the limits off, so that no rope hauls a body while things are half way to their new places.
---@param all any[]
---@return fun(lengths: table<any, number>) tighten puts them back, or these in their place
function ropes.loosen(all)
  local limits, paidOut = {}, {}
  for i, rope in ipairs(all) do
    limits[i], paidOut[i] = rope.maxLength, canAttach(rope) and rope.deployed
    rope.maxLength = math.huge
  end
  return function(lengths)
    for i, rope in ipairs(all) do
      rope.maxLength = lengths[rope] or limits[i]
      if paidOut[i] and paidOut[i] ~= rope.deployed then
        rope.deployed = paidOut[i]
      end
    end
  end
end

return ropes
