function love.conf(t)
  t.identity = "lariat-tether"
  t.window.title, t.window.msaa = "Tether", 4
  t.window.width, t.window.height = 1024, 640
  t.window.highdpi = true
end
