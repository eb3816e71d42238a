#include "solve/pinch.h"

#include <string.h>

#include "geometry/cast.h"
#include "solve/obstacle_sweep.h"
#include "solve/reroute.h"

static Probe all_but(Workspace *work, const Solver *solver, const Shape *shape) {
    Probe others = workspace_probe(work, OTHERS_CACHE, solver->viewer, solver->tolerance);
    others.except = shape;
    return others;
}

// False if the mover pinches the path, and leaves a ghost. `real` is its shape among the solids.
static bool sweep_or_leave_ghost(Workspace *work, Solver *solver, const Shape *real, const Motion *motion,
                                 const Track *tracks[2]) {
    Ghosts *ghosts = &solver->ghosts;
    Probe others = all_but(work, solver, real);
    others.ghosts = ghosts;
    double time;
    if (lr_path_sweep_obstacle(work, &others, motion, tracks, &solver->path, &time)) return true;
    if (ghosts->count < MAX_GHOSTS) {
        ghosts->items[ghosts->count] = lr_motion_ghost(motion, time);
        ghosts->items[ghosts->count++].landmark = real->points[0];
        nearby_forget(others.nearby);
    }
    lr_path_let_through(&others, motion, tracks, time, &solver->path);
    solver->is_pinched = true;
    return false;
}

static bool is_stranded_by(const Path *path, uint32_t obstacle) {
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        if (path->nodes.items[i].is_stranded && path->nodes.items[i].corner.obstacle == obstacle) return true;
    }
    return false;
}

// False if it has no ghost.
static bool note_whereabouts(Solver *solver, const Shape *mover) {
    int index = ghost_index(&solver->ghosts, mover);
    if (index >= 0) solver->ghosts.items[index].landmark = mover->points[0];
    return index >= 0;
}

void lr_solver_sweep_obstacle(Workspace *work, Solver *solver, const Motion *motion) {
    const Track *tracks[2] = {&work->tracks[LARIAT_ANCHOR], &work->tracks[LARIAT_HAND]};
    if (note_whereabouts(solver, motion->shape) || is_stranded_by(&solver->path, motion->shape->obstacle)) {
        Probe others = all_but(work, solver, motion->shape);
        others.ghosts = &solver->ghosts;
        lr_path_let_through(&others, motion, tracks, 0, &solver->path);
    } else {
        sweep_or_leave_ghost(work, solver, motion->shape, motion, tracks);
    }
}

// Moves a copy of the solid from where its ghost stood, until it arrives or pinches again.
static void catch_up(Workspace *work, Solver *solver, const Ghost *ghost, const Shape *real) {
    Path *path = &solver->path;
    Shape *copy = workspace_bytes(work, lr_shape_size(real));
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        lr_track_straight(&work->memory, &work->spare_tracks[end], path_end(path, end), path_end(path, end));
    }
    if (work->memory.failure) return;
    memcpy(copy, real, lr_shape_size(real));
    lr_ghost_place(ghost, copy);
    Probe others = all_but(work, solver, real);
    lr_path_rejoin(&others, copy, path);
    const Track *still[2] = {&work->spare_tracks[LARIAT_ANCHOR], &work->spare_tracks[LARIAT_HAND]};
    for (int piece = 1, pieces = pieces_between(ghost->pose, real->pose); piece <= pieces; piece++) {
        Motion motion = lr_motion(copy, pose_between(ghost->pose, real->pose, (double)piece / pieces));
        if (piece == 1) motion.scale = ghost->scale;
        if (!sweep_or_leave_ghost(work, solver, real, &motion, still)) return;
        lr_shape_place(copy, motion.end);
    }
}

void lr_ghosts_catch_up(Workspace *work, Solver *solver, const Shape *mover) {
    Ghosts *ghosts = &solver->ghosts;
    if (mover) note_whereabouts(solver, mover);
    // They take turns, and one may have to wait for all the others.
    for (uint32_t turns = ghosts->count * ghosts->count; turns > 0 && ghosts->count > 0; turns--) {
        Ghost ghost = ghosts->items[0];
        memmove(ghosts->items, ghosts->items + 1, --ghosts->count * sizeof ghost);
        const Shape *real = lr_solids_behind(work->solids, &ghost);
        if (real && workspace_sees(work, solver->viewer, real)) catch_up(work, solver, &ghost, real);
    }
}

// Whether another solid is so near that the rope could not pass between them.
static bool is_hemmed_in(Workspace *work, const Solver *solver, const Shape *shape) {
    Probe others = all_but(work, solver, shape);
    double reach = shape->radius + 2 * solver->path.radius + 4 * END_SKIN * solver->tolerance;
    Region whole = region_of_box(box_grown(lr_shape_box(shape), reach));
    Edges *edges = &work->corners;
    edges->count = 0;
    lr_shape_gather(&work->memory, shape, &whole, edges);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (!lr_rope_fits(&others, edges->items[i].from, edges->items[i].to, reach)) return true;
    }
    return edges->count > 0 && lr_probe_encloser(&others, edges->items[0].from);
}

const Shape *lr_solver_clamp(Workspace *work, const Solver *solver, const Shape *mover) {
    for (uint32_t i = 0; i < solver->ghosts.count; i++) {
        const Shape *real = lr_solids_behind(work->solids, &solver->ghosts.items[i]);
        if (real && is_hemmed_in(work, solver, real)) return real;
    }
    bool is_seen = mover && workspace_sees(work, solver->viewer, mover);
    return is_seen && is_hemmed_in(work, solver, mover) ? mover : NULL;
}

// A ghost stops at the very edge of what counts as clear, so this asks for less: a thinner rope, and for one
// of no thickness on a flat face, a finer skin.
bool lr_solver_fits_ghosts(Workspace *work, const Solver *solver) {
    Probe haunted = solver_ghost_probe(work, solver);
    Path thinner = solver->path;
    thinner.radius = thinner.radius / 2 - solver->tolerance;
    if (lr_path_is_clear(&haunted, &thinner, lr_path_box(&thinner))) return true;
    haunted.tolerance /= 4;
    return lr_path_is_clear(&haunted, &thinner, lr_path_box(&thinner));
}
