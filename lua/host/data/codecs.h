// Compression by libdeflate and LZ4, and hashes and base64 by Mbed TLS. Each takes a string and gives one.
#pragma once

#include <lua.h>

int luaopen_host_codecs(lua_State *L);
