// The shape of every spatial query: all within `reach` of a segment. A long diagonal leg has a huge bounding
// box but a thin region.
#pragma once

#include "base/vec.h"

typedef struct {
    Vec from, to;
    double reach;
} Region;

static inline Region region_round(Vec point, double reach) {
    return (Region){point, point, reach};
}

static inline Region region_of_box(Box box) {
    return region_round(lerp(box.low, box.high, 0.5), 0.5 * distance(box.low, box.high));
}

// Round a shape that both a box and a disc hold: whichever is smaller, and a margin.
static inline Region region_of_shape(Box box, Vec center, double radius, double margin) {
    Region region = region_of_box(box);
    return radius < region.reach ? region_round(center, radius + margin)
                                 : region_round(region.from, region.reach + margin);
}

// May say yes for a box just off the region's rounded ends, never no for one that it touches.
static inline bool region_meets_box(const Region *region, Box box) {
    box = box_grown(box, region->reach);
    if (!boxes_overlap(box, box_of(region->from, region->to))) return false;
    Vec span = sub(region->to, region->from), half = mul(sub(box.high, box.low), 0.5);
    return fabs(cross(span, sub(add(box.low, half), region->from))) <=
           fabs(span.x) * half.y + fabs(span.y) * half.x;
}

static inline bool region_holds_disc(const Region *region, Vec center, double radius) {
    Vec span = sub(region->to, region->from), offset = sub(center, region->from);
    double room = region->reach - radius, along = dot(offset, span), squared = dot(span, span);
    if (room < 0) return false;
    if (along > 0 && along < squared)
        return cross(span, offset) * cross(span, offset) <= room * room * squared;
    if (along > 0) offset = sub(center, region->to);
    return dot(offset, offset) <= room * room;
}

static inline bool region_holds(const Region *outer, const Region *inner) {
    return region_holds_disc(outer, inner->to, inner->reach) &&
           region_holds_disc(outer, inner->from, inner->reach);
}
