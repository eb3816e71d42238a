// How solvers and ropes answer a change of the solids.
#include "solve/bundles.h"
#include "solve/clearance.h"
#include "solve/ghosts.h"
#include "solve/outline.h"
#include "solve/recover.h"
#include "solve/reroute.h"
#include "world/rope.h"

#define REPAIR_STEP (1 / 20.0) // s; a bead then covers most of its way home in each

bool lr_rope_unshare(Memory *memory, Rope *rope) {
    bool done = lr_solver_unshare(memory, &rope->solver);
    return lr_slack_unshare(memory, &rope->slack) && done;
}

static bool add_caches(Memory *memory, void *object) {
    Strand *strand = &((Rope *)object)->slack.strand;
    return lr_strand_add_caches(memory, strand, strand->beads.count);
}

static void release(Memory *memory, void *object) {
    Rope *rope = object;
    lr_solver_free(memory, &rope->solver);
    lr_slack_free(memory, &rope->slack);
}

static void begin(LariatWorld *world, void *object) {
    Rope *rope = object;
    rope->is_crushed[LARIAT_ANCHOR] = rope->is_crushed[LARIAT_HAND] = false;
    solver_widen_tolerance(&rope->solver, &world->state.solids, 0);
    rope->slack.strand.tolerance = rope->solver.tolerance;
    lr_rope_begin(world, rope);
}

static bool is_carried_by(const LariatWorld *world, const Rope *rope, uint32_t obstacle) {
    Ref carrier = rope->attachments[LARIAT_ANCHOR];
    return carrier.slot == obstacle && ref_type(world, carrier) == LARIAT_OBSTACLE;
}

static void plan_end(LariatWorld *world, Rope *rope, LariatEnd end, const Motion *motion) {
    Workspace *work = &world->work;
    Solver *solver = &rope->solver;
    Vec point = path_end(&solver->path, end);
    if (end == LARIAT_ANCHOR && ref_type(world, rope->attachments[end]) == LARIAT_OBSTACLE) {
        if (is_carried_by(world, rope, motion->shape->obstacle)) {
            Vec to = add(motion->end.position, rotate(rope->hold, motion->heading));
            lr_track_straight(&work->memory, &work->tracks[end], point, to);
            return;
        }
        rope->is_crushed[end] = true; // held fast, so the mover passes over it
    }
    // The body solver keeps a solid body off the ends of a rope.
    if (rope->has_slack && world->state.slots.items[motion->shape->obstacle].type == LARIAT_BODY) {
        lr_track_straight(&work->memory, &work->tracks[end], point, point);
        return;
    }
    const Body *body = rope_body(world, rope, end);
    if (body) { // exactly as the body is pushed
        rope->is_crushed[end] |= body->now.is_buried;
        lr_push_disc(work, motion, body->base.slot, body->tolerance, point, body->clearance,
                     &work->tracks[end], &rope->is_crushed[end]);
        return;
    }
    lr_push_disc(work, motion, solver->viewer, solver->tolerance, point, solver_end_radius(solver, end),
                 &work->tracks[end], &rope->is_crushed[end]);
}

// All that a mover does to a rope that passes through it.
static void follow_ends(LariatWorld *world, Rope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Track *track = &world->work.tracks[end];
        for (uint32_t i = 1; i < track->count && !has_failed(world); i++)
            lr_rope_carry(world, rope, end, track->items[i].point);
    }
}

static void sweep_obstacle(LariatWorld *world, void *object, const Motion *motion) {
    Rope *rope = object;
    Workspace *work = &world->work;
    Slack *slack = &rope->slack;
    bool is_carried = is_carried_by(world, rope, motion->shape->obstacle);
    Path *path = &rope->solver.path;
    bool meets_path = is_carried || path_lags(path);
    if (!meets_path) {
        lr_path_survey(&work->memory, path);
        meets_path = boxes_overlap(motion->box, box_grown(lr_path_box(path), rope_reach(world, rope)));
    }
    bool meets_slack = !slack_is_locked(slack) && (meets_path || boxes_overlap(motion->box, slack->box));
    if (!meets_path && !meets_slack) return;

    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) plan_end(world, rope, end, motion);
    if (!lr_slot_sees(world, rope->solver.viewer, motion->shape)) {
        follow_ends(world, rope);
        return;
    }
    if (meets_path) lr_solver_sweep_obstacle(work, &rope->solver, motion);
    if (meets_slack && !work->memory.failure) lr_slack_sweep_obstacle(work, slack, motion);
}

static bool have_ends_moved(const Rope *rope) {
    const Bead *beads = rope->slack.strand.beads.items;
    const Path *path = &rope->solver.path;
    return !same_point(beads[0].point, path_end(path, LARIAT_ANCHOR)) ||
           !same_point(array_last(&rope->slack.strand.beads).point, path_end(path, LARIAT_HAND));
}

static bool must_answer(Workspace *work, Rope *rope, const Change *change) {
    Slack *slack = &rope->slack;
    if (!boxes_overlap(change->box, box_union(slack->box, lr_path_box(&rope->solver.path)))) return false;
    return lr_strand_notice(&slack->strand, change->box) || slack->strand.unborn ||
           (change->fresh && !lr_slack_is_beside(work, slack, &rope->solver, change->fresh, change->box));
}

static void adapt_slack(Workspace *work, Rope *rope, const Change *change, bool was_laid_anew) {
    Slack *slack = &rope->slack;
    if (slack_is_locked(slack)) return;
    slack->strand.tolerance = rope->solver.tolerance;
    if (solver_is_pinched(&rope->solver) || have_ends_moved(rope) ||
        (change->moved && (was_laid_anew || !lr_strand_is_clear(work, &slack->strand, change->box)))) {
        lr_slack_lock(&work->memory, slack);
    } else if (change->moved) {
        lr_slack_take_up(work, slack, &rope->solver);
    } else if (was_laid_anew || must_answer(work, rope, change)) {
        lr_slack_adapt(work, slack, &rope->solver, change->gone, change->fresh);
        // Once new tiles are part of their map, slack can no longer overlook them while it is drawn home.
        while (change->is_patch && change->fresh && slack->strand.unborn && !work->memory.failure)
            lr_slack_repair(work, slack, &rope->solver, REPAIR_STEP);
    }
}

// Takes the ends after bodies that have been dug out. True if there were any.
static bool rejoin_bodies(LariatWorld *world, Rope *rope, const Change *change) {
    Workspace *work = &world->work;
    Solver *solver = &rope->solver;
    Vec ends[2];
    bool has_moved = false;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Body *body = rope_body(world, rope, end);
        ends[end] = body ? body->now.position : path_end(&solver->path, end);
        has_moved |= !same_point(ends[end], path_end(&solver->path, end));
    }
    if (!has_moved) return false;
    Probe probe = solver_probe(work, solver);
    lr_pinch_reset(&solver->pinch, lr_path_detour(work, &probe, &solver->path, change->fresh,
                                                  ends[LARIAT_ANCHOR], ends[LARIAT_HAND], INFINITY));
    return true;
}

static void adapt(LariatWorld *world, void *object, const Change *change) {
    Rope *rope = object;
    Workspace *work = &world->work;
    Solver *solver = &rope->solver;
    bool is_carried = is_carried_by(world, rope, change->obstacle);
    bool is_held[2] = {rope_is_attached(world, rope, LARIAT_ANCHOR) && !(is_carried && change->gone),
                       rope_is_attached(world, rope, LARIAT_HAND)};
    Box box = is_carried || (solver_is_pinched(solver) && !change->moved)
                  ? box_union(change->box, lr_path_box(&solver->path))
                  : change->box;

    bool was_laid_anew = rejoin_bodies(world, rope, change);
    was_laid_anew |= lr_solver_recover(work, solver, change, box, is_held);
    rope->was_laid_anew |= was_laid_anew;
    if (change->gone && !was_laid_anew) {
        Probe probe = solver_path_probe(work, solver);
        if (lr_path_has_lost_corner(&probe, &solver->path, change)) {
            lr_path_tighten(work, &probe, &solver->path);
            was_laid_anew = lr_solver_ease_pinch(work, solver); // it may have fallen out of a pinch
            rope->was_laid_anew |= was_laid_anew;
        }
    }
    if (work->memory.failure) return;
    adapt_slack(work, rope, change, was_laid_anew);
    if (!rope->island_index) lr_rope_meet_limit(world, rope);
    if (is_carried && change->fresh && !work->memory.failure) rope_take_hold(rope, change->fresh);
    lr_rope_leave_box(world, rope);
}

static void report(LariatWorld *world, void *object) {
    lr_rope_report(world, object);
}

static void finish(LariatWorld *world, void *object, bool failed) {
    lr_rope_finish(world, object, failed);
}

const ObjectClass lr_rope_class = {sizeof(Rope),   add_caches, release, begin,
                                   sweep_obstacle, adapt,      report,  finish};
