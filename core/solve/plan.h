// A path's way among solids that have changed: its own outline, with detours, and with the laps that it had.
#pragma once

#include "solve/detours.h"

// Leaves the way in work->detour, led on to these ends. False if it still runs through a solid. A plan that
// needs all its detours takes each the short way, whatever that does to the laps.
bool lr_plan_way(Plan plan, Vec anchor, Vec hand);
