// Which userdata stands for which handle, also across restores, at a cost that is only that of what changes.
//
// A world's table has the userdata of its living objects, and a list links them in the order in which they
// entered it. One that leaves the table is handed to each snapshot taken since it was made, so it lives
// exactly as long as it could come back. Nothing here makes a Lua object, so no finalizer can come between.
#pragma once

#include "binding/object.h"

// object.h has bind_register and bind_forget.

// A snapshot's `made_at` is when it was taken, and its VALUE_OBJECTS must be an empty table.
void bind_register_snapshot(lua_State *L, int index);

// After the core has restored the snapshot at `index`.
void bind_rewind_registry(lua_State *L, int index);
