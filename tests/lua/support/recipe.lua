local program = require "tests.host.support.program"

---The code under a heading of docs/forces.md.
return function(title)
  local page = program.readFile("docs/forces.md")
  return page:match("```lua\n(.-)```", (assert(page:find("\n### " .. title .. "\n", 1, true), title)))
end
