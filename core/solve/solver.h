// A taut path whose ends have a size and whose length has a limit.
#pragma once

#include "solve/pinch.h"
#include "solve/workspace.h"

typedef struct {
    Path path;
    uint32_t viewer; // as in Probe
    Nearby nearby;   // round the last leg
    double hand_radius, max_length;
    double extent;    // the coordinates that the path's skins were made for
    double tolerance; // only grows, so that nothing at rest is ever found to be sunk
    Vec asked[2];     // where each end was last sent; see solver_shown_end
    Vec overhang[2];  // from each end to where a rigid body has it; see dynamics/link/move.c
    Pinch pinch;
} Solver;

// After a bitwise copy, which is fit to be freed even if this fails.
bool lr_solver_unshare(Memory *memory, Solver *solver);
void lr_solver_free(Memory *memory, Solver *solver);

static inline bool solver_is_pinched(const Solver *solver) {
    return solver->pinch.kind != PINCH_NONE;
}

static inline bool solver_has_ghosts(const Solver *solver) {
    return solver->pinch.kind == PINCH_GHOSTS;
}

static inline double solver_end_radius(const Solver *solver, LariatEnd end) {
    return end == LARIAT_HAND ? solver->hand_radius : solver->path.radius;
}

// Widens the tolerance for coordinates up to `extent`.
static inline void solver_widen_tolerance(Solver *solver, const Solids *solids, double extent) {
    extent = max_of(extent, solids->extent) + solver->hand_radius;
    if (extent * RELATIVE_TOLERANCE < solver->tolerance) return;
    bool is_new = solver->tolerance == 0;
    solver->tolerance = lr_tolerance(extent);
    if (is_new || solver->path.radius >= END_SKIN * solver->tolerance)
        solver->extent = solver->tolerance / RELATIVE_TOLERANCE;
}

// Gives a thin path the skins of a tolerance that has widened. The old ones would pass for rounding, and no
// longer tell on which side of a corner it is.
void lr_solver_renew_skins(Workspace *work, Solver *solver);

// Comes before an end moves toward `target`.
static inline void solver_prepare_move(Workspace *work, Solver *solver, Vec target) {
    solver_widen_tolerance(solver, work->solids, max_norm(target));
    if (solver->extent * RELATIVE_TOLERANCE < solver->tolerance) lr_solver_renew_skins(work, solver);
}

// Sees the solids, through the solver's own cache.
static inline Probe solver_probe(Workspace *work, Solver *solver) {
    solver_widen_tolerance(solver, work->solids, 0);
    return own_probe(work, &solver->nearby, solver->viewer, solver->tolerance);
}

// Sees the solids as a pinched path does.
static inline Probe solver_ghost_probe(Workspace *work, const Solver *solver) {
    Probe probe = workspace_probe(work, GHOST_CACHE, solver->viewer, solver->tolerance);
    probe.ghosts = &solver->pinch.ghosts;
    return probe;
}

// Whichever of those two the path must be moved with.
static inline Probe solver_path_probe(Workspace *work, Solver *solver) {
    return solver_has_ghosts(solver) ? solver_ghost_probe(work, solver) : solver_probe(work, solver);
}

#define LENGTH_ROUNDING 1e-13 // of a path's length, as summed over its legs and arcs

// Lengths closer than this count as equal.
static inline double solver_slop(const Solver *solver) {
    return END_SLOP * solver->tolerance + LENGTH_ROUNDING * path_length(&solver->path);
}

static inline bool solver_is_taut(const Solver *solver) {
    return path_length(&solver->path) >= solver->max_length - solver_slop(solver);
}

static inline bool solver_rests_at(const Solver *solver, LariatEnd end, Vec point) {
    return max_norm(sub(path_end(&solver->path, end), point)) <= 3 * END_SKIN * solver->tolerance;
}

// An end of no size that was sent onto a face rests a skin off it. Callers are told the point that they asked
// for.
static inline Vec solver_shown_end(const Solver *solver, LariatEnd end) {
    Vec point =
        solver_rests_at(solver, end, solver->asked[end]) ? solver->asked[end] : path_end(&solver->path, end);
    return add(point, solver->overhang[end]);
}

// Returns the end as it is now shown.
static inline Vec solver_note_target(Solver *solver, LariatEnd end, Vec target) {
    if (!solver_rests_at(solver, end, target)) target = solver_shown_end(solver, end);
    return solver->asked[end] = target;
}

// And a path at its limit is exactly that long.
static inline double solver_shown_length(const Solver *solver) {
    double length = path_length(&solver->path);
    return fabs(length - solver->max_length) <= solver_slop(solver) ? solver->max_length : length;
}

// False if the path is sure to end a move no more than `margin` shorter than it is.
bool lr_solver_may_shorten(Workspace *work, Solver *solver, LariatEnd end, Vec target, double margin);

// The next two leave the straight pieces of the end's way in work->trail.

// Walks an end toward a target, sliding along solids, and along `limit` when the path would grow past it.
void lr_solver_move(Workspace *work, Solver *solver, LariatEnd end, Vec target, double limit);

// Draws an end in along the path until that is no longer than `limit`, or the end is stuck.
void lr_solver_draw_in(Workspace *work, Solver *solver, LariatEnd end, double limit);

// Puts the ends at the free points nearest to these, with a short path between. False if there is no room for
// one.
bool lr_solver_place(Workspace *work, Solver *solver, Vec anchor, Vec hand);

// Whether two paths cross; a path may be passed twice.
bool lr_paths_cross(const Path *path, const Path *other, double tolerance);
