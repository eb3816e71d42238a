// What is left of a path's history once a whole level has been laid over it.
#pragma once

#include "solve/workspace.h"

// Whether the newcomer lays more walls across the path than a door or two would.
bool lr_is_new_level(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer);

// As lr_path_outline for the whole path, less its wraps on a maze: on the large walls within the box that it
// runs through. A way round those has to pass them as it can. Laps are kept, wherever they are.
void lr_path_outline_less_maze(const Probe *probe, const Path *path, Box within, Points *points);
