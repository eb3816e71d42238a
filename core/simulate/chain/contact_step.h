// A chain among solids, in vector lanes. It is folded at its middle link, and its halves run side by side
// from their ends inward. A chain with an odd number of beads gets one more, pinned and on a cut link.
#pragma once

#include "base/simd.h"

#define LANES BASELINE_LANES
#include "simulate/chain/slice.h"

typedef struct {
    Slice slice;
    Pair place; // where the bead is in the strand: the last guess that was swept
    Pair base;  // its next guess is `base + yield * pull`
    Block yield;
    Pair pull;   // of both its links
    Lane excess; // of the link's length, at the start of the update
    Lane full_rest;

    // A link that wraps a corner turns its force by `turn`. It is taken as linear about the places: its
    // vector is `(next guess) / turn - guess + offset`, and only the part along `leaving` counts.
    Pair turn, offset, leaving;
    Lane straightness; // 1 or 0
    bool is_wrapped;   // in any lane
} ContactSlice;

typedef struct {
    double xx, xy, yy;
} Symmetric;

// A bead that is close to a surface, or has a link that wraps.
typedef struct {
    uint32_t bead;
    Symmetric inertia; // its mass, and how its wrapped links resist being turned
    Rubbing rubbing;
    double friction; // as last found, in the units of Contacts
} NearBead;

typedef struct {
    Workspace *work;
    Chain *chain;
    ContactSlice *slices; // for each part, `depth` and one more for the other half's innermost bead
    NearBead *near;
    BeadMove *moves;
    double *marks; // room for a number for each bead
    uint32_t depth, last, near_count;
    double spacing;
    double compliance; // the chain's, or more while it is forced; see lr_contact_relent
    double load;       // the links' summed tension
    int spare_passes;  // what is left of the update's iterations
    bool has_wraps;    // in any link
    bool has_laid;     // a forced span, in this step
    Friction friction;
    Bdf2 bdf2;
    History past;
} ContactStep;

// One bead's lane.
typedef struct {
    ContactSlice *at;
    int lane;
} BeadLane;

static inline BeadLane lane_at(const ContactStep *step, int half, uint32_t depth) {
    return (BeadLane){&step->slices[half % PARTS * ((size_t)step->depth + 1) + depth], half % LANES};
}

static inline BeadLane lane_of_bead(const ContactStep *step, uint32_t bead) {
    return bead < step->depth ? lane_at(step, 0, bead) : lane_at(step, 1, 2 * step->depth - 1 - bead);
}

// The middle link is in both halves; this gives the first.
static inline BeadLane lane_of_link(const ContactStep *step, uint32_t link) {
    return lane_of_bead(step, link < step->depth ? link : link + 1);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name
#define FOR_EACH_SLICE(step, each)                                                                           \
    for (int part = 0; part < PARTS; part++)                                                                 \
        for (ContactSlice *each = lane_at(step, part, 0).at, *end = each + (step)->depth; each < end; each++)
// NOLINTEND(bugprone-macro-parentheses)

// Of a value that each part has, the sum over both halves.
static inline double sum_of_halves(Lane values[PARTS]) {
    return lane_items(&values[0])[0] + lane_items(&values[PARTS - 1])[LANES - 1];
}

// Whether the link has a bead that is not fixed.
LANE_FUNCTION Mask is_movable(const ContactSlice *at) {
    return at->slice.inverse_mass + at[1].slice.inverse_mass > 0;
}

// Shows each half the inverse mass of the other's innermost bead.
static inline void contact_share_masses(const ContactStep *step) {
    for (int half = 0; half < 2; half++)
        ITEM(lane_at(step, half, step->depth), slice.inverse_mass) =
            ITEM(lane_at(step, 1 - half, step->depth - 1), slice.inverse_mass);
}

// In forced.c.

// Whether the tensions say so.
bool lr_contact_is_forced(const ContactStep *step);

// Lays and fixes each span that is too short. False if there is none.
bool lr_contact_lay_forced(ContactStep *step);
void lr_contact_free_laid(ContactStep *step);

// Softens a chain that is being forced, or hardens it again.
void lr_contact_relent(ContactStep *step);

// Lets every bead yield as a free one does, after their predicted places or their masses have changed.
static inline void contact_free_beads(const ContactStep *step) {
    FOR_EACH_SLICE(step, at) {
        at->base = at->slice.predicted;
        at->yield = (Block){at->slice.inverse_mass, lane_of(0), at->slice.inverse_mass};
    }
}

// In contact_beads.c.

// Lists the near beads and takes up the wrapped links, after beads have moved in the strand.
void lr_contact_survey(ContactStep *step);

// Sets the near beads' base and yield.
void lr_contact_weigh(const ContactStep *step);

// Corrects which surfaces push and which beads stick, after a solve. Returns by how far that would move
// beads.
double lr_contact_judge(const ContactStep *step);

// Sweeps each bead that is not pinned this share of the way to its guess, which becomes where it has got to.
// Returns by how far the solids have kept them short of that, in all.
double lr_contact_sweep(ContactStep *step, double share);

// In contact_solve.c.

// Sets each link's length and direction from the guesses.
void lr_contact_measure(const ContactStep *step);

// Moves the beads until the links have their lengths. False if the numbers have broken down.
bool lr_contact_solve(ContactStep *step, double mean_error);
