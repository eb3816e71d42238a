// The places that a path winds about, and how a plan's way differs there.
#pragma once

#include "solve/detours.h"

typedef struct {
    Vec point;    // in a solid
    double turns; // that the outline goes through about it, without their sign
    int lost;     // laps, clockwise, that the way has fewer
    bool is_settled;
} Hub;

typedef Array(Hub) Hubs;

// Those that the way must not jump: the corners of older solids, near its detours, that have at least
// `wound_turns`, and the wraps that the newcomer may take over. The caller frees the list.
Hubs lr_find_hubs(const Plan *plan, double wound_turns);
