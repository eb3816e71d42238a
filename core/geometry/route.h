// A short way between two free points, for a rope that has no history to follow.
#pragma once

#include "base/hash_set.h"
#include "geometry/solids.h"

// What the searches along one rope share. All zeros is fresh.
typedef struct {
    uint64_t stops;    // that they have taken
    HashSet vertices;  // of the walls that they have walked
    HashSet walled_in; // stretches of wall that cannot be reached; to be emptied if a search starts elsewhere
} RouteRecord;

static inline void route_record_vertex(Memory *memory, RouteRecord *record, Vec vertex) {
    Vec rounded = {(float)vertex.x, (float)vertex.y}; // so that all ways there count as one
    lr_hash_set_add(memory, &record->vertices, hash_point(0, rounded));
}

static inline void route_record_free(Memory *memory, RouteRecord *record) {
    lr_hash_set_free(memory, &record->vertices);
    lr_hash_set_free(memory, &record->walled_in);
}

// Appends the waypoints after `from`, ending with `to`. The way may wind for any length, but strays from
// the straight line by less than `excess`. False, with nothing appended, if there is none. `record` may be
// null.
bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, RouteRecord *record,
              Points *waypoints);

// The same for a way that keeps to the line from `start` to `to`, and has every solid on the side that the
// line does. `from` is near that line.
bool lr_route_along(const Probe *probe, Vec start, Vec from, Vec to, double radius, Points *waypoints);
