// A short way between two free points, for a rope that has no history to follow.
#pragma once

#include "geometry/solids.h"

// Appends the waypoints after `from`, ending with `to`. False, with nothing appended, if there is no way, or
// the one found is longer than the straight line by more than `excess`.
bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, Points *waypoints);
