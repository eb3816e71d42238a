// What is left of a path's history once a whole level has been laid over it.
#pragma once

#include "solve/workspace.h"

// Whether the newcomer lays several walls across the path, and is over a third of all the walls in its box.
// Doors that shut together are not.
bool lr_is_new_level(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer);

// Whether the path runs through more walls, old or new, than doors would explain.
bool lr_path_is_riddled(const Probe *probe, const Path *path);

// How often the path comes round to a corner again.
double lr_path_laps(Memory *memory, const Path *path);

// As lr_path_outline for the whole path, less its wraps on a maze: on the large walls within the box that it
// runs through. A way round those has to pass them as it can.
void lr_path_outline_less_maze(const Probe *probe, const Path *path, Box within, bool keeps_laps,
                               Points *points);
