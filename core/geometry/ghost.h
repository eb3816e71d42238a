// A solid that closes on a rope passes through it, and leaves a ghost: itself as it stood when it first
// pinched. The rope sees the ghost instead, so it always lies in a world that has room for it.
#pragma once

#include "geometry/shape.h"

typedef struct {
    uint32_t obstacle;
    uint64_t birth; // of the shape, which may be replaced meanwhile
    Pose pose;
    double scale; // about the pivot; see lr_motion_ghost
    Vec landmark; // a vertex of the real solid, by which to find it
    double reach; // of its outline from its pivot
} Ghost;

typedef Array(Ghost) Ghosts;

static inline Box ghost_box(const Ghost *ghost) {
    return box_grown((Box){ghost->pose.position, ghost->pose.position}, ghost->reach);
}

// Its index, or -1. `ghosts` may be null.
static inline int ghost_index(const Ghosts *ghosts, const Shape *shape) {
    for (uint32_t i = 0; ghosts && i < ghosts->count; i++) {
        if (ghosts->items[i].birth == shape->birth) return (int)i;
    }
    return -1;
}

// Takes a copy of the real shape to where its ghost stands.
void lr_ghost_place(const Ghost *ghost, Shape *copy);

// As lr_shape_encloses, given the real shape.
bool lr_ghost_encloses(const Ghost *ghost, const Shape *shape, Vec point);

// As lr_shape_gather, given the real shape.
void lr_ghost_gather(Memory *memory, const Ghost *ghost, const Shape *shape, const Region *region,
                     Edges *edges);
