-- Draws a ChainField in one call, from an image of its beads that the CPU or a compute shader fills.

local check = require "lariat.check"
local draw = require "lariat.draw"
local native = require "lariat.native"
local styles = require "lariat.style"

local ROW, QUADS, MOST_COLORS = 1024, 128, 8 -- as in shaders/chain_field.glsl

local checkStyle = check.options("a ChainField's style", {
  width = check.size,
  taper = check.size,
  colors = check.table,
  tension = check.positive,
})

---@class lariat.FieldSheet
---@field data table? an ImageData
---@field image table?

---@type table<lariat.ChainField, lariat.FieldSheet>
local sheets = setmetatable({}, { __mode = "k" })

local mesh, shader
local shape, paint, firstColors, lastColors = {}, {}, {}, {}

---@param graphics table
local function prepare(graphics)
  local corners, order = {}, {}
  for quad = 0, QUADS - 1 do
    for i = 0, 3 do
      corners[#corners + 1] = { 2 * quad + math.floor(i / 2), i % 2 * 2 - 1 }
    end
    for _, corner in ipairs({ 1, 2, 3, 3, 2, 4 }) do
      order[#order + 1] = 4 * quad + corner
    end
  end
  mesh = graphics.newMesh(corners, "triangles", "static")
  mesh:setVertexMap(order)
  shader = graphics.newShader("#pragma language glsl3\n" .. native.readFile("shaders/chain_field.glsl"))
end

---@param graphics table
---@param field lariat.ChainField
---@param beads integer
---@return table image
local function pose(graphics, field, beads)
  local sheet = sheets[field] or {}
  sheets[field] = sheet
  local data, image = sheet.data, sheet.image
  if not (data and image) or data:getHeight() * ROW < beads then
    data = love.image.newImageData(ROW, math.ceil(beads / ROW), "rgba32f")
    image = graphics.newImage(data)
    image:setFilter("nearest", "nearest")
    sheet.data, sheet.image = data, image
  end
  if field.isOnGpu then
    native.poseField(field, image)
  else
    check.call(native.writePose, field, data:getPointer(), data:getSize())
    image:replacePixels(data)
  end
  return image
end

---@param style lariat.Style
---@return integer count
local function readColors(style)
  local gradient = styles.gradient(style)
  local count = math.floor(#gradient / 4)
  if count > MOST_COLORS then
    check.raise("a ChainField takes at most %d style.colors, not %d", MOST_COLORS, count)
  end
  for i = 1, 16 do
    firstColors[i], lastColors[i] = gradient[i] or 1, gradient[16 + i] or 1
  end
  return math.max(count, 1)
end

---@param field lariat.ChainField
---@param style lariat.ChainFieldStyle?
return function(field, style)
  local given = styles.check(checkStyle(style))
  local colorCount, graphics = readColors(given), check.graphics("drawing")
  local beads, radius = field.chainCount + field.linkCount, field.radius
  local _, pixel = draw.measureScreen(graphics)
  if beads == 0 or not pixel then
    return
  elseif not shader then
    prepare(graphics)
  end
  local image, previous = pose(graphics, field, beads), graphics.getShader()
  local _, alphaMode = graphics.getBlendMode()
  local width = given.width or (radius > 0 and 2 * radius or 2)
  shape[1], shape[2], shape[3], shape[4] = beads, width / 2, given.taper or 1, pixel
  paint[1], paint[2], paint[3] = colorCount, given.tension or 0, alphaMode == "premultiplied" and 1 or 0
  graphics.setShader(shader)
  shader:send("pose", image)
  shader:send("shape", shape)
  shader:send("paint", paint)
  shader:send("firstColors", firstColors)
  shader:send("lastColors", lastColors)
  graphics.drawInstanced(mesh, math.ceil(beads / QUADS))
  graphics.setShader(previous)
end
