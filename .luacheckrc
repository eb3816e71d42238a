std = "max"
max_line_length = 120
exclude_files = { "build/" }
globals = { "love" }
files["tests"].std = "+busted"

-- Declarations have no bodies.
files["lua/definitions"].ignore = { "212", "241" }

-- Tiled writes a row of the map on one line.
files["games/grapple/level.lua"].max_line_length = false

files["premake5.lua"].ignore = { "113", "143" }
