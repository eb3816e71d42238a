// A winch's drum, which turns a rope's limit.
#pragma once

#include "world/rope.h"

// Radians a second. A load that a winch whirls faster than this is slowed, or it would never reach the
// anchor.
#define MAX_WHIRL 60.0

// The limit that the winch would reach from this one in this time.
static inline double lr_winch_limit(const LariatRopeSettings *settings, double limit, double time) {
    if (settings->reel_speed == 0) return limit;
    double longest = min_of(settings->reel_max, LARIAT_MAX_COORDINATE);
    return clamp(limit + settings->reel_speed * time, min_of(settings->reel_min, limit),
                 max_of(longest, limit));
}

// The limit that it does reach. One that is stalled winds in only what the path has given up.
double lr_winch_wind(const Rope *rope, double limit, double wanted, double length, bool is_elastic,
                     bool is_stalled);

// A winch on a rope with no limit starts from the deployed length.
static inline double winch_start(const Rope *rope) {
    return rope->settings.reel_speed != 0 && rope->solver.max_length == INFINITY ? rope->slack.deployed
                                                                                 : rope->solver.max_length;
}

// Within an edit: gives the rope a limit that its winch has wound to.
void lr_winch_set_limit(Rope *rope, double limit);

// Ends a rope's update: the winch and the tension of one that has no body to move, and the tension of one
// that is overloaded.
void lr_rope_end_update(LariatWorld *world, Rope *rope, double dt);
