// What a solver does when the solids change round it.
#pragma once

#include "solve/solver.h"

// Pushes a disc through one piece of motion. One that is or gets crushed stays where it is, and sets
// `is_crushed`.
void lr_push_disc(Workspace *work, const Motion *motion, uint32_t viewer, double tolerance, Vec point,
                  double radius, Track *track, bool *is_crushed);

// Moves a disc that `intruder` has buried to the nearest free point, if possible without passing another
// solid.
bool lr_free_disc(Workspace *work, uint32_t viewer, double tolerance, const Shape *intruder, double radius,
                  Vec *point);

// After a change that can matter only within the box: frees each end that is not held, and takes the path out
// of the solids unless they have closed on it. True if the path was laid anew.
bool lr_solver_recover(Workspace *work, Solver *solver, const Change *change, Box within,
                       const bool is_held[2]);

// Ends a pinch if the path is clear again. True if the path was laid anew.
bool lr_solver_review_pinch(Workspace *work, Solver *solver);

// The same, also if it is clear but for a ghost's gap. That takes a search, so it is for after an edit.
bool lr_solver_ease_pinch(Workspace *work, Solver *solver);

// Ends a pinch by any way round the solids, however far. False if there is none; the edit must then be
// undone.
bool lr_solver_untangle(Workspace *work, Solver *solver);

// Whether the path and its ends are clear of every solid that meets the box.
bool lr_solver_is_clear(Workspace *work, Solver *solver, Box within);
