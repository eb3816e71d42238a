// Opening joysticks, and the few things that are asked of a device itself. Its state comes from events.
#pragma once

#include <lua.h>

// Adds them to the table on top of the stack.
void host_add_joystick_functions(lua_State *L);

// Closes every device, so that the next start hears of each afresh.
void host_close_joysticks(void);
