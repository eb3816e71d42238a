local grid = require("samples").grid
local g = love.graphics
local scenes = {}

local function drawShapes(mode)
  g.rectangle(mode, 10, 10, 50, 30)
  g.rectangle(mode, 70.5, 10.5, 50, 30, 8)
  g.rectangle(mode, 130, 10, 50, 30, 40, 6, 12)
  g.rectangle(mode, 240, 40, -50, -30)
  g.circle(mode, 35, 80, 25)
  g.circle(mode, 95, 80, 25, 5)
  g.circle(mode, 290, 20, 2)
  g.ellipse(mode, 165, 80, 35, 15)
  g.polygon(mode, 220, 60, 280, 55, 300, 90, 250, 110, 215, 90)
  g.polygon(mode, { 20, 200, 60, 190, 40, 230 })
  for i, kind in ipairs({ "pie", "open", "closed" }) do
    g.arc(mode, kind, 60 * i - 20, 150, 25, 0.3, 4)
    g.arc(mode, kind, 60 * i + 40, 210, 22, 1, -1.5, 3)
  end
  g.arc(mode, 220, 150, 25, 0, 7)
  g.arc(mode, "closed", 260, 150, 45, 0, 0.05)
end

function scenes.filled()
  g.setColor(1, 0.6, 0.2, 0.7)
  drawShapes("fill")
end

function scenes.outlined()
  drawShapes("line")
end

function scenes.flatRectangles()
  g.rectangle("line", 20, 20, 0, 200)
  g.rectangle("line", 40, 20, 200, 0)
  g.rectangle("line", 40, 40, 200, 1)
end

function scenes.outlinedWide()
  g.setColor(0.4, 1, 0.6, 0.6)
  g.setLineWidth(5)
  drawShapes("line")
end

for _, style in ipairs({ "smooth", "rough" }) do
  for _, join in ipairs({ "miter", "bevel", "none" }) do
    scenes[style .. "-" .. join] = function(note)
      g.setLineStyle(style)
      g.setLineJoin(join)
      g.setColor(1, 1, 0.5, 0.75)
      grid({ 0.3, 1, 2, 3.5, 8, 12 }, 106, 120, function(width)
        g.setLineWidth(width)
        g.line(10, 10, 90, 15, 30, 40, 60, 60, 90, 45)
        g.line({ 15, 75, 50, 70, 45, 105, 15, 75 })
        g.line(65, 75, 80, 75, 95, 75)
        g.line(65.3, 100.3, 95.3, 100.3)
      end)
      note(g.getLineStyle(), g.getLineJoin(), g.getLineWidth())
    end
  end
end

function scenes.points(note)
  g.points(10.5, 10.5, 14.5, 10.5)
  g.setPointSize(5)
  g.setColor(1, 1, 0.5)
  g.points({ 30, 30, 50, 35 })
  g.scale(2)
  g.points({ { 40, 40, 1, 0, 1 }, { 50, 40, 0, 1, 1, 0.5 }, { 60, 40 } })
  note(g.getPointSize())
end

function scenes.transforms(note)
  g.translate(80, 60)
  g.push()
  g.rotate(0.4)
  g.scale(3, 2)
  g.shear(0.2, -0.1)
  g.circle("line", 0, 0, 15)
  note(g.transformPoint(3, 4))
  note(g.inverseTransformPoint(3, 4))
  note(g.getStackDepth())
  g.pop()
  local transform = love.math.newTransform(120, 20, -0.3, 4, 4, 5, 5)
  g.applyTransform(transform)
  g.rectangle("line", 0, 0, 12, 12, 3)
  g.replaceTransform(transform)
  g.translate(0, 30)
  g.circle("fill", 0, 0, 10)
  g.origin()
  g.rectangle("fill", 0, 0, 10, 10)
end

function scenes.blending()
  local modes = { "alpha", "add", "subtract", "screen", "replace", "multiply", "lighten", "darken" }
  grid({ "alphamultiply", "premultiplied" }, 320, 120, function(alphaMode)
    grid({ unpack(modes, 1, alphaMode == "premultiplied" and 8 or 5) }, 80, 60, function(mode)
      g.setColor(0.8, 0.4, 0.3)
      g.rectangle("fill", 5, 5, 45, 35)
      g.setBlendMode(mode, alphaMode)
      g.setColor(0.3, 0.7, 0.5, 0.6)
      g.rectangle("fill", 25, 20, 45, 35)
    end)
  end)
end

function scenes.masks(note)
  g.setScissor(10, 20, 100, 80)
  g.clear(0.3, 0, 0)
  g.intersectScissor(50, 0, 200, 70)
  note(g.getScissor())
  g.circle("fill", 60, 60, 45)
  g.setScissor()
  g.setColorMask(false, true, false, true)
  g.circle("fill", 60, 60, 20)
  note(g.getColorMask())
  g.setColorMask()
  g.stencil(function()
    g.circle("fill", 200, 60, 40)
    g.circle("fill", 240, 60, 40)
  end, "increment")
  for i, compare in ipairs({ "equal", "notequal", "less", "lequal", "greater", "gequal" }) do
    g.setStencilTest(compare, 1)
    g.rectangle("fill", 150, 18 + 11 * i, 150, 8)
  end
  note(g.getStencilTest())
  g.setStencilTest()
  g.setWireframe(true)
  g.rectangle("fill", 20.5, 140.5, 60, 60)
end

function scenes.settings(note)
  local function noteAll()
    for name in ("Color BackgroundColor BlendMode ColorMask Scissor StencilTest DepthMode LineWidth"):gmatch("%a+") do
      note(name, g["get" .. name]())
    end
    note(g.getCanvas(), g.getShader(), g.getFont():getHeight(), g.getMeshCullMode(), g.getDefaultFilter())
  end
  noteAll()
  g.push("all")
  g.setColor(255, -1, 0.5)
  g.setBackgroundColor({ 0.5, 2, 0 })
  g.setBlendMode("add")
  g.setScissor(1.9, 2, 3, 4)
  g.setDepthMode("less", true)
  g.setLineWidth(3)
  g.setNewFont(20)
  g.setDefaultFilter("nearest")
  g.setCanvas(g.newCanvas(8, 8))
  noteAll()
  g.pop()
  noteAll()
  note(g.getDimensions())
  note(g.getDPIScale(), g.isGammaCorrect(), g.getPixelDimensions())
end

return scenes
