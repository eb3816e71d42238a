// Checks the world's notes of what has changed against a comparison of everything; see world/rest.h.
#pragma once

#include "lariat.h"

// Brings the mirror up to date, as a snapshot does, and aborts if it then differs from the world.
void require_true_mirror(LariatWorld *world);

// Has the next update visit every object, as if none could rest.
void stir_everything(LariatWorld *world);

// How many objects an update would now visit.
size_t count_stirred(const LariatWorld *world);
