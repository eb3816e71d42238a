// Unpacks the compressed layers of a Tiled map.
#pragma once

#include "binding/lua_api.h"

// inflate(bytes, size) takes a raw deflate stream, and returns nil unless it holds exactly `size` bytes.
int bind_inflate(lua_State *L);
