// A few half-planes, and the point inside all of them that is nearest to a wish.
#pragma once

#include "base/vec.h"

enum { MAX_PLANES = 6 };

// Each holds the points p with dot(normal, p) >= height.
typedef struct {
    int count;
    Vec normals[MAX_PLANES];
    double heights[MAX_PLANES];
} Planes;

static inline bool planes_add(Planes *planes, Vec normal, double height) {
    if (planes->count == MAX_PLANES) return false;
    planes->normals[planes->count] = normal;
    planes->heights[planes->count++] = height;
    return true;
}

// False when they have no point in common, give or take the tolerance.
bool lr_planes_nearest(const Planes *planes, Vec wish, double tolerance, Vec *nearest);
