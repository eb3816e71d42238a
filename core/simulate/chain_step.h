// The two ways to advance a chain, between which chain_step.c chooses.
#pragma once

#include "simulate/chain.h"

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__))
#define HAS_TWO_LANES
// GCC for Windows does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define HAS_FOUR_LANES
#endif
#endif

// Where a flight would leave one chain. Bead i has its x at `points[i * stride]`, and its y `lanes` further.
typedef struct {
    const double *points;
    size_t stride, lanes;
    Box box;       // round the beads, before and after
    double bustle; // the sum of the beads' squared speeds
} Landing;

// Whether the chain can go there without coming near a solid. If so, all but its beads' points and particles
// are brought up to date.
bool lr_chain_may_land(Workspace *work, Chain *chain, const Landing *landing, double dt);

// Advances chains as if there were no solids, and keeps the result of each that may land. Returns those as
// bits.
typedef unsigned Flight(Workspace *work, const Group *group, const Group *next, const Schedule *schedule);
Flight lr_chains_fly_1, lr_chains_fly_2, lr_chains_fly_4;

// Advances one chain among the solids. Returns its bustle.
double lr_chain_crawl(Workspace *work, Chain *chain, Vec gravity, double dt);

// Takes the pins to their targets and the links to their lengths, and leaves the velocities alone.
void lr_chain_settle(Workspace *work, Chain *chain);
