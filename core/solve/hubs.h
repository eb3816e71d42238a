// The places that a path winds about, and how a plan's way differs there.
#pragma once

#include "geometry/winding.h"
#include "solve/detours.h"

typedef struct {
    Vec point;    // in a solid
    double turns; // that the outline goes through about it, without their sign
    int lost;     // laps, clockwise, that the way has fewer
    bool is_settled;
} Hub;

typedef struct {
    const Plan *plan;
    double wound_turns;
    WindingTree outline;
    Array(Hub) hubs;
    Tree hub_tree, detour_tree; // of each Hub, and the Reunion before each detour; empty if no laps are lost
} Survey;

// Finds the hubs that the way must not jump: the corners of older solids, near its detours, that have at
// least `wound_turns`, and the wraps that the newcomer takes over.
Survey lr_survey_hubs(const Plan *plan, double wound_turns);

// Settles every hub on the same side of a ring as this one. Laps round the ring go round all that it holds,
// so this is false if that includes a wound solid with more turns. Of equals, the first to ask decides.
bool lr_survey_settle(Survey *survey, const Hub *hub, const Points *ring);

static inline void survey_free(Memory *memory, Survey *survey) {
    winding_tree_free(memory, &survey->outline);
    array_free(memory, &survey->hubs);
    array_free(memory, &survey->hub_tree.nodes);
    array_free(memory, &survey->detour_tree.nodes);
}
