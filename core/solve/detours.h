// Planning a way that follows a path's outline, and goes round each solid that this runs through.
#pragma once

#include "geometry/route.h"
#include "solve/workspace.h"

// Where an outline runs into the solids, and out of them again.
typedef struct {
    Vec entry, exit;
} Blockage;

// False if the step to point `to` is clear. Otherwise that moves on to the next point in the open.
bool lr_find_blockage(const Probe *probe, const Path *path, const Points *outline, uint32_t *to,
                      Blockage *found);

typedef struct {
    const Probe *probe;    // sees the solids that a detour may go round
    double excess;         // as in lr_route
    bool needs_all;        // so the plan ends at the first that is not found
    const Shape *newcomer; // takes over the bends that it covers or walls in; may be null

    // Set by lr_plan_detours.
    const Vec *bends;  // with a newcomer, the outline as it was before any moved
    bool is_new_level; // see maze.h
    RouteRecord *record;
} Leeway;

// Copies work->outline to work->detour, with the detours. False if some are missing.
bool lr_add_detours(Workspace *work, const Probe *probe, const Path *path, Leeway leeway);

// The same for the path's own outline, led on to these ends.
bool lr_plan_detours(Workspace *work, const Probe *probe, const Path *path, Vec anchor, Vec hand,
                     Leeway leeway);
