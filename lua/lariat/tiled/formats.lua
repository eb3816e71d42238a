-- Reads a tileset's own file, in XML or JSON, into what its Lua export would be. Only what makes solids is kept.

local json = require "lariat.dkjson"
local native = require "lariat.native"

local formats = {}

local NUMBERS = { "id", "tilewidth", "tileheight", "x", "y", "width", "height", "rotation" }

---An object of one of these kinds has an element or a key of that name. Any other is a rectangle.
local SHAPES = { "ellipse", "capsule", "point", "polygon", "polyline", "text" }

---@param element table
---@return table record its attributes
local function recordOf(element)
  local record = element.attributes
  for _, name in ipairs(NUMBERS) do
    record[name] = record[name] and assert(tonumber(record[name]), name .. " is not a number")
  end
  return record
end

---Each takes an element into the record of its parent, as the JSON format has it.
---@type table<string, fun(parent: table, record: table)>
local ELEMENTS = {}

for tag, list in pairs({ tile = "tiles", object = "objects" }) do
  ELEMENTS[tag] = function(parent, record)
    parent[list] = parent[list] or {}
    table.insert(parent[list], record)
  end
end

function ELEMENTS.image(parent, record)
  parent.imagewidth, parent.imageheight = record.width, record.height
end

function ELEMENTS.property(properties, record)
  local isNumber = record.type == "int" or record.type == "float"
  record.value = isNumber and tonumber(record.value) or record.value
  properties[#properties + 1] = record
end

for _, tag in ipairs({ "polygon", "polyline" }) do
  ELEMENTS[tag] = function(object, record)
    object[tag] = {}
    for x, y in record.points:gmatch("(%S+),(%S+)") do
      table.insert(object[tag], { x = tonumber(x), y = tonumber(y) })
    end
  end
end

---@param element table
---@return table
local function fromXml(element)
  local record = recordOf(element)
  for _, child in ipairs(element) do
    if ELEMENTS[child.tag] then
      ELEMENTS[child.tag](record, fromXml(child))
    else
      record[child.tag] = fromXml(child)
    end
  end
  return record
end

---@param owner table
local function keyProperties(owner)
  local properties = {}
  for _, property in ipairs(owner.properties or {}) do
    properties[property.name] = property.value
  end
  owner.properties = properties
end

---@param set table as the JSON format has it
---@return table
local function asExported(set)
  assert(tonumber(set.tilewidth) and tonumber(set.tileheight), "it is not a tileset")
  for _, tile in ipairs(set.tiles or {}) do
    keyProperties(tile)
    tile.objectGroup = tile.objectgroup
    tile.width, tile.height = tile.width or tile.imagewidth, tile.height or tile.imageheight
    for _, object in ipairs(tile.objectgroup and tile.objectgroup.objects or {}) do
      assert(not object.template, "a collision shape in it comes from a template")
      keyProperties(object)
      object.x, object.y = object.x or 0, object.y or 0
      for _, shape in ipairs(SHAPES) do
        object.shape = object[shape] and shape or object.shape
      end
    end
  end
  return set
end

---Raises an error that says what is wrong with it.
---@param filename string
---@param text string
---@return table tileset
function formats.read(filename, text)
  if filename:lower():find("%.tsj$") or filename:lower():find("%.json$") then
    local set, _, problem = json.decode(text)
    return asExported(assert(set, problem))
  end
  return asExported(fromXml(assert(native.parseXml(text))))
end

return formats
