// A grid of discs, and ropes of 64 beads that each wind round their own and back, brushing its neighbours.
#pragma once

#include "lariat.h"

enum {
    CROWD_MAX_ROPES = 1000,
    CROWD_BEADS = 64,
    CROWD_PERIOD = 240
}; // the hands repeat after that many frames

typedef struct {
    LariatWorld *world;
    LariatRope ropes[CROWD_MAX_ROPES];
    int first, count; // the ropes belong to these discs
    int frame;
} Crowd;

LariatVec crowd_disc_center(int disc);
LariatObstacle crowd_add_disc(LariatWorld *world, LariatVec center);

Crowd *crowd_create(const LariatWorldDef *def, int discs, int first, int count);
void crowd_destroy(Crowd *crowd);

// Each frame moves every hand and updates the world.
void crowd_play(Crowd *crowd, int frames);

// Of one rope's beads, bit for bit.
uint64_t crowd_digest(const Crowd *crowd, int disc);

// Ends the program unless a call succeeded.
void must(LariatStatus status);
