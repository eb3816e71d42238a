local paths = require("lariat").paths

describe("lariat.paths", function()
  it("densifies, keeping every corner and dropping repeats", function()
    assert.same({ 0, 0, 3, 0, 6, 0, 9, 0, 9, 2 }, paths.densify({ 0, 0, 9, 0, 9, 0, 9, 2 }, 4))
    assert.same({ 1, 2 }, paths.densify({ 1, 2 }, 4))
    assert.same({}, paths.densify({}, 4, { 7, 7, 7 }))
  end)

  it("makes arcs of several turns, either way", function()
    local points, turned = paths.arc(10, 20, 50, 1, 1 - 5 * math.pi), 0
    for i = 3, #points, 2 do
      local ax, ay, bx, by = points[i - 2] - 10, points[i - 1] - 20, points[i] - 10, points[i + 1] - 20
      assert.near(50, math.sqrt((ax + bx) ^ 2 + (ay + by) ^ 2) / 2, 0.05)
      turned = turned + math.atan(ax * by - ay * bx, ax * bx + ay * by)
    end
    assert.near(-5 * math.pi, turned, 1e-9)
    assert.near(10 + 50 * math.cos(1), points[1], 1e-9)
  end)

  it("retraces all the way, or a distance", function()
    local points = { 0, 0, 10, 0, 10, 10 }
    assert.same({ 0, 0, 10, 0, 10, 10, 10, 0, 0, 0 }, paths.retrace(points))
    assert.same({ 0, 0, 10, 0, 10, 10, 10, 0, 5, 0 }, paths.retrace(points, 15))
    assert.same(points, paths.retrace(points, 0))
  end)

  it("can refill the list that it reads", function()
    local points = { 0, 0, 4, 0 }
    assert.equal(points, paths.densify(paths.retrace(points, nil, points), 2, points))
    assert.same({ 0, 0, 2, 0, 4, 0, 2, 0, 0, 0 }, points)
  end)

  it("names a bad argument", function()
    for text, call in pairs({
      ["two numbers for each point"] = { paths.densify, { 1, 2, 3 }, 1 },
      ["spacing must be a number from 1e-09"] = { paths.densify, { 1, 2 }, 0 },
      ["use a wider spacing"] = { paths.densify, { 0, 0, 1e9, 0 }, 1e-9 },
      ["angles are in radians"] = { paths.arc, 0, 0, 1, 0, 1e9 },
      ["distance must be"] = { paths.retrace, {}, -1 },
    }) do
      assert.matches(text, select(2, pcall(table.unpack(call))), 1, true)
    end
  end)
end)
