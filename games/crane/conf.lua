function love.conf(t)
  t.window.title, t.window.msaa = "Crane", 4
  t.window.width, t.window.height = 1024, 640
  t.window.highdpi = true
end
