// Turns the core's events into calls of onWrap and its kin, once the core has returned.
#pragma once

#include "binding/object.h"

// Ends every method that changes a world: runs the callbacks that are due, and returns `result_count`. Self
// may have been destroyed by then.
int bind_finish(lua_State *L, const Object *self, int result_count);

// The first half of bind_finish, which runs no callback.
void bind_queue_events(lua_State *L, const Object *self);
