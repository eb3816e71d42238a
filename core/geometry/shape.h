// One solid: a ring of vertices grown by a radius, in one block of memory. A long ring carries its own
// hierarchy of boxes over runs of neighbouring edges. A polyline's ring is open: its last edge has no length.
// A tile map's ring only bounds it, and its edges come from the Tiles that follow.
#pragma once

#include "geometry/tiles.h"
#include "geometry/tree.h"

typedef struct {
    Vec position;
    double angle;
} Pose;

typedef struct {
    Pose pose;
    double radius;
    double friction_scale;
    uint64_t birth; // grows with each shape that enters the world
    uint32_t obstacle, count;
    Leaf leaf;
    LariatShapeKind kind;
    bool is_one_way, is_sensor; // no ordinary probe sees either
    Vec points[]; // `count` in the world, `count` about the pivot, then the boxes and the corner flags
} Shape;

// Null when memory runs out. `def` has been checked, but its ring may cross itself or have no area.
Shape *lr_shape_create(Memory *memory, const LariatShape *def);
Shape *lr_shape_create_tiles(Memory *memory, const LariatTilesDef *def);
Shape *lr_shape_copy(Memory *memory, const Shape *shape);
void lr_shape_free(Memory *memory, Shape *shape); // may be null
size_t lr_shape_size(const Shape *shape);

// A map's four corners, twice, and their flags come before its tiles.
enum { POINTS_BEFORE_TILES = 9 };

static inline Tiles *shape_tiles(const Shape *map) {
    return (Tiles *)(map->points + POINTS_BEFORE_TILES);
}

// An empty map on the same grid that lists only these blocks, and the shrinking of its ring to some tiles.
Shape *lr_shape_like(Memory *memory, const Shape *map, CellRange window);
void lr_shape_span_tiles(Shape *map, CellRange range);

// Positive if the ring runs clockwise on screen.
double lr_shape_area(const Shape *shape);

// Where vertex `index` lies when the pivot is at `position` and the shape has turned by the unit vector
// `turn`.
static inline Vec shape_point_at(const Shape *shape, uint32_t index, Vec position, Vec turn) {
    return add(position, rotate(shape->points[shape->count + index], turn));
}

// The same for the corner that an Edge names, and where that is now.
static inline Vec shape_corner_at(const Shape *shape, uint32_t vertex, Vec position, Vec turn) {
    if (shape->kind != LARIAT_TILES) return shape_point_at(shape, vertex, position, turn);
    TileFrame frame = {shape_point_at(shape, 0, position, turn), turn};
    return tiles_corner(shape_tiles(shape), frame, vertex);
}

static inline Vec shape_corner(const Shape *shape, uint32_t vertex) {
    if (shape->kind != LARIAT_TILES) return shape->points[vertex];
    return tiles_corner(shape_tiles(shape), shape_tiles(shape)->frame, vertex);
}

// The vertex at which an edge of the ring ends.
static inline uint32_t shape_after(const Shape *shape, uint32_t index) {
    if (index + 1 < shape->count) return index + 1;
    return shape->kind == LARIAT_POLYLINE ? index : 0;
}

static inline bool shape_is_thin_wall(const Shape *shape) {
    return shape->radius == 0 && (shape->kind == LARIAT_CAPSULE || shape->kind == LARIAT_POLYLINE);
}

void lr_shape_place(Shape *shape, Pose pose);

// For a loaded shape: its flag for each vertex, and working its boxes out again.
bool *lr_shape_corners(const Shape *shape);
void lr_shape_refit(Shape *shape);

Edge lr_shape_edge(const Shape *shape, uint32_t index);

// Bounds the outline. A boundary is also solid everywhere outside this.
Box lr_shape_box(const Shape *shape);

// How far the outline reaches from the pivot.
double lr_shape_reach(const Shape *shape);

// Appends at least the edges that reach into the region, in the ring's order.
void lr_shape_gather(Memory *memory, const Shape *shape, const Region *region, Edges *edges);

// How often a closed ring goes clockwise round the point.
int lr_shape_winding(const Shape *shape, Vec point);

// Whether the point is on the solid side of the ring. The radius plays no part.
bool lr_shape_encloses(const Shape *shape, Vec point);
