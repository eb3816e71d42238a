local samples = require "samples"
local g = love.graphics
local scenes = {}

function scenes.pixelShader(note)
  local shader = g.newShader([[
    extern number amount = 0.5;
    extern vec2 offsets[2];
    extern Image other;
    extern bool swaps;
    extern int steps;
    extern mat2 turn;
    extern vec3 tint;
    vec4 effect(vec4 color, Image texture, vec2 uv, vec2 pixel) {
      vec4 c = mix(Texel(texture, uv + offsets[1]), Texel(other, turn * uv + offsets[0]), amount) * color;
      c.rgb = gammaToLinearPrecise(c.rgb) * tint * float(steps) / 7.0;
      c.b = pixel.y / love_ScreenSize.y;
      return swaps ? c.gbra : c;
    }
  ]])
  local image, canvas = samples.image(16), g.newCanvas(100, 100)
  shader:send("offsets", { 0.1, 0 }, { 0, 0.2 })
  shader:send("other", samples.image(32))
  shader:send("steps", 7)
  shader:send("turn", { { 1, 0.5 }, { 0, 1 } })
  shader:sendColor("tint", { 1, 0.9, 0.8 })
  g.setShader(shader)
  g.draw(image, 0, 0, 0, 6)
  shader:send("swaps", true)
  shader:send("turn", "column", { 1, 0.5, 0, 1 })
  g.draw(image, 100, 0, 0, 6)
  shader:send("offsets", love.data.newByteData(("\0\0\0\63"):rep(4)))
  g.circle("fill", 250, 50, 40)
  canvas:renderTo(function()
    g.draw(image, 0, 0, 0, 6)
  end)
  note(g.getShader() == shader, shader:hasUniform("steps"), shader:hasUniform("absent"))
  g.setShader()
  g.draw(canvas, 0, 120)
  note((g.validateShader(false, "vec4 effect(vec4 c, Image t, vec2 a, vec2 b) { return oops; }")))
end

function scenes.multipleCanvases()
  local first, second = g.newCanvas(100, 100), g.newCanvas(100, 100)
  g.setCanvas(first, second)
  g.clear({ 0.5, 0, 0, 1 }, { 0, 0.5, 0, 1 })
  g.setShader(g.newShader([[
    uniform Image MainTex;
    void effect() {
      love_Canvases[0] = Texel(MainTex, VaryingTexCoord.xy) * VaryingColor;
      love_Canvases[1] = vec4(love_PixelCoord / 100.0, 0.0, 1.0);
    }
  ]]))
  g.draw(samples.image(64), 10, 20)
  g.reset()
  g.draw(first)
  g.draw(second, 120)
end

function scenes.meshes(note)
  local vertices = { { 5, 5, 0, 0, 1, 0, 0 }, { 70, 5, 1, 0 }, { 70, 70, 1, 1, 1, 1, 1, 0.6 }, { 5, 60, 0, 1 } }
  local mesh = g.newMesh(vertices)
  g.setPointSize(3)
  samples.grid({ "fan", "strip", "triangles", "points" }, 80, 80, function(mode)
    mesh:setDrawMode(mode)
    g.draw(mesh)
  end)
  mesh:setTexture(samples.image(16))
  mesh:setDrawMode("triangles")
  mesh:setVertexMap(1, 2, 3, 1, 4, 3)
  mesh:setVertex(2, 75, 10, 1, 0, 0, 1, 0)
  mesh:setVertexAttribute(4, 1, 0, 75)
  g.draw(mesh, 0, 80)
  g.setMeshCullMode("back")
  g.draw(mesh, 80, 80)
  local canvas = g.newCanvas(80, 80)
  canvas:renderTo(function()
    g.draw(mesh)
  end)
  g.draw(canvas, 160, 80)
  g.setMeshCullMode("none")
  mesh:setDrawRange(1, 3)
  g.setColor(1, 1, 0)
  g.draw(mesh, 20, 160, 0.2)
  note(mesh:getVertexCount(), mesh:getVertexMap(), mesh:getVertexFormat(), mesh:getVertex(3))
  note(mesh:getDrawMode(), mesh:getTexture(), mesh:getDrawRange())
end

function scenes.instancing(note)
  local square = g.newMesh({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }, "strip", "static")
  local instances = g.newMesh({ { "Place", "float", 3 }, { "Shade", "byte", 4 } }, 6, nil, "stream")
  instances:setVertices({ { 10, 10, 30, 1, 0, 0 }, { 60, 20, 20, 0, 1, 0 }, { 100, 30, 50 } }, 2)
  instances:setVertices(love.data.newByteData("\0\0\0\67\0\0\0\67\0\0\0\66\255\128\0\255"))
  square:attachAttribute("Place", instances, "perinstance")
  square:attachAttribute("Tint", instances, "perinstance", "Shade")
  local shader = g.newShader([[
    #pragma language glsl3
    flat varying vec4 tint;
    #ifdef VERTEX
    attribute vec3 Place;
    attribute vec4 Tint;
    uniform mat4 extra;
    vec4 position(mat4 clipFromLocal, vec4 local) {
      tint = Tint + vec4(0, 0, love_InstanceID / 4.0, 0);
      return ProjectionMatrix * extra * TransformMatrix * vec4(Place.xy + local.xy * Place.z, 0, 1);
    }
    #else
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) { return tint * color; }
    #endif
  ]])
  shader:send("extra", love.math.newTransform(20, 5))
  g.setShader(shader)
  g.drawInstanced(square, 4, 10, 0, 0.1)
  note(square:isAttributeEnabled("Tint"), square:detachAttribute("Tint"), instances:getVertexAttribute(1, 1))
end

function scenes.depth()
  local format, canvas = { { "VertexPosition", "float", 3 }, { "VertexColor", "float", 4 } }, g.newCanvas()
  g.setCanvas({ canvas, depth = true })
  g.clear()
  g.setDepthMode("lequal", true)
  g.draw(g.newMesh(format, { { 20, 20, -5, 1, 0, 0, 1 }, { 300, 60, 5, 1, 0, 0, 1 }, { 40, 200, 0, 1, 0, 0, 1 } }))
  g.draw(g.newMesh(format, { { 20, 60, 5, 0, 1, 0, 1 }, { 300, 20, -5, 0, 1, 0, 1 }, { 200, 220, 0, 0, 1, 0, 1 } }))
  g.reset()
  g.draw(canvas)
end

return scenes
