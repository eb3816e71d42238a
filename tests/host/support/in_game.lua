-- For tests whose assertions run inside the program, where `love` is.
--
--   inGame([[ same({ love.getVersion() }, { 11, 4, 0, "Mysterious Mysteries" }) ]])

local program = require "tests.host.support.program"

-- On one line, so that a failure's line number is the test's own.
local PRELUDE = ([[
  function same(got, wanted, tolerance)
    if type(got) == "table" and type(wanted) == "table" then
      for key, value in pairs(wanted) do same(got[key], value, tolerance) end
      for key in pairs(got) do assert(wanted[key] ~= nil, "unexpected entry " .. tostring(key)) end
    elseif got ~= wanted and not (tolerance and math.abs(got - wanted) <= tolerance) then
      error(("got %s, wanted %s"):format(tostring(got), tostring(wanted)))
    end
  end
  function raises(text, fn, ...)
    local ok, problem = pcall(fn, ...)
    assert(not ok, "did not raise " .. text)
    assert(problem:find(text, 1, true), problem)
  end
]]):gsub("\n", " ")

---Runs `code` as main.lua, with `same(got, wanted [, tolerance])` and `raises(text, fn, ...)`. Raises if it fails.
return function(code, files, arguments)
  files = files or {}
  files["main.lua"] = PRELUDE .. code
  return program.output(files, arguments)
end
