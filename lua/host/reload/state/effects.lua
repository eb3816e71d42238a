-- Compares the calls that the old and the new code make as they load. Those in both are not repeated, so the window is
-- not reset and the music does not start again; those that the edit added or changed are made.

local calls = require "host.reload.loading.calls"
local native = require "host.reload.native"
local protect = require "host.reload.protect"
local setOf = require "host.set_of"

local effects = {}

---What these hold is the sum of the calls made on them, so a change to those calls needs a new one.
local ACCUMULATES = setOf("BezierCurve ImageData Mesh SoundData SpriteBatch Text Transform")

---Calls that go together: one alone, or all that draw on a canvas.
---@class reload.Step
---@field signature string
---@field [integer] reload.Effect

---@class reload.Difference
---@field due reload.Effect[] the calls to make
---@field dropped reload.Effect[] those that only the old code makes
---@field outdated table<userdata, true> resources to make again

---@param list reload.Effect[]
---@param nameOf fun(value: any): any
---@return reload.Step[]
local function stepsOf(list, nameOf)
  local steps, isOnCanvas = {}, false
  for _, effect in ipairs(list) do
    if isOnCanvas and effect.call.owner == "love.graphics" then
      table.insert(steps[#steps], effect)
    elseif not effect.isDescribed then
      steps[#steps + 1] = { effect }
    end
    isOnCanvas = effect.call.verb == "setCanvas" and effect.arguments[1] ~= nil
      or isOnCanvas and effect.call.verb ~= "setCanvas"
  end
  for _, step in ipairs(steps) do
    local parts = {}
    for i, effect in ipairs(step) do
      local arguments = effect.arguments
      local flat = effect.call.kind ~= "scene" and native.flatSignature(table.unpack(arguments, 1, arguments.n))
      parts[i] = effect.call.name .. (flat or calls.signature(arguments, nameOf))
      parts[i] = effect.repeats and parts[i] .. table.concat(effect.repeats) or parts[i]
    end
    step.signature = parts[2] and table.concat(parts) or parts[1]
  end
  return steps
end

---@param steps reload.Step[]
---@param others reload.Step[]
---@return table<reload.Step, true> steps those that the others lack
local function missingFrom(steps, others)
  local counts, missing = {}, {}
  for _, step in ipairs(others) do
    counts[step.signature] = (counts[step.signature] or 0) + 1
  end
  for _, step in ipairs(steps) do
    counts[step.signature] = (counts[step.signature] or 0) - 1
    missing[step] = counts[step.signature] < 0 or nil
  end
  return missing
end

---@param effect reload.Effect
---@return string? setting what it overwrites, if it is a plain setter
local function settingOf(effect)
  local call = effect.call
  return call.verb:find("^set%u") and ("%s%p"):format(call.name, call.isMethod and effect.arguments[1] or call) or nil
end

---@param old reload.Effect[]
---@param new reload.Effect[]
---@param nameOf fun(value: any): any the same for two dry runs' versions of one object
---@return reload.Difference
function effects.compare(old, new, nameOf)
  local oldSteps, newSteps = stepsOf(old, nameOf), stepsOf(new, nameOf)
  local added, removed = missingFrom(newSteps, oldSteps), missingFrom(oldSteps, newSteps)
  local due, dropped, outdated, isOverwritten = {}, {}, {}, {}
  for _, step in ipairs(oldSteps) do
    dropped[#dropped + 1] = removed[step] and step[1] or nil
  end
  for _, changed in ipairs({ added, removed }) do
    for step in pairs(changed) do
      if ACCUMULATES[step[1].call.owner] then
        outdated[step[1].arguments[1]] = true
      end
    end
  end
  for _, step in ipairs(newSteps) do
    -- A later call to the same setter must still have the last word.
    local setting = #step == 1 and settingOf(step[1])
    if added[step] or isOverwritten[setting] then
      table.move(step, 1, #step, #due + 1, due)
      isOverwritten[setting or step] = true
    end
  end
  return { due = due, dropped = dropped, outdated = outdated }
end

---@param effect reload.Effect
local function perform(effect)
  calls.latest = effect.call
  effect.call.original(table.unpack(effect.arguments, 1, effect.arguments.n))
  for _, packed in ipairs(effect.repeats or {}) do
    local count = #packed // ("n"):packsize()
    effect.call.original(effect.arguments[1], table.unpack({ ("n"):rep(count):unpack(packed) }, 1, count))
  end
end

---Makes the calls that are not to lariat objects. If one raises, the settings made so far go back to the old code's.
---@param due reload.Effect[]
---@param old reload.Effect[]
---@return reload.Problem?
function effects.perform(due, old)
  local wasSet = {}
  for _, effect in ipairs(due) do
    local problem = effect.call.kind ~= "scene" and protect(5, perform, effect)
    if problem then
      for _, earlier in ipairs(old) do
        if wasSet[settingOf(earlier)] and earlier.call.kind ~= "scene" then
          pcall(perform, earlier)
        end
      end
      calls.latest, problem.message = nil, effect.place .. ": " .. problem.message
      return problem
    end
    wasSet[settingOf(effect) or effect] = true
  end
end

return effects
