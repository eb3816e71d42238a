function love.conf(t)
  t.window.title, t.window.highdpi = "Hello", true
end
