// A rectangle that a search keeps to. Its sides are walls like any other.
#pragma once

#include "geometry/solids.h"

enum { PEN_SIDES = 4 };

typedef struct {
    Edge sides[PEN_SIDES];
    Edges fence;
    Probe probe; // sees the fence too, until pen_open
} Pen;

// `half` is how far the disc's centre may go from the middle, along the axis and across it.
static inline void pen_shut(Pen *pen, const Probe *probe, Vec middle, Vec axis, Vec half, double radius) {
    double margin = radius + END_SLOP * probe->tolerance;
    half = add(half, (Vec){margin, margin});
    Vec corners[PEN_SIDES] = {half, {-half.x, half.y}, neg(half), {half.x, -half.y}};
    for (int i = 0; i < PEN_SIDES; i++) {
        pen->sides[i] = (Edge){.from = add(middle, rotate(corners[i], axis)),
                               .to = add(middle, rotate(corners[(i + 1) % PEN_SIDES], axis))};
    }
    pen->fence = (Edges){pen->sides, PEN_SIDES, PEN_SIDES};
    pen->probe = *probe;
    pen->probe.fence = &pen->fence;
    nearby_forget(probe->nearby);
}

static inline void pen_open(Pen *pen) {
    nearby_forget(pen->probe.nearby);
}
