// The way right round the solids that hold a point, or wall it in.
#pragma once

#include "geometry/route.h"

// Fills `ring` with the closed outline of the wall that parts `hidden` from the free point `from`. True if it
// is `hidden` that this goes round, and then it winds once, clockwise. Otherwise it goes round `from`: the
// solids reach further than `reach` beyond the two points, or shut `from` in. The ring is left empty if
// rounding hides the wall.
bool lr_circuit(const Probe *probe, Vec from, Vec hidden, double radius, double reach, RouteRecord *record,
                Points *ring);
