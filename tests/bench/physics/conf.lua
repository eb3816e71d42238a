function love.conf(t)
  t.modules.window, t.modules.audio, t.modules.joystick = false, false, false
  t.modules.graphics = false
end
