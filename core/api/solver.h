// What the calls on a rope share with those on a solver.
#pragma once

#include "world/rope.h"

// Checks a definition and sets up the solver half of a new object, for lr_rope_add.
LariatStatus lr_rope_build(LariatWorld *world, Vec at, const LariatSolverDef *def, Rope **result);
