// Scratch storage that is kept between calls, so that a steady frame allocates nothing. One for each thread.
#pragma once

#include "geometry/motion.h"
#include "solve/path.h"

typedef Array(bool) Flags;

// A probe's cache must not be shared with a probe that sees other solids.
enum { PLAIN_CACHE, MOVER_CACHE, OTHERS_CACHE, WALLS_CACHE, GHOST_CACHE, SHORTLIST_CACHE, CACHE_COUNT };

typedef struct {
    Memory memory;
    const Solids *solids;
    Sight sight, landing_sight; // the second also shows a body the tops of one-way shapes
    double (*friction_scale)(const void *context, uint32_t obstacle); // takes the sight's context
    const void *next_job; // the object that this thread will update next, or null
    Nearby nearby[CACHE_COUNT];
    Points trail;    // the pieces of an end's last move
    Track tracks[2]; // the ways of a path's ends through a piece of motion

    // Each of the rest has one user.
    Points outline, detour; // solve/outline.c, and a Plan
    Path trial;             // solve/reroute.c and solve/obstacle_sweep.c
    Edges corners, leg_corners;
    Path folded; // solve/fold.c
    Array(Fold) folds;
    Path link, guide;      // simulate/strand*.c
    Track spare_tracks[2]; // and solve/ghosts.c
    Path merged;           // simulate/respace.c
    Points points;
    SeamTable seams; // simulate/strand/strand.c

    Array(unsigned char) bytes;
} Workspace;

// Sees all that stops the object in the slot `viewer`, through that object's own cache.
static inline Probe own_probe(Workspace *work, Nearby *nearby, uint32_t viewer, double tolerance) {
    return (Probe){.memory = &work->memory,
                   .solids = work->solids,
                   .sight = &work->sight,
                   .viewer = viewer,
                   .nearby = nearby,
                   .tolerance = tolerance};
}

// The same through one of the workspace's caches, emptied.
static inline Probe workspace_probe(Workspace *work, int cache, uint32_t viewer, double tolerance) {
    nearby_forget(&work->nearby[cache]);
    return own_probe(work, &work->nearby[cache], viewer, tolerance);
}

static inline bool workspace_sees(const Workspace *work, uint32_t viewer, const Shape *shape) {
    return work->sight.sees(work->sight.context, viewer, shape);
}

static inline double workspace_friction_scale(const Workspace *work, uint32_t obstacle) {
    return work->friction_scale(work->sight.context, obstacle);
}

// Uninitialised storage that lasts until the next call of this, or null.
static inline void *workspace_bytes(Workspace *work, size_t size) {
    return array_reserve(&work->memory, &work->bytes, size + 1) ? work->bytes.items : NULL;
}

// The same, starting on a cache line.
static inline void *workspace_aligned(Workspace *work, size_t size) {
    enum { LINE = 64 };
    unsigned char *bytes = workspace_bytes(work, size + LINE);
    return bytes ? bytes + (LINE - (uintptr_t)bytes % LINE) : NULL;
}

void lr_workspace_free(Workspace *work);
