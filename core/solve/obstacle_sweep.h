// Carrying a path through one piece of an obstacle's motion.
#pragma once

#include "solve/workspace.h"

// The path's ends follow the tracks, by LariatEnd. `others` sees every solid but the mover. False if the
// mover pinches the path against another solid; the path then stops at `time`.
bool lr_path_sweep_obstacle(Workspace *work, const Probe *others, const Motion *motion,
                            const Track *tracks[2], Path *path, double *time);

// From time `from` on, the mover passes through the path and leaves its wraps stranded where they are.
void lr_path_let_through(const Probe *others, const Motion *motion, const Track *tracks[2], double from,
                         Path *path);

// Puts the wraps of an obstacle back on the corners of this shape.
void lr_path_rejoin(const Probe *others, const Shape *shape, Path *path);
