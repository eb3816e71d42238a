// What is left of a path's history once a whole level has been laid over it.
#pragma once

#include "solve/workspace.h"

// Whether the newcomer's box holds the whole path, it lays several walls across that, and it is over a
// quarter of all the walls in the box. Doors that shut together fail the first or the last.
bool lr_is_new_level(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer);

// As lr_path_outline for the whole path, without its wraps on a maze: on walls that it runs through and that
// are joined from one side of the level to the other. No way within the level goes round those. Laps are kept
// even so, since they can move out round the whole of it.
void lr_path_outline_without_maze(const Probe *probe, const Path *path, Box level, Points *points);
