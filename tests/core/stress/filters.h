// Layers, one-way obstacles, sensors and the world's queries, for the stress run.
#pragma once

#include "lariat.h"

// Who is in which sensor, going by the events alone.
typedef struct {
    struct {
        LariatObject sensor, object;
    } items[1024];
    size_t count;
} Visits;

// Each byte picks one case; most filters and options are the default.
const LariatFilter *stress_filter(int choice);
LariatObstacleOptions stress_obstacle_options(int choice, LariatShapeKind kind);

// Changes a filter, unless the world `is_still`, or asks a question, or cuts. Prints the call if
// `is_tracing`.
LariatStatus stress_use_filters(LariatWorld *world, const int choices[3], LariatVec a, LariatVec b,
                                bool is_still, bool is_tracing);

// Whether the obstacle stops that line or body.
bool stress_stops(LariatObject obstacle, LariatObject object);

// These two return a broken promise, or null. The second holds after an update.
const char *stress_note_visit(Visits *visits, const LariatEvent *event);
const char *stress_check_visits(LariatWorld *world, const Visits *visits);

// In invariants.c. From a point to an obstacle's surface, negative inside.
double stress_gap(LariatObstacle obstacle, LariatVec point);
