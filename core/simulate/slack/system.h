// The linear system of one step of the slack: springs along the links, against their turning and against the
// surfaces that beads press on. Masses are 1 and the unit of time is the step, so a force is the shift that
// it would give a free bead.
#pragma once

#include "simulate/slack/slack.h"

// A bead's part in the step.
typedef struct {
    Vec wish;            // what is left of its free flight
    Vec shift;           // the answer
    double travel;       // the length of that
    double room[2];      // to each surface that it presses on
    double length, rest; // of the link to the next bead: now, and by the end of the step
    double bend;         // the squared change of direction from the link before
} Stride;

typedef struct Row Row;

typedef struct {
    Slack *slack;
    uint32_t last; // the hand's bead; at least 2
    double stiffness, smoothing, spacing;
    double force_unit; // from a stored tension to this step's units
    Vec gravity;       // only for the side to which the rope bows
    Stride *strides;   // one for each bead
    Row *rows;
} System;

// Lends the system room for its strides and rows, until the workspace's bytes are next used.
bool lr_system_reserve(Workspace *work, System *system);

// Takes the links as they lie now. Sets each stride's length and bend.
void lr_system_measure(const System *system);

// Sets each stride's shift and travel, and each link's tension. Returns the longest travel.
double lr_system_solve(const System *system);

// The strand's length, at less cost than measuring.
double lr_system_length(const System *system);
