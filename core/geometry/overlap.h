// Whether things overlap, for sensors and queries. Nothing here stops a move, so touching counts.
#pragma once

#include "geometry/shape.h"

// A box grown by a radius: a disc, a rectangle, or a rectangle with round corners.
typedef struct {
    Box box;
    double radius;
} Area;

static inline Region region_of_area(Area area) {
    Region region = region_of_box(area.box);
    region.reach += area.radius;
    return region;
}

bool lr_area_touches_segment(Area area, Vec from, Vec to, double radius);

// These two use `edges` as scratch.
bool lr_area_touches_shape(Memory *memory, Edges *edges, Area area, const Shape *shape);

// Whether a disc that travels along the region touches the shape, and at which shares of its way it first and
// last does.
bool lr_way_touches_shape(Memory *memory, Edges *edges, Region way, const Shape *shape, double shares[2]);
