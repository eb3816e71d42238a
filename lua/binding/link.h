// Link: the userdata, and the core's calls for lua/lariat/link, which does the talking to love.physics.
#pragma once

#include "binding/object.h"

extern const Class bind_link_class;
extern const luaL_Reg bind_link_functions[], bind_link_step_functions[];

// A world's method.
int bind_link_physics(lua_State *L);
