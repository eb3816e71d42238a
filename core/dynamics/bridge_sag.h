// The legs of a span are straight, but those of a heavy bridge sag on each side of a light load, and so use
// up length. The span's limit is therefore wound in by that much, and the beads are held on arcs; see
// world/chain_legs.c.
#pragma once

#include "world/rope.h"

// Sets the limit of a span without grips, or its winch, for a stretch of chain with this length and mass.
void lr_bridge_allow_for_sag(const LariatWorld *world, Rope *span, double material, double mass);
