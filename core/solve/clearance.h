// Whether a path still lies as it should among the solids.
#pragma once

#include "solve/workspace.h"

// Whether the path wraps a corner that this change has taken away.
bool lr_path_has_lost_corner(const Probe *probe, const Path *path, const Change *change);

// Whether a solid reaches into a node's arc. The legs answer for its two ends.
bool lr_is_arc_covered(const Probe *probe, const Path *path, const Node *node);

// Whether all of the path that meets the box is clear of solids.
bool lr_path_is_clear(const Probe *probe, const Path *path, Box within);

// The same for a path that was clear until a solid moved. With many wraps, what it has coiled on that solid
// is taken to be clear of it.
bool lr_path_is_still_clear(Workspace *work, const Probe *probe, const Path *path, const Shape *mover,
                            Box within);

// Whether a corner presses the path into another solid.
bool lr_path_is_gripped(Workspace *work, const Path *path, uint32_t viewer, double tolerance);
