// The trailing arguments that place whatever is drawn.
#pragma once

#include "host/graphics/affine.h"

#include <lua.h>

// Reads x, y, r, sx, sy, ox, oy, kx, ky, all optional, or one Transform, from `index` on.
Affine check_placement(lua_State *L, int index);

// Scales about `origin`, turns, then moves to `position`.
Affine make_placement(Point position, float angle, Point scale, Point origin, Point shear);

// The placement from `index` on, followed by the current transform.
Affine check_placement_in_view(lua_State *L, int index);
