// The nearest place where a disc fits.
#pragma once

#include "geometry/solids.h"

// Looks no further than `range`. With `walls`, a probe with a Nearby of its own, the place must also be in a
// straight line from `point` past the solids that it sees. False, with `point` unchanged, when there is none.
bool lr_nearest_free(const Probe *probe, const Probe *walls, double radius, double range, Vec *point);

// Moves a new disc to the nearest free point. One that is on a surface, as a ray's hit is, stays in sight of
// where it was if it can, so it is not put behind a thin wall. `walls` sees what `probe` does.
bool lr_place_disc(const Probe *probe, const Probe *walls, double radius, Vec *point);

// Moves a disc to the nearest free point at which it touches the line from `point` to
// `to`.
bool lr_place_disc_on_line(const Probe *probe, double radius, Vec to, Vec *point);
