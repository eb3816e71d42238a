// Taking a path round solids that it runs through, by detours in its outline.
#pragma once

#include "solve/detours.h"

// Moves the ends to these free points, and takes the path round every solid that it runs through by a short
// way. Wraps that `newcomer`, which may be null, has buried or walled in move out onto it, so that laps
// survive a resize. False if some solid has no way round it within lr_route's `excess`; the path then still
// runs through that one.
bool lr_path_detour(Workspace *work, const Probe *probe, Path *path, const Shape *newcomer, Vec anchor,
                    Vec hand, double excess);

// Takes a path of one leg round the solids by a short way. False if there is none.
bool lr_path_route(Workspace *work, const Probe *probe, Path *path);

// Takes the path round every solid that it runs through, however far that is, and keeps the rest of it. False
// if there is no way between its ends; the path is then spoilt.
bool lr_path_untangle(Workspace *work, const Probe *probe, Path *path);

// Takes the path out of the solids by detours that are short beside this one. With `keeps_side` they go round
// it alone, on the side on which it is wrapped. False, with the path unchanged, if there are none.
bool lr_path_shed(Workspace *work, const Probe *probe, Path *path, const Shape *shape, bool keeps_side);

// The same by detours of a hair's breadth, for a pinched path that has been left on the very point of a
// corner, or on the free side of a ghost that stands just short of its solid.
bool lr_path_nudge(Workspace *work, const Probe *probe, Path *path);
