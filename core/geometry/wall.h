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

// One straight piece of a walk.
typedef struct {
    Vec vertex;      // where its tangent meets the next
    bool is_stopped; // short of that, by another solid
    Vec point;       // where it ends
    Wall wall;       // from there on
    uint64_t name;   // the same for every walk over this stretch in this direction, wherever it joined
} Stride;

// The polygon round a corner never shuts a gap that the disc fits through, and never encloses `spared`.
Stride lr_wall_stride(const Probe *probe, Vec from, Wall wall, double radius, Vec spared);
