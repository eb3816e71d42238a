-- One saved version of a Lua file, and how its lines and functions descend from those of the version before.

local align = require "host.reload.align"
local bytecode = require "host.reload.code.bytecode"
local eachLine = require "host.each_line"
local locals = require "host.reload.code.locals"

---@class reload.Version
---@field path string as errors name it
---@field text string
---@field dump string
---@field number integer
---@field sites table<integer, string> names for lines, which outlast edits
---@field editedLines table<integer, true> those that the version before lacks
---@field lines string[]?
---@field topLevel reload.Prototype?
local Version = {}
Version.__index = Version

---@param text string
---@return string[]
local function linesOf(text)
  local lines = {}
  for line in eachLine(text) do
    lines[#lines + 1] = line:match("^[ \t]*(.*)")
  end
  return lines
end

---@param a table<any, true>
---@param b table<any, true>
---@return number share from 0 to 1
local function overlap(a, b)
  local shared, total = 0, 0
  for word in pairs(a) do
    shared, total = shared + (b[word] and 2 or 0), total + 1
  end
  for _ in pairs(b) do
    total = total + 1
  end
  return total == 0 and 1 or shared / total
end

---@param path string
---@param text string
---@return reload.Version? version
---@return string? problem
function Version.compile(path, text)
  -- The newline of a #! line stays, so that line numbers hold.
  local code = text:gsub("^\xEF\xBB\xBF", ""):gsub("^#[^\n]*", "")
  local chunk, problem = load(locals.expose(code), "@" .. path, "t")
  if not chunk then
    chunk, problem = load(code, "@" .. path, "t")
  end
  if not chunk then
    return nil, problem
  end
  local version = { path = path, text = text, dump = string.dump(chunk), number = 1, sites = {}, editedLines = {} }
  return setmetatable(version, Version), nil
end

---@param environment any
---@return function chunk
function Version:instantiate(environment)
  return (assert(load(self.dump, self.path, "b", environment)))
end

---@param line integer
---@return string
function Version:siteOf(line)
  self.sites[line] = self.sites[line] or ("%s:%d:%d"):format(self.path, line, self.number)
  return self.sites[line]
end

---Hands on the names of the lines, edited and moved ones too.
---@param previous reload.Version
function Version:follow(previous)
  local wordsOf = setmetatable({}, {
    __index = function(known, line)
      known[line] = {}
      for word in line:gmatch("[%w_]+") do
        known[line][word] = true
      end
      return known[line]
    end,
  })
  local before, after = linesOf(previous.text), linesOf(self.text)
  local match = align(before, after, nil, function(old, new, isInPlace)
    local share = overlap(wordsOf[old], wordsOf[new])
    return (isInPlace or share > 0.3) and share or nil
  end)
  self.number, self.sites = previous.number + 1, { [0] = previous:siteOf(0) }
  for old, new in pairs(match.newOf) do
    self.sites[new] = previous:siteOf(old)
  end
  for line, code in ipairs(after) do
    self.editedLines[line] = code ~= before[match.oldOf[line]] and code ~= "" and not code:find("^%-%-") or nil
  end
end

---@param line integer
---@return string text with its indent
function Version:getLine(line)
  if not self.lines then
    self.lines = {}
    for text in eachLine(self.text) do
      table.insert(self.lines, text)
    end
  end
  return self.lines[line] or ""
end

---@param line integer
---@return string text of the line that its statement starts on, going by the indents
function Version:getStatement(line)
  local margin = #self:getLine(1):match("^%s*")
  while line > 1 and not self:getLine(line):find("^[%a_]", margin + 1) do
    line = line - 1
  end
  return (self:getLine(line):match("^%s*(.*)"))
end

---@param parent reload.Prototype
---@param lines string[]
---@param readTo table<integer, integer> how far each line's functions have been named
local function nameFunctions(parent, lines, readTo)
  for _, child in ipairs(parent.children) do
    local line, from = lines[child.line] or "", readTo[child.line] or 1
    local start, last, name = line:find("%f[%w_]function%f[^%w_]%s*([%w_.:]*)", from)
    local lead = start and line:sub(math.max(from, start - 80), start - 1) or ""
    name = name ~= "" and name or lead:match("([%w_.]+)%s*=%s*$")
    child.name = name and name:gsub(":", ".")
    child.label, readTo[child.line] = child.name or lead, (last or #line) + 1
    nameFunctions(child, lines, readTo)
  end
end

---The function that holds the locals is left out; its upvalues become the top level's.
---@return reload.Prototype
function Version:functions()
  if not self.topLevel then
    self.topLevel = bytecode.read(self.dump)
    local children = self.topLevel.children
    for i = #children, 1, -1 do
      if children[i].words[locals.MARK] then
        self.topLevel.upvalues = table.remove(children, i).upvalues
        break
      end
    end
    nameFunctions(self.topLevel, linesOf(self.text), {})
  end
  return self.topLevel
end

---@param line integer
---@return reload.Prototype? outermost the function that the line is in; nil at the top level
function Version:functionAt(line)
  for _, child in ipairs(self:functions().children) do
    if child.line <= line and line <= child.lastLine then
      return child
    end
  end
end

---@param prototype reload.Prototype
---@return string
local function keyOf(prototype)
  return prototype.label .. "\0" .. prototype.code
end

---@param old reload.Prototype
---@param new reload.Prototype
---@param isInPlace boolean
---@return number?
local function likeness(old, new, isInPlace)
  local share = old.code == new.code and 1 or 0.8 * overlap(old.words, new.words)
  if old.label == new.label then
    return share + (old.name and 1.2 or 0.5)
  elseif old.name and new.name then
    return share > 0.6 and share or nil
  end
  return (isInPlace or share > 0.4) and share or nil
end

---@param old reload.Prototype
---@param new reload.Prototype
---@param successors table<string, reload.Succession>
function Version:matchFunctions(old, new, successors)
  for i, j in pairs(align(old.children, new.children, keyOf, likeness).newOf) do
    successors[old.children[i].dump] = { old = old.children[i], new = new.children[j], version = self }
    self:matchFunctions(old.children[i], new.children[j], successors)
  end
end

---@param previous reload.Version
---@param successors table<string, reload.Succession> gains what each function of `previous` became, by its dump
function Version:findSuccessors(previous, successors)
  self:matchFunctions(previous:functions(), self:functions(), successors)
end

return Version
