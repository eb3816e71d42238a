// One solid: a ring of vertices grown by a radius, in one block of memory. A long ring carries its own
// hierarchy of boxes over runs of neighbouring edges.
#pragma once

#include "geometry/edge.h"
#include "geometry/tree.h"

typedef struct {
    Vec position;
    double angle;
} Pose;

typedef struct {
    Pose pose;
    Pose moved_from; // where it was when the world's period `moved_in` began
    uint64_t moved_in;
    uint64_t moved_at; // the solids' revision before its last move
    double radius;
    double friction_scale;
    uint64_t birth; // grows with each shape that enters the world
    uint32_t obstacle, count;
    Leaf leaf;
    LariatShapeKind kind;
    bool is_one_way, is_sensor; // no ordinary probe sees either
    Vec points[]; // `count` in the world, `count` about the pivot, then the boxes and the corner flags
} Shape;

// Null when memory runs out. `def` has been checked but for what lr_shape_flaw finds.
Shape *lr_shape_create(Memory *memory, const LariatShape *def);
size_t lr_shape_size(const Shape *shape);

// Why a ring is no simple polygon, or null.
const char *lr_shape_flaw(const Shape *shape);

// Where vertex `index` lies when the pivot is at `position` and the shape has turned by the unit vector
// `turn`.
static inline Vec shape_point_at(const Shape *shape, uint32_t index, Vec position, Vec turn) {
    return add(position, rotate(shape->points[shape->count + index], turn));
}

void lr_shape_place(Shape *shape, Pose pose);

Edge lr_shape_edge(const Shape *shape, uint32_t index);

// Bounds the outline. A boundary is also solid everywhere outside this.
Box lr_shape_box(const Shape *shape);

// How far the outline reaches from the pivot.
double lr_shape_reach(const Shape *shape);

// Appends at least the edges that reach into the region, in the ring's order.
void lr_shape_gather(Memory *memory, const Shape *shape, const Region *region, Edges *edges);

// Whether the point is on the solid side of the ring. The radius plays no part.
bool lr_shape_encloses(const Shape *shape, Vec point);
