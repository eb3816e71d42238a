local program = require "tests.host.support.program"

---The code under a heading of docs/recipes.md or docs/forces.md.
return function(title)
  local pages = program.readFile("docs/recipes.md") .. program.readFile("docs/forces.md")
  return pages:match("```lua\n(.-)```", (assert(pages:find("## " .. title .. "\n", 1, true), title)))
end
