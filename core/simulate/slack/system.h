// One backward-Euler step of the slack: springs along the links, against their turning and against the
// surfaces that beads press on. Masses are 1 and the unit of time is the step, so a force is the shift that
// it would give a free bead.
//
// With shifts x, predicted shifts p, and for each link its direction n, length l, rest length L and tension
// T:
//
//   link      f[i] = k (l - L) n + K[i] (x[i+1] - x[i])     K = k n n' + (viscosity + |T|/l) (I - n n')
//   contact   c[i] = -k (m.x[i] + room) m                   for each surface, of normal m
//             + F t                                         on the first, as in contacts.h
//   bead      x[i] = p[i] + f[i] - f[i-1] + c[i]
//
// A link that wraps a corner has one direction at each end, and no term across between them. A link that
// would push with more than P gives way instead: its k is P / (L - l).
//
// The rope is folded at its middle bead, and the two halves run side by side from their ends inward, in the
// lanes of one vector where there are any. That halves both the arithmetic and the chain of divisions that
// wait for each other. With an odd number of links, the second half starts with a link of no length.
#pragma once

#include "base/simd.h"
#include "simulate/slack/slack.h"

#define LANES BASELINE_LANES
#include "base/lanes.h"

typedef struct {
    Pair x, y; // rows
} Matrix;

// A bead of each half, and the link that leads inward from it.
typedef struct {
    Pair start;     // where the bead was before the step
    Pair predicted; // what is left of the shift that it would make alone
    Lane bend;      // the squared change of direction at the bead

    Pair leaving, arriving;
    Lane length, rest;
    Lane per_lever; // 1 / l, or of the shorter end leg
    Lane stiffness; // k
    Matrix follows; // the bead's shift is `shift + follows * (the next bead's)`
    Pair shift;

    Pair support;        // c at x = 0
    Block springs;       // and how that falls with x
    bool is_resting;     // in any lane; or else those two are not set
    bool is_foot[LANES]; // the link stands up from a floor; nor is this
    bool is_wrapped[LANES];
} SlackSlice;

// A bead that has contacts.
typedef struct {
    Rubbing rubbing;
    uint32_t bead;
    float friction; // as last found, in the units of Contacts
} RestingBead;

typedef struct {
    Slack *slack;
    uint32_t last, middle; // beads; the hand's is at least 2
    double dt, spacing;
    double force_unit;           // from a stored tension to this step's units
    double stiffness, viscosity; // k, and what resists turning a link
    double firmness;             // scales the joints' stiffness
    double push, foot_push;      // P, and P for a link that stands up from a floor
    Vec fall, down;              // gravity's shift, and its direction or nothing
    double heaviness;            // from 0 for a rope that is seen from above, to 1 from the side
    double carry;                // from a velocity to a shift
    double growth;               // the share of what a short link lacks that it gains
    Friction friction;

    SlackSlice *slices; // for each part, `middle` and one more for that bead
    BeadMove *moves;
    RestingBead *resting;
    uint32_t resting_count;
} SlackSystem;

typedef struct {
    SlackSlice *at;
    int lane;
} SlackLane;

static inline SlackLane slack_lane(const SlackSystem *system, int half, uint32_t depth) {
    return (SlackLane){&system->slices[depth * PARTS + half % PARTS], half % LANES};
}

// The middle bead counts as the first half's.
static inline SlackLane slack_bead_lane(const SlackSystem *system, uint32_t bead) {
    return bead <= system->middle ? slack_lane(system, 0, bead)
                                  : slack_lane(system, 1, 2 * system->middle - bead);
}

static inline SlackLane slack_link_lane(const SlackSystem *system, uint32_t link) {
    return slack_bead_lane(system, link < system->middle ? link : link + 1);
}

#define BEARING 0.3 // the cosine from straight up within which a surface is a floor

static inline bool is_on_floor(const SlackSystem *system, uint32_t bead) {
    const Contacts *contacts = &system->slack->masses.items[bead].contacts;
    return (contacts->pressing > 0 && dot(contacts->normals[0], system->down) < -BEARING) ||
           (contacts->pressing > 1 && dot(contacts->normals[1], system->down) < -BEARING);
}

// In system.c.

// Lends the system its arrays, until the workspace's bytes are next used.
bool lr_slack_system_reserve(Workspace *work, SlackSystem *system);

typedef struct {
    double length, rest, lack; // sums over the links; the last is of what the short ones lack
    double sharpest;           // the greatest bend
} SlackSurvey;

// Takes up the beads and the links as they lie, predicts the beads' shifts and plans the links' lengths.
SlackSurvey lr_slack_system_start(const SlackSystem *system);

// Takes them up again for another pass, with what is left of those shifts.
void lr_slack_system_resume(const SlackSystem *system);

// Sets each bead's move and each link's tension. Returns the longest travel.
double lr_slack_system_solve(const SlackSystem *system);

// After the beads have moved: sets their velocities and the slack's box. Returns the strand's length.
double lr_slack_system_finish(const SlackSystem *system);

// In forces.c. Both add to the predicted shifts.

// Returns the bead at the sharpest joint that may be in a small loop, or 0.
uint32_t lr_slack_resist_bending(const SlackSystem *system, const SlackSurvey *survey);

// Returns the pull on each bead.
double lr_slack_draw_out(const SlackSystem *system, const SlackSurvey *survey, double taut_length);

// In surfaces.c.

// Solves among the surfaces that the beads know of, and moves them, swept, at most `reach`. The beads of
// `next`, which may be null, are fetched meanwhile.
void lr_slack_run_pass(Workspace *work, SlackSystem *system, double reach, const Slack *next);

// After the step's last pass.
void lr_slack_keep_friction(const SlackSystem *system);
