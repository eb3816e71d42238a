// An update, and its stages.
#pragma once

#include "world/world.h"

LariatStatus lr_world_update(LariatWorld *world, double dt);

// Leaves everything where the game has moved it since the last update, as if it had always been there.
void lr_discard_motion(State *state);

void lr_bodies_update(LariatWorld *world, double dt);

// Returns whether any rope is past its break tension.
bool lr_ropes_update(LariatWorld *world, double dt);

void lr_chains_update(LariatWorld *world, double dt);
