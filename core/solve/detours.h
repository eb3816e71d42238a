// Planning a way that follows a path's outline, and goes round each solid that this runs through.
#pragma once

#include "geometry/route.h"
#include "solve/workspace.h"

// The excess of a detour, in diagonals of its cause: room for every way through that shape and round its
// neighbours, but not round the wall in which it shuts a door.
#define DETOUR_DIAGONALS 3

static inline double detour_excess(const Path *path, const Shape *shape) {
    Box box = box_grown(lr_shape_box(shape), path->radius);
    return DETOUR_DIAGONALS * distance(box.low, box.high);
}

// Where an outline runs into the solids, and out of them again.
typedef struct {
    Vec entry, exit;
} Blockage;

// False if the step to point `to` is clear. Otherwise that moves on to the next point in the open.
bool lr_find_blockage(const Probe *probe, const Path *path, const Points *outline, uint32_t *to,
                      Blockage *found);

// A point of work->outline, and the same one in work->detour.
typedef struct {
    uint32_t outline, detour;
} Reunion;

// Its way is in work->detour, and follows work->outline.
typedef struct {
    Workspace *work;
    const Path *path;
    const Probe *probe;    // sees the solids that a detour may go round
    double excess;         // as in lr_route
    bool needs_all;        // so the plan ends at the first that is not found
    const Shape *newcomer; // takes over the wraps that it covers or walls in; may be null

    bool is_new_level;      // see maze.h
    uint64_t free_stops;    // see plan_is_wasteful; 0 for no limit
    Array(uint32_t) owners; // the node of each point of the outline
    Flags is_loose;         // by node; if not empty, those that a detour may leave out
    RouteRecord record;
    Array(Reunion) reunions;
} Plan;

static inline const Node *plan_node(const Plan *plan, uint32_t point) {
    return &plan->path->nodes.items[plan->owners.items[point]];
}

// Whether its searches have been going over the same walls again and again.
static inline bool plan_is_wasteful(const Plan *plan) {
    enum { STOPS_PER_VERTEX = 4 };
    return plan->free_stops > 0 &&
           plan->record.stops > plan->free_stops + STOPS_PER_VERTEX * (uint64_t)plan->record.vertices.count;
}

// Makes the way anew. False if some detours are missing.
bool lr_add_detours(Plan *plan);

static inline void plan_free(Plan *plan) {
    Memory *memory = plan->probe->memory;
    array_free(memory, &plan->owners);
    array_free(memory, &plan->is_loose);
    route_record_free(memory, &plan->record);
    array_free(memory, &plan->reunions);
}
