// Whether a ring bounds a solid. It may touch itself, as one does that goes in to a hole and out by the same
// way, but it must not cross.
#pragma once

#include "geometry/shape.h"

// Sets `place` to a crossing. False also when memory runs out.
bool lr_ring_crosses_itself(Memory *memory, const Shape *shape, Vec *place);
