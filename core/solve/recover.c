#include "solve/recover.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/clearance.h"
#include "solve/ghosts.h"
#include "solve/outline.h"
#include "solve/reroute.h"

void lr_push_disc(Workspace *work, const Motion *motion, uint32_t viewer, double tolerance, Vec point,
                  double radius, Track *track, bool *is_crushed) {
    Box reach = box_grown((Box){point, point}, radius + END_SKIN * tolerance);
    if (*is_crushed || !boxes_overlap(reach, motion->box)) {
        lr_track_straight(&work->memory, track, point, point);
        return;
    }
    Probe mover = workspace_probe(work, MOVER_CACHE, viewer, tolerance),
          others = workspace_probe(work, OTHERS_CACHE, viewer, tolerance);
    mover.only = others.except = motion->shape;
    mover.sight = others.sight = &work->landing_sight;
    *is_crushed = !lr_motion_push(motion, &mover, &others, point, radius, track);
}

bool lr_free_disc(Workspace *work, uint32_t viewer, double tolerance, const Shape *intruder, double radius,
                  Vec *point) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, viewer, tolerance),
          walls = workspace_probe(work, WALLS_CACHE, viewer, tolerance);
    walls.except = intruder;
    if (lr_probe_is_free(&probe, *point, radius)) return true;
    if (!intruder || !lr_probe_is_free(&walls, *point, 0))
        return lr_nearest_free(&probe, NULL, radius, INFINITY, point);
    Box box = box_with(lr_shape_box(intruder), *point);
    return lr_nearest_free(&probe, &walls, radius, distance(box.low, box.high) + 2 * radius, point);
}

// Looser than lr_probe_is_free: an end at rest may be a skin of an earlier, finer tolerance from a face.
static bool is_end_clear(const Probe *probe, const Solver *solver, LariatEnd end) {
    return probe_is_open(probe, path_end(&solver->path, end), solver_end_radius(solver, end));
}

static bool are_ends_clear(const Probe *probe, const Solver *solver) {
    return is_end_clear(probe, solver, LARIAT_ANCHOR) && is_end_clear(probe, solver, LARIAT_HAND);
}

// `mover` may be null.
static bool is_clear_after(Workspace *work, Solver *solver, const Shape *mover, Box within) {
    solver_widen_tolerance(solver, work->solids, 0);
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    if (!are_ends_clear(&probe, solver)) return false;
    return mover && !solver_is_pinched(solver)
               ? lr_path_is_still_clear(work, &probe, &solver->path, mover, within)
               : lr_path_is_clear(&probe, &solver->path, within);
}

bool lr_solver_is_clear(Workspace *work, Solver *solver, Box within) {
    return is_clear_after(work, solver, NULL, within);
}

bool lr_solver_review_pinch(Workspace *work, Solver *solver) {
    if (!solver_is_pinched(solver) || !lr_solver_is_clear(work, solver, lr_path_box(&solver->path)))
        return false;
    Probe probe = solver_probe(work, solver);
    lr_path_tighten(work, &probe, &solver->path); // sheds the stranded wraps
    lr_pinch_reset(&solver->pinch, lr_solver_is_clear(work, solver, lr_path_box(&solver->path)));
    return true;
}

bool lr_solver_ease_pinch(Workspace *work, Solver *solver) {
    if (lr_solver_review_pinch(work, solver)) return true;
    if (!solver_is_pinched(solver)) return false;
    Probe probe = solver_probe(work, solver);
    if (!are_ends_clear(&probe, solver) || !lr_path_nudge(work, &probe, &solver->path)) return false;
    lr_pinch_reset(&solver->pinch, true);
    return true;
}

bool lr_solver_untangle(Workspace *work, Solver *solver) {
    double extent = solver->extent, tolerance = solver->tolerance;
    Probe probe = solver_probe(work, solver);
    if (are_ends_clear(&probe, solver) && lr_path_untangle(work, &probe, &solver->path)) {
        lr_pinch_reset(&solver->pinch, true);
        return true;
    }
    solver->extent = extent;
    solver->tolerance = tolerance;
    return false;
}

// While a clamp holds it, the path only has to be clear of the ghosts. True if it was laid anew.
static bool recover_in_clamp(Workspace *work, Solver *solver, const Shape *clamp, const Shape *newcomer,
                             const Vec ends[2], bool have_ends_moved) {
    Path *path = &solver->path;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (!same_point(ends[end], path_end(path, end))) lr_ghosts_make_room(work, solver, ends[end]);
    }
    Probe real = solver_probe(work, solver), haunted = solver_ghost_probe(work, solver);
    if (have_ends_moved || (newcomer && !lr_path_is_clear(&haunted, path, lr_shape_box(newcomer)))) {
        lr_path_detour(work, &haunted, path, newcomer, ends[LARIAT_ANCHOR], ends[LARIAT_HAND],
                       have_ends_moved ? INFINITY : detour_excess(path, newcomer));
        lr_solver_ease_pinch(work, solver);
        return true;
    }
    if (!lr_path_shed(work, &real, path, clamp, lr_solver_fits_ghosts(work, solver)) &&
        !lr_path_nudge(work, &real, path))
        return false;
    lr_pinch_reset(&solver->pinch, true);
    return true;
}

bool lr_solver_recover(Workspace *work, Solver *solver, const Change *change, Box within,
                       const bool is_held[2]) {
    Path *path = &solver->path;
    const Shape *intruder = change->moved ? change->moved : change->fresh;
    bool had_ghosts = solver_has_ghosts(solver);
    if (had_ghosts) {
        lr_ghosts_catch_up(work, solver, change);
        within = box_union(within, lr_path_box(path));
    }
    if (is_clear_after(work, solver, change->moved, within)) return lr_solver_review_pinch(work, solver);
    Probe probe = solver_probe(work, solver);
    Vec ends[2];
    bool has_moved = false;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        ends[end] = path_end(path, end);
        if (is_end_clear(&probe, solver, end)) continue;
        lr_pinch_raise(&solver->pinch, PINCH_END);
        if (is_held[end] || !lr_free_disc(work, solver->viewer, solver->tolerance, intruder,
                                          solver_end_radius(solver, end), &ends[end]))
            return false;
        has_moved = true;
    }
    lr_pinch_raise(&solver->pinch, PINCH_PATH);
    bool is_plain_move = change->moved && !has_moved;
    const Shape *clamp = lr_solver_clamp(work, solver, is_plain_move ? intruder : NULL);
    if (clamp) return recover_in_clamp(work, solver, clamp, change->fresh, ends, has_moved);
    if (is_plain_move && !had_ghosts && lr_path_is_gripped(work, path, solver->viewer, solver->tolerance))
        return false;
    double excess = has_moved ? INFINITY : detour_excess(path, intruder ? intruder : change->gone);
    lr_pinch_reset(&solver->pinch, lr_path_detour(work, &probe, path, change->fresh, ends[LARIAT_ANCHOR],
                                                  ends[LARIAT_HAND], excess));
    return true;
}
