// Most of a long path does nothing while an obstacle moves: a coil on the mover turns with it, and one on a
// post elsewhere stays put. A sweep works on a copy with those quiet stretches folded away, so an event costs
// the same however many wraps are held.
//
// The two nodes that stand either side of a fold are its hinges. Their spans, and the leg between them, mean
// nothing until the path is unfolded.
//
// The middle of a coil on the mover is left lagging until the last piece of the move, so a long turn visits
// it once.
#pragma once

#include "solve/workspace.h"

static inline bool is_hinge(const Node *node) {
    return node->reach != 0 && (node->is_folded || node[-1].is_folded);
}

// Recomputes the leg that leaves a node, and the spans at both its ends.
void lr_leg_refresh(Node *node, double tolerance);

// Fills work->folded. `others` sees every solid but the mover.
bool lr_path_fold(Workspace *work, const Probe *others, const Motion *motion, Path *path);

// Takes work->folded back into the path, once it has been swept from one time to another.
void lr_path_unfold(Workspace *work, const Probe *others, const Motion *motion, double from, double to,
                    Path *path);

// Brings the lagging nodes to the start of this piece.
void lr_path_catch_up(const Probe *others, const Motion *motion, Path *path);
