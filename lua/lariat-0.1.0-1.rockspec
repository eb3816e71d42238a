-- The Lua module alone, without the program. From a checkout: luarocks --lua-version 5.4 make lua/*.rockspec
rockspec_format = "3.0"
package = "lariat"
version = "0.1.0-1"

source = {
  url = "file://lariat-0.1.0.tar.gz", -- what `make dist` writes
  dir = "lariat-0.1.0",
}

description = {
  summary = "A 2D rope that wraps, never clips and knows its exact length",
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.4, < 5.5" }
external_dependencies = { STB = { header = "stb/stb_image.h" }, EXPAT = { header = "expat.h" } }

local MAKE = [[
[ -f Makefile ] || cd ..
make BUILD=build/rock CC="$(CC)" CFLAGS="$(CFLAGS)" LUA="$(LUA)" LUA_CFLAGS="-I$(LUA_INCDIR) -I$(STB_INCDIR) -I$(EXPAT_INCDIR)" ]]

build = {
  type = "command",
  build_command = MAKE .. "module",
  install_command = MAKE .. 'MODULE_DIR="$(LIBDIR)" install-module',
  copy_directories = {},
}
