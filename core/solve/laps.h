// Giving back the laps that short detours have undone.
#pragma once

#include "solve/detours.h"

// Turns about a corner. A rope that comes from afar has a half if it is straight, and a quarter more if it
// bends there by a right angle.
#define BENT_TURNS 0.75
#define WHOLE_TURN (1 - 1e-9)

// Adds laps to the plan's way, until it winds about each hub as the outline does; see hubs.h. Where solids
// are joined, the hub with the most turns decides for them all. False if a whole lap has no way round within
// `reach`.
bool lr_restore_laps(Plan *plan, double wound_turns, double reach);
