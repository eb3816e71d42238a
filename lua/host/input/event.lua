-- love.event: the queue between the machine and the callbacks.

local native = require "host.input.native"

local event = {}
love.event = event

local queue = {}

function event.push(...)
  queue[#queue + 1] = table.pack(...)
end

function event.pump()
  for name, a, b, c in native.poll do
    event.push(name, name == "keypressed" and a:lower() or a, b, c)
  end
end

function event.poll()
  return function()
    return table.unpack(table.remove(queue, 1) or {})
  end
end

function event.quit(status)
  event.push("quit", status)
end
