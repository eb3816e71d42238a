#include "solve/upheaval.h"

#include <string.h>

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/reroute.h"
#include "solve/ride.h"

void lr_push_disc(Workspace *work, const Motion *motion, double tolerance, Vec point, double radius,
                  Track *track, bool *is_crushed) {
    Box reach = box_grown((Box){point, point}, radius + END_HAIR * tolerance);
    if (*is_crushed || !boxes_overlap(reach, motion->box)) {
        lr_track_straight(&work->memory, track, point, point);
        return;
    }
    Probe mover = workspace_probe(work, MOVER_CACHE, tolerance),
          others = workspace_probe(work, OTHERS_CACHE, tolerance);
    mover.only = others.except = motion->shape;
    *is_crushed = !lr_motion_push(motion, &mover, &others, point, radius, track);
}

bool lr_free_disc(Workspace *work, double tolerance, const Shape *intruder, double radius, Vec *point) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, tolerance),
          walls = workspace_probe(work, WALLS_CACHE, tolerance);
    walls.except = intruder;
    if (lr_probe_is_free(&probe, *point, radius)) return true;
    if (!intruder || !lr_probe_is_free(&walls, *point, 0))
        return lr_nearest_free(&probe, NULL, radius, INFINITY, point);
    Box box = box_with(lr_shape_box(intruder), *point);
    return lr_nearest_free(&probe, &walls, radius, distance(box.low, box.high) + 2 * radius, point);
}

static bool is_stranded_by(const Path *path, uint32_t obstacle) {
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        if (path->nodes.items[i].is_stranded && path->nodes.items[i].corner.obstacle == obstacle) return true;
    }
    return false;
}

// Moves a copy of the pincher from where the path holds it toward where it now is, until it pinches again.
static void catch_up(Workspace *work, const Probe *others, const Motion *real, Path *path) {
    Shape *copy = workspace_bytes(work, lr_shape_size(real->shape));
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        lr_track_straight(&work->memory, &work->spare_tracks[end], path_end(path, end), path_end(path, end));
    }
    if (work->memory.failure) return;
    Pose start = path->pinch_pose;
    memcpy(copy, real->shape, lr_shape_size(real->shape));
    lr_shape_place(copy, start);
    double scale = path->pinch_scale;
    for (uint32_t i = 0; i < copy->count; i++)
        copy->points[i] = lerp(copy->points[i], start.position, 1 - scale);
    lr_path_rejoin(others, copy, path);
    const Track *still[2] = {&work->spare_tracks[LARIAT_ANCHOR], &work->spare_tracks[LARIAT_HAND]};
    for (int piece = 1, pieces = pieces_between(start, real->end); piece <= pieces; piece++) {
        Motion motion = lr_motion(copy, pose_between(start, real->end, (double)piece / pieces));
        if (piece == 1) motion.scale = scale;
        if (!lr_path_ride(work, others, &motion, still, path)) return;
        lr_shape_place(copy, motion.end);
    }
}

void lr_solver_ride(Workspace *work, Solver *solver, const Motion *motion) {
    Probe others = workspace_probe(work, OTHERS_CACHE, solver->tolerance);
    others.except = motion->shape;
    const Track *tracks[2] = {&work->tracks[LARIAT_ANCHOR], &work->tracks[LARIAT_HAND]};
    Path *path = &solver->path;
    bool is_pincher = solver->is_pinched && path->pincher == motion->shape->obstacle;
    if (is_pincher || is_stranded_by(path, motion->shape->obstacle)) {
        lr_path_let_through(&others, motion, tracks, 0, path);
        if (is_pincher) catch_up(work, &others, motion, path);
    } else if (!lr_path_ride(work, &others, motion, tracks, path)) {
        solver->is_pinched = true;
    }
}

// Looser than lr_probe_is_free: an end at rest may be a hair of an earlier, finer tolerance from a face.
static bool is_end_clear(const Probe *probe, const Solver *solver, LariatEnd end) {
    return probe_is_open(probe, path_end(&solver->path, end), solver_end_radius(solver, end));
}

bool lr_solver_is_clear(Workspace *work, Solver *solver, Box within) {
    solver_admit(solver, work->solids, 0);
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->tolerance);
    return is_end_clear(&probe, solver, LARIAT_ANCHOR) && is_end_clear(&probe, solver, LARIAT_HAND) &&
           lr_path_is_clear(&probe, &solver->path, within);
}

bool lr_solver_review_pinch(Workspace *work, Solver *solver) {
    if (!solver->is_pinched || !lr_solver_is_clear(work, solver, lr_path_box(&solver->path))) return false;
    Probe probe = solver_probe(work, solver);
    lr_path_tighten(work, &probe, &solver->path); // sheds the stranded wraps
    solver->is_pinched = !lr_solver_is_clear(work, solver, lr_path_box(&solver->path));
    return true;
}

// Whether another solid is so near that the rope could not pass between them.
static bool is_hemmed_in(Workspace *work, const Solver *solver, const Shape *shape) {
    Probe others = workspace_probe(work, OTHERS_CACHE, solver->tolerance);
    others.except = shape;
    double reach = shape->radius + 2 * solver->path.radius + 4 * END_HAIR * solver->tolerance;
    for (uint32_t i = 0; i < shape->count; i++) {
        Edge edge = lr_shape_edge(shape, i);
        if (!lr_rope_fits(&others, edge.from, edge.to, reach)) return true;
    }
    return lr_probe_encloser(&others, shape->points[0]);
}

// A solid that lies on the path and against another, like a shut door. Any way round both would jump sides.
static const Shape *find_clamp(Workspace *work, const Solver *solver, const Shape *mover) {
    const Path *path = &solver->path;
    Region round = region_of_box(box_grown(lr_path_box(path), path->radius));
    const Shape *shape = path->pincher ? lr_solids_find(work->solids, round, path->pincher) : mover;
    return shape && is_hemmed_in(work, solver, shape) ? shape : NULL;
}

bool lr_solver_recover(Workspace *work, Solver *solver, const Shape *intruder, bool is_new, Box within,
                       const bool is_held[2]) {
    Path *path = &solver->path;
    if (lr_solver_is_clear(work, solver, within)) return lr_solver_review_pinch(work, solver);
    solver->is_pinched = true;
    Probe probe = solver_probe(work, solver);
    Vec ends[2];
    bool has_moved = false;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        ends[end] = path_end(path, end);
        if (is_end_clear(&probe, solver, end)) continue;
        if (is_held[end] ||
            !lr_free_disc(work, solver->tolerance, intruder, solver_end_radius(solver, end), &ends[end]))
            return false;
        has_moved = true;
    }
    if (!is_new && !has_moved) {
        const Shape *clamp = find_clamp(work, solver, intruder);
        bool has_let_go = !clamp && intruder && path->pincher == intruder->obstacle;
        if (!has_let_go && lr_path_is_gripped(work, path, solver->tolerance)) return false;
        if (clamp) {
            solver->is_pinched = !lr_path_shed(work, &probe, path, clamp);
            return !solver->is_pinched;
        }
    }
    solver->is_pinched = !lr_path_untangle(work, &probe, path, is_new ? intruder : NULL, ends[LARIAT_ANCHOR],
                                           ends[LARIAT_HAND]);
    return true;
}
