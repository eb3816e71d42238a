-- Sends packed strokes to the GPU and draws them, with public LÖVE calls only.

local check = require "lariat.check"
local native = require "lariat.native"

local gpu = {}

local ROW = 1024 -- texels, as in shaders/stroke.glsl

---A batch is drawn once it has this many texels, and so mostly fits an image of 512 rows.
gpu.BATCH_TEXELS = 480 * ROW

---The vector uniforms of shaders/stroke.glsl.
gpu.uniforms = {
  sections = { 0, 0, 0, 0 },
  pass = { 0, 0, 0 },
  pattern = { 0, 0, 0, 0 },
  repeats = { 0, 0 },
  trim = { 0, 0, 0, 0 },
}

local SWITCHES =
  { "IS_HEAT", "IS_GLOW", "IS_SLICED", "HAS_TWIST", "HAS_DASH", "HAS_TEXTURE", "HAS_GRADIENT", "HAS_BLEND" }

---Which of them are on. Each combination is compiled when it is first drawn.
---@type table<string, boolean>
gpu.switches = {}

local quad, mostRows
local shaders, rings = {}, {}

---@param graphics table
---@return table
local function compile(graphics)
  local source = { "#pragma language glsl3" }
  for _, name in ipairs(SWITCHES) do
    source[#source + 1] = ("#define %s %s"):format(name, gpu.switches[name] and "true" or "false")
  end
  for _, name in ipairs({ "field", "surface", "stroke" }) do
    source[#source + 1] = native.readFile("shaders/" .. name .. ".glsl")
  end
  return graphics.newShader(table.concat(source, "\n"))
end

---@param graphics table
---@return table
local function currentShader(graphics)
  local key = 0
  for _, name in ipairs(SWITCHES) do
    key = 2 * key + (gpu.switches[name] and 1 or 0)
  end
  shaders[key] = shaders[key] or compile(graphics)
  return shaders[key]
end

---Overwriting an image that a draw still reads makes the driver wait, so each size has a few that take turns.
---@param graphics table
---@param texels integer
---@return { data: table, image: table }
local function nextSheet(graphics, texels)
  local rows = 1
  while rows * ROW < texels do
    rows = rows * 2
  end
  if rows > mostRows then
    check.raise("the stroke has more curves than this GPU's largest texture holds; draw it in parts")
  end
  local ring = rings[rows]
  if not ring then
    ring = { turn = 0 }
    for i = 1, math.ceil(32 / rows) do
      local data = love.image.newImageData(ROW, rows, "rgba32f")
      ring[i] = { data = data, image = graphics.newImage(data) }
      ring[i].image:setFilter("nearest", "nearest")
    end
    rings[rows] = ring
  end
  ring.turn = ring.turn % #ring + 1
  return ring[ring.turn]
end

---The wrap mode lets filtering blend one repeat into the next, and keeps the two edges apart.
---@param graphics table
---@param pieces integer
---@param texture table
local function drawTextured(graphics, pieces, texture)
  local horizontal, vertical, depth = texture:getWrap()
  texture:setWrap("repeat", "clamp")
  quad:setTexture(texture)
  graphics.drawInstanced(quad, pieces)
  quad:setTexture()
  texture:setWrap(horizontal, vertical, depth)
end

---Draws what native.addStrand has packed.
---@param graphics table
---@param texels integer
---@param texture table?
---@return number leastDepth
---@return number mostDepth
function gpu.flush(graphics, texels, texture)
  if not quad then
    mostRows = graphics.getSystemLimits().texturesize
    quad = graphics.newMesh({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }, "strip", "static")
  end
  local sheet = nextSheet(graphics, texels)
  local pieces, runs, gradient, least, most = native.writeTexels(sheet.data:getPointer(), sheet.data:getSize())
  local uniforms = gpu.uniforms
  if pieces == 0 or most < uniforms.pass[2] or least >= uniforms.pass[3] then
    return least, most
  end
  sheet.image:replacePixels(sheet.data)
  uniforms.sections[1], uniforms.sections[2] = runs, gradient

  local shader, previous = currentShader(graphics), graphics.getShader()
  graphics.setShader(shader)
  shader:send("pack", sheet.image)
  for name, value in next, uniforms do
    if shader:hasUniform(name) then
      shader:send(name, value)
    end
  end
  if texture then
    drawTextured(graphics, pieces, texture)
  else
    graphics.drawInstanced(quad, pieces)
  end
  graphics.setShader(previous)
  return least, most
end

return gpu
