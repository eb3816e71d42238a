-- The names of a gamepad's controls. The axes are in SDL's order.

return {
  AXES = { "leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright" },
  BUTTONS = {
    "a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder", "rightshoulder",
    "dpup", "dpdown", "dpleft", "dpright",
  },
  HATS = { "c", "d", "l", "ld", "lu", "r", "rd", "ru", "u" },
}
