// The few edges that lie in a box round a bead. The lists are scratch, and no result depends on them.
#pragma once

#include "simulate/strand/strand.h"

enum { FEW_EDGES = 6 }; // a cache with no more is quicker to go through than to pick from

// Between these two the solids must stay as they are, and only one strand may move.
static inline void shortlists_begin(Workspace *work) {
    work->shortlist_stamp++;
    work->shortlisted.count = 0;
    work->has_shortlists = true;
}

static inline void shortlists_end(Workspace *work) {
    work->has_shortlists = false;
}

// A lower bound on the distance from a box to an edge's surface.
static inline double edge_box_gap(const Edge *edge, Box box) {
    Box own = box_of(edge->from, edge->to);
    return max_of(max_of(own.low.x - box.high.x, box.low.x - own.high.x),
                  max_of(own.low.y - box.high.y, box.low.y - own.high.y)) -
           edge->radius;
}

static inline bool shortlist_holds(const Workspace *work, const Shortlist *list, Box box) {
    return list->stamp == work->shortlist_stamp && box_holds(list->box, box);
}

const Shortlist *lr_shortlist_renew(Workspace *work, Strand *strand, uint32_t bead, Box box);

// At least the edges that meet the box, until the next call. None when memory runs out.
static inline Edges shortlist_edges(Workspace *work, Strand *strand, uint32_t bead, Box box) {
    const Shortlist *list =
        bead < work->shortlists.count && shortlist_holds(work, &work->shortlists.items[bead], box)
            ? &work->shortlists.items[bead]
            : lr_shortlist_renew(work, strand, bead, box);
    return list && list->count ? (Edges){work->shortlisted.items + list->first, list->count, list->count}
                               : (Edges){0};
}
