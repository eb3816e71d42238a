// What the calls on a rope share with those on a solver.
#pragma once

#include "api/filter.h"
#include "world/rope.h"

// Checks a definition and sets up the solver half of a new object, for lr_rope_add and lr_draft_end.
LariatStatus lr_rope_build(LariatWorld *world, Vec at, const LariatSolverDef *def, Draft *draft,
                           Rope **result);
