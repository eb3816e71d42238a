-- Pictures for the scenes to draw, made in code.

local samples = {}

function samples.pixels(size)
  local pixels = love.image.newImageData(size, size)
  pixels:mapPixel(function(x, y)
    return x / size, y / size, (math.floor(x / 4) + math.floor(y / 4)) % 2, x + y < 4 and 0.25 or 1
  end)
  return pixels
end

function samples.image(size, options)
  return love.graphics.newImage(samples.pixels(size), options)
end

---Calls `draw` for each item, in the cells of a grid.
function samples.grid(items, width, height, draw)
  local columns = math.floor(320 / width)
  for i, item in ipairs(items) do
    love.graphics.push("all")
    love.graphics.translate((i - 1) % columns * width, math.floor((i - 1) / columns) * height)
    draw(item)
    love.graphics.pop()
  end
end

return samples
