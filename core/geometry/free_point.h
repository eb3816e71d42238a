// The nearest place where a disc fits.
#pragma once

#include "geometry/solids.h"

// Looks no further than `range`. With `walls`, a probe with a Nearby of its own, the place must also be in a
// straight line from `point` past the solids that it sees. False, with `point` unchanged, when there is none.
bool lr_nearest_free(const Probe *probe, const Probe *walls, double radius, double range, Vec *point);
