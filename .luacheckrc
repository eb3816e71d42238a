std = "max"
max_line_length = 120
exclude_files = { "build/" }
globals = { "love" }
files["tests"].std = "+busted"

-- Declarations have no bodies.
files["lua/definitions"].ignore = { "212", "241" }

files["premake5.lua"].ignore = { "113", "143" }
