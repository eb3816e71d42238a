// Where a line's material lies on its drawn curves, so that a texture stretches with it and outlasts a break.
#pragma once

#include "world/world.h"

// For each curve of the solver, rope or chain in this slot: the unstretched length before its start, and
// before its end. The list is in world->numbers.
LariatNumbers lr_line_material(LariatWorld *world, uint32_t slot);
