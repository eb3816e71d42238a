// The linear system of one step of the slack: springs along the links, against their turning and against the
// surfaces that beads press on. Masses are 1 and the unit of time is the step, so a force is the shift that
// it would give a free bead.
//
// With shifts x, predicted shifts p, and for each link its direction n, length l, rest length L and tension
// T:
//
//   link      f[i] = k (l - L) n + K[i] (x[i+1] - x[i])     K = k n n' + (smoothing + |T|/l) (I - n n')
//   contact   c[i] = -k (m.x[i] + room) m                   for each surface, of normal m
//             + F t                                         on the first, as in contacts.h
//   bead      x[i] = p[i] + f[i] - f[i-1] + c[i]
//
// A link that wraps a corner has one direction at each end, and no term across between them.
#pragma once

#include "simulate/slack/slack.h"

// A bead's part in the step.
typedef struct {
    Vec predicted;       // what is left of the shift that it would make alone
    Vec shift;           // the answer
    double travel;       // the length of that
    Rubbing rubbing;     // of the friction on it, in this pass
    double friction;     // as last found
    double slid;         // along its surface, in the passes before
    double length, rest; // of the link to the next bead: now, and by the end of the step
    double bend;         // the squared change of direction from the link before
} BeadStep;

typedef struct SlackSlice SlackSlice;

typedef struct {
    Slack *slack;
    uint32_t last; // the hand's bead; at least 2
    double stiffness, smoothing, spacing;
    double force_unit; // from a stored tension to this step's units
    Vec gravity;       // only for the side to which the rope bows
    Friction friction;
    BeadStep *steps; // one for each bead
    SlackSlice *slices;
} SlackSystem;

// Lends the system room for its steps and slices, until the workspace's bytes are next used.
bool lr_slack_system_reserve(Workspace *work, SlackSystem *system);

// Takes the links as they lie now. Sets each step's length and bend.
void lr_slack_system_measure(const SlackSystem *system);

// Sets each step's shift and travel, and each link's tension. Returns the longest travel.
double lr_slack_system_solve(const SlackSystem *system);

// The strand's length, at less cost than measuring.
double lr_slack_system_length(const SlackSystem *system);
