// Walking a disc round the solids with one hand on the wall. It goes from one tangent of an edge to the next,
// so it rounds a corner by a polygon, and it changes to any other edge that it runs into. That traces the
// outline of solids that touch or overlap, without ever building their union.
#pragma once

#include "geometry/cast.h"

// The tangent that the disc is on.
typedef struct {
    Vec end, other_end; // of the edge: the one that it is heading round, and the other
    double radius;      // the edge's
    Vec normal;         // outward
    double way;         // 1 is clockwise round the solid, and -1 the other way
} Wall;

static inline Vec wall_heading(const Wall *wall) {
    return mul(perp(wall->normal), wall->way);
}

// The wall that a cast has stopped at.
Wall lr_wall_at(const Hit *hit, double way);

// Returns where this tangent meets the next, and makes the wall that one. The polygon never shuts a gap that
// the disc fits through, and never encloses the point `spared`.
Vec lr_wall_advance(const Probe *probe, Wall *wall, double radius, Vec spared);
