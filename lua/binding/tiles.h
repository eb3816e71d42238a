// The methods that only a tile map has. They are in Obstacle's table, and raise for any other kind.
#pragma once

#include "binding/object.h"

int bind_get_tile(lua_State *L);
int bind_set_tile(lua_State *L);
int bind_set_tiles(lua_State *L);
int bind_carve(lua_State *L);
int bind_fill(lua_State *L);
int bind_get_outlines(lua_State *L);
