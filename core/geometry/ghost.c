#include "geometry/ghost.h"

static Vec vertex_of(const Ghost *ghost, const Shape *shape, uint32_t index, Vec heading) {
    return shape_point_at(shape, index, ghost->pose.position, mul(heading, ghost->scale));
}

static TileFrame frame_of(const Ghost *ghost, const Shape *map, Vec heading) {
    return (TileFrame){vertex_of(ghost, map, 0, heading), mul(heading, ghost->scale)};
}

void lr_ghost_place(const Ghost *ghost, Shape *copy) {
    lr_shape_place(copy, ghost->pose);
    Vec heading = from_angle(ghost->pose.angle);
    for (uint32_t i = 0; i < copy->count; i++) copy->points[i] = vertex_of(ghost, copy, i, heading);
    if (copy->kind == LARIAT_TILES) shape_tiles(copy)->frame = frame_of(ghost, copy, heading);
}

bool lr_ghost_encloses(const Ghost *ghost, const Shape *shape, Vec point) {
    Vec turn = mul(from_angle(shape->pose.angle - ghost->pose.angle), 1 / ghost->scale);
    return lr_shape_encloses(shape,
                             add(shape->pose.position, rotate(sub(point, ghost->pose.position), turn)));
}

void lr_ghost_gather(Memory *memory, const Ghost *ghost, const Shape *shape, const Region *region,
                     Edges *edges) {
    Vec heading = from_angle(ghost->pose.angle);
    if (shape->kind == LARIAT_TILES) {
        lr_tiles_gather(memory, shape_tiles(shape), frame_of(ghost, shape, heading), lr_shape_edge(shape, 0),
                        region, edges);
        return;
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        Edge edge = lr_shape_edge(shape, i);
        edge.from = vertex_of(ghost, shape, i, heading);
        edge.to = vertex_of(ghost, shape, shape_after(shape, i), heading);
        if (region_meets_box(region, edge_box(&edge))) (void)array_push(memory, edges, edge);
    }
}
