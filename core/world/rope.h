// A solver or a rope as an object of the world. A bare solver leaves the rope's half unused.
#pragma once

#include "simulate/slack.h"
#include "world/world.h"

typedef struct {
    Dweller dweller;
    Solver solver;
    bool reports_wraps;
    bool has_slack;

    Slack slack;
    LariatRopeSettings settings;
    LariatObject attachments[2]; // by LariatEnd; one that is no longer alive counts as none
    Vec hold;                    // where an obstacle carries the anchor, about its pivot at angle 0
    double tension;

    // During an edit.
    bool is_crushed[2], was_pinched, has_left_box;
} Rope;

// Every change of a rope's path is an edit: begin, change, then end, which undoes it if memory ran out and
// otherwise queues the events and brings the slack's length up to date.
bool lr_rope_begin(LariatWorld *world, Rope *rope);
void lr_rope_end(LariatWorld *world, Rope *rope);

// Queues the wraps and unwraps since the edit began. The first half of lr_rope_end; lr_rope_finish is the
// second.
void lr_rope_report(LariatWorld *world, Rope *rope);
void lr_rope_finish(LariatWorld *world, Rope *rope, bool failed);

// Within an edit: lr_solver_move and lr_solver_draw_in, with the slack following.
void lr_rope_move(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, double limit);
void lr_rope_draw_in(LariatWorld *world, Rope *rope, LariatEnd end, double limit);

// Within an edit: draws in whichever end gives, if the path is longer than its limit.
void lr_rope_meet_limit(LariatWorld *world, Rope *rope);

static inline bool rope_is_attached(const Rope *rope, LariatEnd end) {
    return world_type_of(rope->attachments[end]) != LARIAT_NOTHING;
}

static inline void rope_take_hold(Rope *rope, const Shape *carrier) {
    Vec offset = sub(path_end(&rope->solver.path, LARIAT_ANCHOR), carrier->pose.position);
    rope->hold = rotate(offset, from_angle(-carrier->pose.angle));
}

// Keeps the rope's box in the tree of dwellers round all of it.
void lr_rope_fit(LariatWorld *world, Rope *rope);

// Checks a definition and sets up the solver half of a new object, for lr_rope_admit.
LariatStatus lr_rope_build(LariatWorld *world, Vec at, const LariatSolverDef *def, Rope **rope);
LariatStatus lr_rope_admit(LariatWorld *world, Rope *rope, LariatObject *handle);

void lr_ropes_update(LariatWorld *world, double dt);
