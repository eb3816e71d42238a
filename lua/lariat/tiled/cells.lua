-- The cells of a tile layer, from any encoding that Tiled's Lua export has. A cell is a tile's global id, with its
-- flips in the top four bits, or 0.

local check = require "lariat.check"
local native = require "lariat.native"

local DIGITS = { [("="):byte()] = 0 }
for i, digit in ipairs({ ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):byte(1, -1) }) do
  DIGITS[digit] = i - 1
end

---The bytes before the deflate stream, as Tiled writes them.
local HEADER_SIZES = { zlib = 2, gzip = 10 }

---@param quad string four digits
---@return string bytes three
local function decodeQuad(quad)
  local a, b, c, d = quad:byte(1, 4)
  local bits = ((DIGITS[a] * 64 + DIGITS[b]) * 64 + DIGITS[c]) * 64 + DIGITS[d]
  return string.char(math.floor(bits / 65536), math.floor(bits / 256) % 256, bits % 256)
end

---@param text string
---@return string? bytes
local function decodeBase64(text)
  text = text:gsub("%s", "")
  local padding = #text % 4 == 0 and text:match("^[A-Za-z0-9+/]*(=?=?)$")
  return padding and text:gsub("....", decodeQuad):sub(1, -1 - #padding) or nil
end

---@param layer table
---@param text string
---@param count integer
---@return integer[]?
local function decode(layer, text, count)
  local bytes, compression = decodeBase64(text), layer.compression or ""
  if compression ~= "" and not HEADER_SIZES[compression] then
    check.raise("layer '%s' is compressed with %s; in Tiled's Map Properties, set Tile Layer Format to CSV or to "
      .. "Base64 (zlib compressed), and export again", layer.name, compression)
  elseif bytes and compression ~= "" then
    bytes = native.inflate(bytes:sub(HEADER_SIZES[compression] + 1), 4 * count)
  end
  if not bytes or #bytes ~= 4 * count then
    return nil
  end
  local cells = {}
  for i = 1, count do
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    cells[i] = ((d * 256 + c) * 256 + b) * 256 + a
  end
  return cells
end

---@param layer table
---@param chunk table one of its chunks, or the layer itself
---@return integer[] cells row by row
return function(layer, chunk)
  local cells, count = chunk.data, chunk.width * chunk.height
  if type(cells) == "string" then
    cells = decode(layer, cells, count)
  end
  if type(cells) ~= "table" or #cells ~= count then
    check.raise("layer '%s' is damaged: its data does not hold %d by %d tiles; export the map again", layer.name,
      chunk.width, chunk.height)
  end
  return cells --[[@as integer[] ]]
end
