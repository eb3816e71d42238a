std = "max"
max_line_length = 120
exclude_files = { "build/" }
globals = { "love" }
files["tests/**/*_spec.lua"].std = "+busted"
