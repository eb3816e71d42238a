// Carrying a path through one piece of an obstacle's motion.
#pragma once

#include "solve/workspace.h"

// The path's ends follow the tracks, by LariatEnd. `others` sees every solid but the mover.
void lr_path_ride(Workspace *work, const Probe *others, const Motion *motion, const Track *tracks[2],
                  Path *path);
