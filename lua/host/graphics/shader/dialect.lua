-- LÖVE's shader language is GLSL with a few extra names and without a main. This supplies both, for GLSL 3.30.

local check = require "host.check"

local dialect = {}

local common = [[
#define number float
#define Image sampler2D
#define ArrayImage sampler2DArray
#define CubeImage samplerCube
#define VolumeImage sampler3D
#define DepthImage sampler2DShadow
#define extern uniform
#define LOVE_HIGHP_OR_MEDIUMP highp

uniform mat4 ViewSpaceFromLocal, ClipSpaceFromView, ClipSpaceFromLocal;
uniform mat3 ViewNormalFromLocal;
uniform vec4 love_ScreenSize;
#define TransformMatrix ViewSpaceFromLocal
#define ProjectionMatrix ClipSpaceFromView
#define TransformProjectionMatrix ClipSpaceFromLocal
#define NormalMatrix ViewNormalFromLocal

varying vec4 VaryingTexCoord;
varying vec4 VaryingColor;

// A function, because many shaders call a parameter `texture`, which would hide the built-in from a macro.
vec4 Texel(sampler2D image, vec2 at) { return texture(image, at); }

vec3 gammaToLinear(vec3 c) {
  return mix(pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045)));
}
vec3 linearToGamma(vec3 c) {
  return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, c * 12.92, step(c, vec3(0.0031308)));
}
]]

for _, name in ipairs({ "gammaToLinear", "linearToGamma" }) do
  common = common .. ([[
float NAME(float c) { return NAME(vec3(c)).r; }
vec4 NAME(vec4 c) { return vec4(NAME(c.rgb), c.a); }
#define NAMEPrecise NAME
#define NAMEFast NAME
]]):gsub("NAME", name)
end

-- Rendering is never gamma-correct here, so these leave a colour as it is.
for _, name in ipairs({ "gammaCorrectColor", "unGammaCorrectColor" }) do
  common = common .. ("#define NAME\n#define NAMEPrecise\n#define NAMEFast\n"):gsub("NAME", name)
end

local vertexStart = [[
#define VERTEX VERTEX
#define attribute in
#define varying out
#define love_VertexID gl_VertexID
#define love_InstanceID gl_InstanceID
]] .. common .. [[
in vec4 VertexPosition, VertexTexCoord, VertexColor, ConstantColor;
uniform float love_PointSize;
vec4 position(mat4 clipFromLocal, vec4 local);
void main() {
  VaryingTexCoord = VertexTexCoord;
  VaryingColor = VertexColor * ConstantColor;
  gl_PointSize = love_PointSize;
  gl_Position = position(ClipSpaceFromLocal, VertexPosition);
}
]]

local pixelStart = [[
#define PIXEL PIXEL
#define varying in
]] .. common .. [[
vec4 Texel(sampler2D image, vec2 at, float bias) { return texture(image, at, bias); }
#define love_MaxCanvases gl_MaxDrawBuffers
#define love_PixelCoord vec2(gl_FragCoord.x, gl_FragCoord.y * love_ScreenSize.z + love_ScreenSize.w)
]]

local returningMain = [[
layout(location = 0) out vec4 love_PixelColor;
uniform sampler2D MainTex;
vec4 effect(vec4 color, Image image, vec2 imageCoord, vec2 pixelCoord);
void main() { love_PixelColor = effect(VaryingColor, MainTex, VaryingTexCoord.st, love_PixelCoord); }
]]

local writingMain = [[
layout(location = 0) out vec4 love_Canvases[%s];
#define love_PixelColor love_Canvases[0]
void effect();
void main() { effect(); }
]]

local defaultVertex = "vec4 position(mat4 clipFromLocal, vec4 local) { return clipFromLocal * local; }"
local defaultPixel = "vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) { return Texel(image, at) * color; }"

---@param code string
---@return boolean
function dialect.isVertex(code)
  return code:find("vec4%s+position%s*%(") ~= nil
end

---@param code string
---@return boolean
function dialect.isPixel(code)
  return (code:find("vec4%s+effect%s*%(") or code:find("void%s+effect%s*%(")) ~= nil
end

---@param start string
---@param code string
---@return string
local function assemble(start, code)
  local language = code:match("^%s*#pragma language (%w+)") or "glsl1"
  check.enum(language, "shader language", { "glsl1", "glsl3" })
  local oldNames = language == "glsl1" and "#define texture2D Texel\n" or ""
  return ("#version 330 core\n%s%s#line 1\n"):format(start, oldNames) .. code
end

---@param vertex string?
---@param pixel string?
---@return string vertexGlsl
---@return string pixelGlsl
function dialect.translate(vertex, pixel)
  pixel = pixel or defaultPixel
  local main = pixel:find("vec4%s+effect%s*%(") and returningMain
    or writingMain:format(pixel:find("love_Canvases") and "love_MaxCanvases" or "1")
  return assemble(vertexStart, vertex or defaultVertex), assemble(pixelStart .. main, pixel)
end

return dialect
