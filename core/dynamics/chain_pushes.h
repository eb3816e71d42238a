// What a chain's beads do to the solid bodies that they meet, where no span does it for them (see
// world/chain_spans.h).
#pragma once

#include "world/world.h"

// Before the bodies move.
void lr_chains_push_bodies(LariatWorld *world, double dt);
