// Taking an end to a target in its sight, past each solid on the side on which the line of sight passes it.
#pragma once

#include "solve/solver.h"

typedef struct {
    bool is_blocked;  // by a gap on its ray that is narrower than the rope
    bool starts_anew; // with both ends at `start`
    Vec start;
} Shot;

// Lists the waypoints. There are none if the end can go straight there, or has no such way.
//
// A rope that was just made on a surface, as at a ray's hit, keeps to that ray or is blocked. It did not know
// the ray then, so in a pocket it may have to start anew, if `may_move` allows.
Shot lr_solver_plan_shot(Workspace *work, Solver *solver, LariatEnd end, Vec target, bool may_move,
                         Points *waypoints);
