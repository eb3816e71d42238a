// One-way shapes. Their top is every surface that faces against gravity, or up the screen if there is none.
#pragma once

#include "geometry/cast.h"

#define LEAST_LEAN 1e-3 // the sine of a top's angle from the vertical, so that no wall is one by rounding

static inline bool is_top(Vec gravity, Vec normal) {
    return dot(normal, unit_or(gravity, (Vec){0, 1})) < -LEAST_LEAN;
}

// Whether a hit on a one-way edge stops the disc: it has come from outside onto a top. `edges` are all those
// near the hit.
bool lr_is_landing(const Probe *probe, const Edges *edges, const Hit *hit, double radius);
