// One of each thing that can rest, alone and together: bodies on a floor and in a sensor, a solver, a slack
// rope, loads on ropes and chains, grips, a bridge, and chains that hang from an obstacle and from a body.
#pragma once

#include "lariat.h"

enum {
    RESTING_THINGS = 18,  // bodies, lines and grips
    RESTING_WIDTH = 1000, // px to the right of the origin, and at most as many down
    FRAMES_TO_REST = 300,
};

// The world's gravity must be 980 down.
void add_resting_things(LariatWorld *world, LariatVec origin);
