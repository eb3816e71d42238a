// The few edges that lie in a box round a bead. No result depends on whether they or the whole cache are
// used.
#pragma once

#include "simulate/strand/strand.h"

enum { FEW_EDGES = 6 }; // a cache with no more is quicker to go through than to pick from

// A lower bound on the distance from a box to an edge's surface.
static inline double edge_box_gap(const Edge *edge, Box box) {
    return boxes_gap(box_of(edge->from, edge->to), box) - edge->radius;
}

// At least the cache's edges that meet the box, in its order, and until the next call. They are those of the
// workspace's SHORTLIST_CACHE. None when memory runs out.
const Edges *lr_shortlist(Workspace *work, BeadCache *cache, Box box);
