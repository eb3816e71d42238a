// A path that moving solids have closed on. It stays among their ghosts, and each ghost follows its solid as
// far as the path lets it. So the path is the same when they part, whatever its ends have done.
#pragma once

#include "solve/solver.h"

// Carries the path through one piece of motion, with its ends on work->tracks.
void lr_solver_sweep_obstacle(Workspace *work, Solver *solver, const Motion *motion);

// Call once the solids have changed. A ghost that reaches its solid goes.
void lr_ghosts_catch_up(Workspace *work, Solver *solver, const Change *change);

// Drops the ghosts that cover a point to which an end is about to be moved, and the path laid anew.
void lr_ghosts_make_room(Workspace *work, Solver *solver, Vec point);

// A solid that lies against another, like a shut door, so that any way round both would jump sides: one that
// has a ghost, or else `mover`, which may be null. Null if there is none.
const Shape *lr_solver_clamp(Workspace *work, const Solver *solver, const Shape *mover);

// False once an end has walked through a ghost, after which the path's sides mean nothing there.
bool lr_solver_fits_ghosts(Workspace *work, const Solver *solver);
