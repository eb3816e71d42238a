-- A chain that an edit builds again starts in its own shape, which may lie above a body that stood on the old one.

local riders = {}

---@param world lariat.World
---@return fun(replacements: table<any, any>) lift puts each such body back on top of its chain
function riders.note(world)
  local seats = {}
  for _, body in ipairs(world:getBodies()) do
    local chain = body:getContact()
    if getmetatable(chain) == "lariat.Chain" then
      ---@cast chain lariat.Chain
      local distance, x, y = chain:getNearest(body.x, body.y)
      local share = distance / math.max(chain.drawnLength, 1e-9)
      seats[#seats + 1] = { body = body, chain = chain, share = share, dx = body.x - x, dy = body.y - y }
    end
  end
  return function(replacements)
    for _, seat in ipairs(seats) do
      local body, chain = seat.body, replacements[seat.chain]
      if chain and not body.isDestroyed then
        local x, y = chain:getPointAt(seat.share * chain.drawnLength)
        if (body.x - x - seat.dx) * seat.dx + (body.y - y - seat.dy) * seat.dy < 0 then
          local vx, vy = body.vx, body.vy
          body:reset(x + seat.dx, y + seat.dy)
          body.vx, body.vy = vx, vy
        end
      end
    end
  end
end

return riders
