local lariat = require "lariat"

describe("a ground camera", function()
  it("shortens depth, raises height and centres what it looks at", function()
    local camera = lariat.newGroundCamera({ x = 100, y = 50, screenX = 400, screenY = 300, zoom = 2 })
    local x, y, depth = camera:project(110, 150, 10)
    assert.near(420, x, 1e-9)
    assert.near(300 + 120 - 16, y, 1e-9)
    assert.equal(150, depth)
    camera.angle = math.pi / 2
    assert.near(600, camera:project(100, 150), 1e-9)
  end)

  it("is invertible at any height", function()
    for i = 1, 50 do
      local camera = lariat.newGroundCamera({ x = i, y = -9 * i, screenX = 7, zoom = i / 9, angle = i, tilt = i / 34 })
      local screenX, screenY = camera:project(3 * i, 200 - i, i - 5)
      local x, y = camera:unproject(screenX, screenY, i - 5)
      assert.near(3 * i, x, 1e-8)
      assert.near(200 - i, y, 1e-8)
    end
  end)

  it("rejects bad fields, and changes nothing", function()
    local camera = lariat.newGroundCamera()
    assert.error_matches(function()
      camera.tilt = 2
    end, "tilt must be a number from 0 to 1.5, not 2")
    assert.error_matches(function()
      return camera.scale
    end, "a camera has no 'scale'; the choices are angle, ")
    assert.error_matches(function()
      camera.project(1, 2)
    end, "with a colon")
    assert.near(0.6, math.cos(camera.tilt), 1e-12)
  end)

  it("says that drawing needs love.graphics", function()
    assert.error_matches(function()
      lariat.newGroundCamera():draw({})
    end, "drawing needs love.graphics")
  end)
end)
