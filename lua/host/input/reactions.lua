-- How the devices learn of events. Each of keyboard, mouse, joystick and window sets a function here for the events
-- that concern it, which is called with the event's arguments as it joins the queue. It may return DROP to keep the
-- event from the game, or other arguments for the game to get.

---@type table<string, any>
local reactions = { DROP = {} }

return reactions
