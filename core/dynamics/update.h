// An update, and its stages.
#pragma once

#include "world/world.h"

// Seconds. Bodies save a shorter update up for the next: over so little time, a speed is mostly rounding.
#define SHORTEST_UPDATE 1e-5

// Seconds. Beads sit out a shorter update: nothing would move, and speeds would overflow.
#define SHORTEST_BEAD_UPDATE 1e-9

LariatStatus lr_world_update(LariatWorld *world, double dt);

// Leaves everything where the game has moved it since the last update, as if it had always been there.
void lr_discard_motion(LariatWorld *world);

void lr_bodies_update(LariatWorld *world, double dt);

// Returns whether any rope is past its break tension.
bool lr_ropes_update(LariatWorld *world, double dt);

void lr_chains_update(LariatWorld *world, double dt);

IsIdle lr_is_idle;
