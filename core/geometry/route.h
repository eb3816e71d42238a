// A short way between two free points, for a rope that has no history to follow.
#pragma once

#include "geometry/solids.h"

// Appends the waypoints after `from`, ending with `to`. False, with nothing appended, when a search of
// bounded size finds no way that is longer than the straight line by less than `excess`.
bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, Points *waypoints);
