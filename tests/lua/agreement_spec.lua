-- The binding, the editor definitions, the docs and the C header all describe the same API.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local program = require "tests.host.support.program"

local function concatenate(pattern)
  return program.shell("cat " .. pattern).stdout
end

local function setOf(text, pattern)
  local set = {}
  for name in text:gmatch(pattern) do
    set[name] = true
  end
  return set
end

local function missingFrom(have, wanted)
  local missing = {}
  for _, name in ipairs(fixtures.sortedKeys(wanted)) do
    missing[#missing + 1] = not have[name] and name or nil
  end
  return missing
end

---Each class of the definitions: its parent, and its own members as "method", "read" or "write".
local function readDefinitions()
  local classes, latest = {}, nil
  for line in concatenate("lua/definitions/*.lua"):gmatch("[^\n]+") do
    local name, parent = line:match("^%-%-%-@class ([%w.]+):? ?([%w.]*)")
    local field = line:match("^%-%-%-@field (%w+)")
    local owner, method = line:match("^function (%w+)[:.](%w+)")
    local declared = owner and (classes[owner] or classes["lariat." .. owner])
    if name then
      classes[name], latest = classes[name] or { parent = parent, members = {} }, name
    elseif field then
      classes[latest].members[field] = line:find("read%-only") and "read" or "write"
    elseif declared then
      declared.members[method] = "method"
    elseif line:find("^lariat%.%w+ =") then
      classes.lariat.members[line:match("%.(%w+)")] = "read"
    end
  end
  return classes
end

---The members in the first column of the reference's tables, by class, with the access in the second.
local function readReference(definitions)
  local classes = {}
  for first, second in concatenate("docs/lua-reference.md"):gmatch("\n| (.-) |(.-)|") do
    for owner, mark, member in first:gmatch("`(%l+)([:.])(%w+)") do
      owner = owner == "tiles" and "obstacle" or owner
      local name = owner == "lariat" and owner or "lariat." .. owner:gsub("^.", string.upper)
      assert(definitions[name], "the reference has an unknown type: " .. owner)
      classes[name] = classes[name] or { members = {} }
      classes[name].members[member] = mark == ":" and "method" or second:match("%a+")
    end
  end
  for name, class in pairs(definitions) do
    classes[name] = { parent = class.parent, members = classes[name] and classes[name].members or {} }
  end
  return classes
end

local function inherit(classes, name)
  local class = assert(classes[name], name .. " is not declared")
  local members = class.parent ~= "" and inherit(classes, class.parent) or {}
  for member, kind in pairs(class.members) do
    members[member] = kind
  end
  return members
end

local function translate(members, kinds)
  local translated = {}
  for member, kind in pairs(members) do
    translated[member] = kinds[kind]
  end
  return translated
end

local definitions = readDefinitions()
local reference = readReference(definitions)

for name, members in pairs(fixtures.boundTypes()) do
  describe(name, function()
    it("has the members that the editor definitions give it", function()
      local declared = translate(members, { method = "method", read = "read", option = "read", write = "write" })
      assert.are.same(declared, inherit(definitions, "lariat." .. name))
    end)

    it("has the options that the editor definitions give it", function()
      local class = "lariat." .. name .. "Options"
      local declared = inherit(definitions, definitions[class] and class or "lariat.ObjectOptions")
      assert.are.same(translate(members, { option = "write", write = "write" }), declared)
    end)

    it("has the members that the reference gives it", function()
      assert.are.same(members, inherit(reference, "lariat." .. name))
    end)
  end)
end

describe("ChainField", function()
  local declared = definitions["lariat.ChainField"].members

  it("has the members that the editor definitions give it", function()
    local kinds = { method = "method", read = "read", option = "read", write = "write" }
    assert.are.same(translate(fixtures.membersOf("ChainField"), kinds), declared)
  end)

  it("has the members that its page gives it", function()
    local listed = setOf(concatenate("docs/chain-field.md"), "`field[.:](%w+)")
    assert.are.same(fixtures.sortedKeys(declared), fixtures.sortedKeys(listed))
  end)
end)

for name, page in pairs({ effects = "effects", paths = "drawing" }) do
  describe("lariat." .. name, function()
    local offered = fixtures.sortedKeys(lariat[name])

    it("has the functions that the editor definitions give it", function()
      assert.are.same(offered, fixtures.sortedKeys(definitions["lariat." .. name:gsub("^.", string.upper)].members))
    end)

    it("has the functions that its page gives it", function()
      local listed = setOf(concatenate("docs/" .. page .. ".md"), "`" .. name .. "%.(%w+)%(")
      assert.are.same(offered, fixtures.sortedKeys(listed))
    end)
  end)
end

describe("the module", function()
  it("has the members that the editor definitions give it", function()
    assert.are.same(fixtures.sortedKeys(definitions.lariat.members), fixtures.sortedKeys(lariat))
  end)

  it("has the members that the docs give it", function()
    assert.are.same({}, missingFrom(setOf(concatenate("docs/*.md"), "lariat%.(%w+)"), lariat))
    assert.are.same({}, missingFrom(lariat, reference.lariat.members))
  end)

  it("has the version of its rockspec", function()
    local rockspec = {}
    assert(loadfile(("lua/lariat-%s-1.rockspec"):format(lariat.version), "t", rockspec))()
    assert.are.same({ lariat.version .. "-1", "lariat-" .. lariat.version }, { rockspec.version, rockspec.source.dir })
  end)
end)

describe("the C header", function()
  local header = concatenate("core/lariat.h")
  local functions = setOf(header:gsub("//[^\n]*", ""), "(lariat_[%l_]+)%(")

  it("has no function that Lua cannot reach", function()
    local reached = setOf(concatenate("lua/binding/*.c"), "lariat_[%l_]+")
    for name in pairs(functions) do
      reached[name] = reached[name] or reached[name .. "_with"] -- the same call, with options
    end
    assert.are.same({}, missingFrom(reached, functions))
  end)

  it("has the functions that its page lists", function()
    local listed = setOf(concatenate("docs/c-api.md"), "`(lariat_[%l_]+)`")
    assert.are.same({}, missingFrom(listed, functions))
    assert.are.same({}, missingFrom(functions, listed))
  end)

  it("has the limits that the reference lists", function()
    local defined, listed = {}, {}
    for value in header:gmatch("#define LARIAT_MAX_[%u_]+ +(%S+)") do
      defined[#defined + 1] = tonumber(value)
    end
    for value in concatenate("docs/lua-reference.md"):match("\n## Limits.*"):gmatch("| ([%d,]+) |\n") do
      listed[#listed + 1] = tonumber((value:gsub(",", "")))
    end
    assert.are.same(defined, listed)
  end)
end)
