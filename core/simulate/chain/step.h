// The two ways to advance a chain, between which step.c chooses.
#pragma once

#include "base/simd.h"
#include "simulate/chain/chain.h"

// Where a free step would leave one chain. Each half's `x` is that of the middle bead, and the beads further
// out lie a `stride` before each other. A bead's y is `lanes` further than its x.
typedef struct {
    const double *x[2];
    size_t stride, lanes, middle;
    Box box;               // round the beads, before and after
    double squared_speeds; // the sum of the beads' squared speeds
} FreeResult;

// Whether the chain can go there without coming near a solid. If so, all but its beads' points and particles
// are brought up to date.
bool lr_chain_accept_free_step(Workspace *work, Chain *chain, const FreeResult *result, double dt);

typedef enum { BLOCKED, TOO_LONG, ACCEPTED } Verdict;

// Advances a chain for each two lanes as if there were no solids, and keeps the result of each that it
// accepts. The verdicts start as BLOCKED.
typedef void FreeStep(Workspace *work, const Group *group, const Group *next, const Schedule *schedule,
                      Verdict verdicts[]);
FreeStep lr_chain_free_step, lr_chain_pair_free_step;

// Advances one chain among the solids. Returns the sum of its beads' squared speeds.
double lr_chain_contact_step(Workspace *work, Chain *chain, Vec gravity, double dt);

// Takes the pins to their targets and the links to their lengths, and leaves the velocities alone.
void lr_chain_settle(Workspace *work, Chain *chain);
