// What is left of a path's history once a whole level has been laid over it.
#pragma once

#include "solve/workspace.h"

// Whether the newcomer's box about holds the whole path, it lays several walls across that, and it is over a
// quarter of all the walls in the box. Doors that shut together fail the first or the last.
bool lr_is_new_level(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer);

// A flag for each node: false if it is a wrap on a solid that the path does not run through, nor any that is
// joined to that within the level. The caller frees the list.
Flags lr_find_loose(const Probe *probe, const Path *path, Box level);
