// What is left of a path's history once a whole level has been laid over it.
#pragma once

#include "solve/path.h"

// Whether the path runs through more walls than a few doors would explain.
bool lr_path_meets_many_walls(const Probe *probe, const Path *path);

// How often the path comes round to a corner again.
double lr_path_laps(Memory *memory, const Path *path);

// As lr_path_outline for the whole path, less its wraps on a maze: on the large walls within the box that it
// runs through. A way round those has to pass them as it can.
void lr_path_outline_less_maze(const Probe *probe, const Path *path, Box within, bool keeps_laps,
                               Points *points);
