// Giving back the laps that short detours have undone.
#pragma once

#include "solve/detours.h"

// A solid keeps its laps if the path goes through more than this many turns about one of its corners, which
// is a bend of a right angle. Where solids are now joined, the one with the most turns decides for them all.
#define WOUND_TURNS 0.75

// Adds laps to work->detour, until it winds about each such solid as the outline did. False if a whole lap is
// left without a way round, or none within `reach`.
bool lr_restore_laps(Plan *plan, double reach);
