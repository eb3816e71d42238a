-- love.event: the queue between the input, live or replayed, and the game's callbacks.

local check = require "host.check"
local live = require "host.input.live"
local reactions = require "host.input.reactions"
local session = require "host.replay.session"
local system = require "host.system.native"

local event, host = {}, {}
love.event = event

---@type host.Event[]
local queue = {}
local first, last = 1, 0

---@type function[]
local watchers = {}

---@param entry host.Event
local function enqueue(entry)
  local react = reactions[entry[1]]
  local outcome = type(react) == "function" and { entry[1], react(table.unpack(entry, 2, entry.n)) } or entry
  if outcome == entry or outcome[2] ~= reactions.DROP then
    last = last + 1
    queue[last] = outcome[2] and outcome or entry
  end
end

---@return any ... the next event's name and arguments, if there is one
local function dequeue()
  local entry = queue[first]
  if entry then
    queue[first], first = nil, first + 1
    return table.unpack(entry, 1, entry.n)
  end
end

---@type fun(isPaused: boolean?): host.Event[]
local collect = function()
  return live.collect()
end

---Lets the workbench stand between the devices and the game.
---@param source fun(isPaused: boolean?): host.Event[]
function host.setSource(source)
  collect = source
end

---@param entry host.Event
function host.showWatchers(entry)
  for _, watcher in ipairs(watchers) do
    watcher(table.unpack(entry, 1, entry.n))
  end
end

function event.pump()
  local events, withheld = session.beginFrame(collect())
  for _, entry in ipairs(withheld) do
    host.showWatchers(entry)
  end
  for _, entry in ipairs(events) do
    host.showWatchers(entry)
    enqueue(entry)
  end
end

---@param name string
---@param ... any
---@return true
function event.push(name, ...)
  local entry = table.pack(check.string(name, "name"), ...)
  host.showWatchers(entry)
  enqueue(entry)
  return true
end

---@return fun(): string?, ...
function event.poll()
  return dequeue
end

---@return any ...
function event.wait()
  while not queue[first] and not session.isOver() do
    system.sleep(0.005)
    event.pump()
  end
  return dequeue()
end

function event.clear()
  queue, first, last = {}, 1, 0
end

---@param status integer|"restart"|nil
---@return true
function event.quit(status)
  return event.push("quit", status)
end

---Queues what a game can know before it loads.
function host.start()
  for _, entry in ipairs(session.beginGame(live.start)) do
    enqueue(entry)
  end
end

---The host's own keys: `watcher` sees each event before the game does, and live ones during a replay.
---@param watcher fun(name: string, ...: any)
function host.watch(watcher)
  watchers[#watchers + 1] = watcher
end

---Live events while the game is paused. Those that it must still hear of, such as a key let go, are kept for it.
---@return fun(): string?, ...
function host.pollPaused()
  local events, index = collect(true), 0
  session.pause(events)
  return function()
    index = index + 1
    return table.unpack(events[index] or {})
  end
end

return host
