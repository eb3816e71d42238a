// The two ways to advance a chain, between which chain_step.c chooses.
#pragma once

#include "simulate/chain/chain.h"

// Without the vector types of GCC and Clang, every chain crawls.
#ifdef __GNUC__
#define HAS_TWO_LANES
// GCC for Windows does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define HAS_FOUR_LANES
#endif
#endif

// Where a flight would leave one chain. `x` is that of the middle bead, and the others lie a `stride` before
// each other, those beyond the middle one double on. A bead's y is `lanes` further than its x.
typedef struct {
    const double *x;
    size_t stride, lanes, middle;
    Box box;       // round the beads, before and after
    double bustle; // the sum of the beads' squared speeds
} Landing;

// Whether the chain can go there without coming near a solid. If so, all but its beads' points and particles
// are brought up to date.
bool lr_chain_may_land(Workspace *work, Chain *chain, const Landing *landing, double dt);

// Advances a chain for each two lanes as if there were no solids, and keeps the result of each that may land.
// Returns those as bits.
typedef unsigned Flight(Workspace *work, const Group *group, const Group *next, const Schedule *schedule);
Flight lr_chains_fly_2, lr_chains_fly_4;

// Advances one chain among the solids. Returns its bustle.
double lr_chain_crawl(Workspace *work, Chain *chain, Vec gravity, double dt);

// Takes the pins to their targets and the links to their lengths, and leaves the velocities alone.
void lr_chain_settle(Workspace *work, Chain *chain);
