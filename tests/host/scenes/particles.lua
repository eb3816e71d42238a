local samples = require "samples"
local g = love.graphics
local scenes = {}

local function run(system, steps)
  for _ = 1, steps do
    system:update(1 / 64)
  end
end

function scenes.particleAreas()
  local shapes = { "none", "uniform", "normal", "ellipse", "borderellipse", "borderrectangle" }
  samples.grid(shapes, 106, 120, function(shape)
    local system = g.newParticleSystem(samples.image(4), 60)
    system:setParticleLifetime(1, 2)
    system:setEmissionArea(shape, 25, 12, 0.4, true)
    system:setSpeed(5, 20)
    system:setSpread(1)
    system:emit(100)
    run(system, 32)
    g.draw(system, 53, 60)
  end)
end

function scenes.particleMotion(note)
  local image = samples.image(16)
  local system = g.newParticleSystem(image)
  system:setParticleLifetime(1.5, 2)
  system:setEmissionRate(21.3)
  system:setEmitterLifetime(3)
  system:setDirection(-1)
  system:setSpread(0.8)
  system:setSpeed(80, 120)
  system:setLinearAcceleration(-5, 30, 5, 60)
  system:setRadialAcceleration(-10, 10)
  system:setTangentialAcceleration(15)
  system:setLinearDamping(0.2, 0.5)
  system:setSizes(0.5, 2, 1)
  system:setSizeVariation(0.3)
  system:setRotation(0, 1)
  system:setSpin(1, -2)
  system:setSpinVariation(0.5)
  system:setColors(1, 1, 1, 1, 1, 0.5, 0, 1, 0, 0, 1, 0)
  system:setQuads(g.newQuad(0, 0, 8, 8, image), g.newQuad(8, 8, 8, 6, image))
  system:setRelativeRotation(true)
  system:setInsertMode("bottom")
  system:setPosition(20, 200)
  run(system, 60)
  system:moveTo(120, 220)
  system:update(0.25)
  run(system, 30)
  g.draw(system)

  local clone = system:clone()
  local getters = [[BufferSize Colors Count Direction EmissionArea EmissionRate EmitterLifetime InsertMode
    LinearAcceleration LinearDamping Offset ParticleLifetime Position Quads RadialAcceleration Rotation SizeVariation
    Sizes Speed Spin SpinVariation Spread TangentialAcceleration Texture]]
  for name in getters:gmatch("%a+") do
    note(name, clone["get" .. name](clone))
  end
  for _, action in ipairs({ "pause", "start", "stop", "reset", "start" }) do
    system[action](system)
    note(action, system:getCount(), system:isActive(), system:isPaused(), system:isStopped())
  end
  run(system, 200)
  note(system:getCount(), system:isStopped())
end

return scenes
