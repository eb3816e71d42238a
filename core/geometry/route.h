// A short way between two free points, for a rope that has no history to follow.
#pragma once

#include "geometry/solids.h"

// Appends the waypoints after `from`, ending with `to`. The way may wind for any length, but strays from
// the straight line by less than `excess`. False, with nothing appended, if there is none.
bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, Points *waypoints);

// The same for a way that keeps to the line from `start` to `to`, and has every solid on the side that the
// line does. `from` is near that line.
bool lr_route_along(const Probe *probe, Vec start, Vec from, Vec to, double radius, Points *waypoints);
