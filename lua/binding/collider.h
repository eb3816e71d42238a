// Collider: what obstacles, lines and bodies have in common, which is a layer and a list of what they ignore.
#pragma once

#include "binding/object.h"

// Reads `layer` and `ignores` from the table of options at `index`. Null if there are neither; otherwise the
// filter lives in two values that this pushes. Call it before bind_new_object. Allocates.
const LariatFilter *bind_read_filter(lua_State *L, int index);

// Pushes a new list of what self ignores.
void bind_push_ignores(lua_State *L, const Object *self);
