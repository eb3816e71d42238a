-- A failure is the user's to fix and no fault of a script, such as a missing folder. It ends the program with one
-- message and no traceback.

local failure = {}

local Failure = {
  __tostring = function(self)
    return self.message
  end,
}

---@param format string
---@param ... any
function failure.raise(format, ...)
  error(setmetatable({ message = format:format(...) }, Failure))
end

---@param problem any what a protected call caught
---@return boolean
function failure.is(problem)
  return getmetatable(problem) == Failure
end

return failure
