-- The workbench's record of the play since the game started: each frame's time and input, and the edits and console
-- lines in between. Going back is starting again and playing this without drawing.

local maths = require "host.math"
local native = require "host.luajit.native"

---@class host.Action
---@field texts table<string, string>? the files of an edit
---@field command string? a line of the console

---All of it is handed over when the game starts again to go back.
---@class host.Tape
---@field opening host.Event[]? those before the game loads
---@field steps number[] each frame's dt
---@field events table<integer, host.Event[]> by frame
---@field generators table<integer, string[]> the random state after each frame whose drawing changed it
---@field actions table<integer, host.Action[]> by the number of frames before them
---@field sources table<string, string> each Lua file as it was first loaded

---@class host.Timeline
---@field target integer? the frame to wind to
local timeline = {
  ---@type host.Tape
  tape = { steps = {}, events = {}, generators = {}, actions = {}, sources = {} },
  ---Frames played. Those of the tape beyond it are the future.
  position = 0,
}

---How many of the actions at this position have been taken.
local actionsTaken = 0

---@return boolean
function timeline.hasFuture()
  return timeline.position < #timeline.tape.steps
end

---@param events host.Event[]
---@param dt number
function timeline.record(events, dt)
  local tape, frame = timeline.tape, timeline.position + 1
  tape.steps[frame], tape.events[frame], timeline.position, actionsTaken = dt, events[1] and events, frame, 0
end

---@return host.Event[] events of the next frame of the future
---@return number dt
function timeline.advance()
  local tape, frame = timeline.tape, timeline.position + 1
  local events = tape.events[frame] or {}
  timeline.position, actionsTaken = frame, 0
  return table.move(events, 1, #events, 1, {}), tape.steps[frame]
end

function timeline.forgetFuture()
  local tape = timeline.tape
  for frame = #tape.steps, timeline.position + 1, -1 do
    tape.steps[frame], tape.events[frame], tape.generators[frame], tape.actions[frame] = nil, nil, nil, nil
  end
end

---@param first integer the position from which on the edits go; the console's lines stay
function timeline.forgetEdits(first)
  for position, actions in pairs(timeline.tape.actions) do
    for i = position >= first and #actions or 0, 1, -1 do
      if actions[i].texts then
        table.remove(actions, i)
      end
    end
  end
end

---Notes what has just been done. Edits with nothing between them, as from a slider while paused, become one.
---@param action host.Action
function timeline.addAction(action)
  local actions = timeline.tape.actions[timeline.position] or {}
  local last = actions[#actions]
  if last and last.texts and action.texts then
    for path, text in pairs(action.texts) do
      last.texts[path] = text
    end
  else
    actions[#actions + 1] = action
  end
  timeline.tape.actions[timeline.position], actionsTaken = actions, #actions
end

---@return boolean whether one is due before the next frame
function timeline.hasAction()
  local actions = timeline.tape.actions[timeline.position]
  return actions ~= nil and actionsTaken < #actions
end

---@return host.Action
function timeline.takeAction()
  actionsTaken = actionsTaken + 1
  return timeline.tape.actions[timeline.position][actionsTaken]
end

---@return host.Event[] lines of a replay of the frames up to now
function timeline.getLines()
  local tape = timeline.tape
  local lines = table.move(tape.opening, 1, #tape.opening, 1, {})
  for frame = 1, timeline.position do
    local events, last = tape.events[frame] or {}, lines[#lines]
    if not events[1] and last and last[1] == "frames" and last[3] == tape.steps[frame] then
      last[2] = last[2] + 1
    else
      table.move(events, 1, #events, #lines + 1, lines)
      lines[#lines + 1] = { "frames", 1, tape.steps[frame] }
    end
  end
  return lines
end

---@return string lua
---@return string love
function timeline.getGenerators()
  return native.getRandomState(), maths.getState()
end

---@param lua string
---@param love string
function timeline.setGenerators(lua, love)
  native.setRandomState(lua)
  maths.setState(love)
end

---Draws the frame. Winding does not, but leaves the random generators as the drawing did.
---@param draw function
function timeline.draw(draw)
  local generators = timeline.tape.generators
  if timeline.target then
    return generators[timeline.position] and timeline.setGenerators(table.unpack(generators[timeline.position]))
  end
  local lua, love = timeline.getGenerators()
  draw()
  local luaAfter, loveAfter = timeline.getGenerators()
  generators[timeline.position] = (lua ~= luaAfter or love ~= loveAfter) and { luaAfter, loveAfter } or nil
end

return timeline
