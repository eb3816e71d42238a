#include "solve/ghosts.h"

#include <string.h>

#include "geometry/cast.h"
#include "solve/bundles.h"
#include "solve/obstacle_sweep.h"

static Probe all_but(Workspace *work, const Solver *solver, const Shape *shape) {
    Probe others = workspace_probe(work, OTHERS_CACHE, solver->viewer, solver->tolerance);
    others.except = shape;
    return others;
}

// False if the mover pinches the path, and leaves a ghost. `real` is its shape among the solids.
static bool sweep_or_leave_ghost(Workspace *work, Solver *solver, const Shape *real, const Motion *motion,
                                 const Track *tracks[2]) {
    Probe others = all_but(work, solver, real);
    others.ghosts = &solver->pinch.ghosts;
    double time;
    if (lr_path_sweep_obstacle(work, &others, motion, tracks, &solver->path, &time)) return true;
    Ghost ghost = lr_motion_ghost(motion, time);
    ghost.landmark = real->points[0];
    lr_pinch_add_ghost(&work->memory, &solver->pinch, ghost);
    nearby_forget(others.nearby);
    lr_path_let_through(&others, motion, tracks, time, &solver->path);
    return false;
}

static bool is_stranded_by(const Path *path, uint32_t obstacle) {
    Box nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        i = path_skip_to(path, i, nowhere);
        if (path->nodes.items[i].is_stranded && path->nodes.items[i].corner.obstacle == obstacle) return true;
    }
    return false;
}

void lr_solver_sweep_obstacle(Workspace *work, Solver *solver, const Motion *motion) {
    const Track *tracks[2] = {&work->tracks[LARIAT_ANCHOR], &work->tracks[LARIAT_HAND]};
    if (lr_pinch_track(&solver->pinch, motion->shape) ||
        (!path_lags(&solver->path) && is_stranded_by(&solver->path, motion->shape->obstacle))) {
        Probe others = all_but(work, solver, motion->shape);
        others.ghosts = &solver->pinch.ghosts;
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
    // The solid may have spun any distance with nothing near it. Past the limit of a move, whole turns are
    // lost.
    Pose goal = real->pose;
    double lag = goal.angle - ghost->pose.angle;
    if (fabs(lag) > LARIAT_MAX_TURN) goal.angle = ghost->pose.angle + fmod(lag, 2 * PI);
    for (int piece = 1, pieces = pieces_between(ghost->pose, goal); piece <= pieces; piece++) {
        Motion motion = lr_motion(copy, pose_between(ghost->pose, goal, (double)piece / pieces));
        if (piece == 1) motion.scale = ghost->scale;
        if (!sweep_or_leave_ghost(work, solver, real, &motion, still)) return;
        lr_shape_place(copy, motion.end);
    }
}

// Round the ghost, its solid, the way between them and whatever the path could be pressed against there.
static Box surroundings_of(const Ghost *ghost, const Solver *solver) {
    return box_grown(box_of(ghost->pose.position, ghost->landmark),
                     2 * (ghost->reach + solver->path.radius) + solver_slop(solver));
}

// True if the ghost got anywhere. One that is still held goes to the end of the list.
static bool advance_ghost(Workspace *work, Solver *solver, uint32_t index) {
    Ghost ghost = lr_pinch_take_ghost(&solver->pinch, index);
    const Shape *real = lr_solids_behind(work->solids, &ghost);
    if (!real || !workspace_sees(work, solver->viewer, real)) return true;
    catch_up(work, solver, &ghost, real);
    if (ghost_index(&solver->pinch.ghosts, real) < 0) return true;
    Pose pose = array_last(&solver->pinch.ghosts).pose;
    return distance(pose.position, ghost.pose.position) + ghost.reach * fabs(pose.angle - ghost.pose.angle) >
           solver_slop(solver);
}

// Only a ghost near the change can have come free. One that moves may free its neighbours, and in the worst
// case each has to wait for all the others.
void lr_ghosts_catch_up(Workspace *work, Solver *solver, const Change *change) {
    const Ghosts *ghosts = &solver->pinch.ghosts;
    if (change->moved) lr_pinch_track(&solver->pinch, change->moved);
    Box disturbed = change->box;
    bool has_advanced = true;
    for (uint32_t rounds = ghosts->count; rounds > 0 && has_advanced; rounds--) {
        has_advanced = false;
        for (uint32_t index = 0, left = ghosts->count; left > 0 && !work->memory.failure; left--) {
            Box surroundings = surroundings_of(&ghosts->items[index], solver);
            if (!boxes_overlap(surroundings, disturbed)) {
                index++;
            } else if (advance_ghost(work, solver, index)) {
                disturbed = box_union(disturbed, surroundings);
                has_advanced = true;
            }
        }
    }
}

void lr_ghosts_make_room(Workspace *work, Solver *solver, Vec point) {
    for (uint32_t i = solver->pinch.ghosts.count; i-- > 0;) {
        Probe ghost = solver_ghost_probe(work, solver);
        ghost.only = lr_solids_behind(work->solids, &solver->pinch.ghosts.items[i]);
        if (ghost.only && !probe_is_open(&ghost, point, solver->path.radius))
            lr_pinch_take_ghost(&solver->pinch, i);
    }
}

// Whether another solid is so near that the rope could not pass between them.
static bool is_hemmed_in(Workspace *work, const Solver *solver, const Shape *shape) {
    Probe others = all_but(work, solver, shape);
    double reach = shape->radius + 2 * solver->path.radius + END_SLOP * solver->tolerance;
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
    for (uint32_t i = 0; i < solver->pinch.ghosts.count; i++) {
        const Shape *real = lr_solids_behind(work->solids, &solver->pinch.ghosts.items[i]);
        if (real && is_hemmed_in(work, solver, real)) return real;
    }
    bool is_seen = mover && workspace_sees(work, solver->viewer, mover);
    return is_seen && is_hemmed_in(work, solver, mover) ? mover : NULL;
}

// A pinched path grazes its ghosts, so this looks only for a leg that is plainly in one.
bool lr_solver_fits_ghosts(Workspace *work, const Solver *solver) {
    Probe haunted = solver_ghost_probe(work, solver);
    const Path *path = &solver->path;
    double margin = solver_slop(solver);
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Region leg = leg_region(node, path->radius);
        const Edges *edges = probe_edges(&haunted, leg, 0);
        for (uint32_t i = 0; i < edges->count; i++) {
            const Edge *edge = &edges->items[i];
            if (lr_edge_gap(edge, leg.from, leg.to) < path->radius / 2 - margin ||
                lr_segments_cross(leg.from, leg.to, edge->from, edge->to, margin))
                return false;
        }
    }
    return true;
}
