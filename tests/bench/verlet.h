// The other peer: a Verlet chain of 64 links, pinned at the origin and released level, tuned by hand.
#pragma once

#include "lariat.h"

enum { VERLET_LINKS = 64 };

typedef struct Verlet Verlet;

Verlet *verlet_create(double length, double bead_mass, double end_mass);
void verlet_destroy(Verlet *chain);

// Relaxes the links once in each substep.
void verlet_step(Verlet *chain, double gravity, double dt, int substeps);
LariatVec verlet_bead(const Verlet *chain, size_t bead);
