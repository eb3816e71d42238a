// Thick lines, as quads.
#pragma once

#include "host/graphics/gl/renderer.h"

// Draws with the current pen. A line that ends where it starts is closed. Overwrites `points`.
void polyline_draw(Renderer *renderer, Point *points, int count);
