// Takes the riders to their rigid bodies' new poses.
#include <string.h>

#include "dynamics/edit_projection.h"
#include "dynamics/link/link.h"
#include "dynamics/obstacle.h"
#include "dynamics/passing.h"
#include "geometry/cast.h"
#include "world/moves.h"

#define MAX_TIE_TURN 0.2 // radians by which a body turns away from its tie point before that follows

enum { MAX_PIECES = 16 };

static bool is_at(const Body *tie, Vec target) {
    return distance(tie->now.position, target) <= 2 * tie->clearance + LINK_GAP;
}

// Enlists a tie that is about to go to a target.
static bool enlist_tie(LariatWorld *world, Body *tie, Vec target) {
    if (!lr_world_enlist(world, &tie->base)) return false;
    if (max_norm(target) + tie->clearance >= tie->tolerance / RELATIVE_TOLERANCE)
        tie->tolerance = lr_tolerance(max_norm(target) + tie->clearance);
    return true;
}

// Ends an edit in which ties have been carried, by at most `travel`: what else is on their ropes follows.
static LariatStatus haul(LariatWorld *world, double travel) {
    uint32_t count = world->edit.count;
    lr_project_after_move(world, travel);
    for (uint32_t i = 0; i < count && !has_failed(world); i++) {
        if (object_type(world, world->edit.items[i]) == LARIAT_ROPE)
            lr_rope_meet_limit(world, (Rope *)world->edit.items[i]);
    }
    lr_count_as_motion(world);
    return lr_world_commit(world);
}

// A thick rope's end cannot lie quite where a crate's corner meets the floor, but its side is there.
static void note_overhang(LariatWorld *world, const Body *tie, Vec target) {
    Vec overhang = is_at(tie, target) ? sub(target, tie->now.position) : (Vec){0, 0};
    FOR_EACH_TIE(world, tie, end) {
        Vec *shown = &tie_rope(world, end)->solver.overhang[end.end];
        if (same_point(*shown, overhang)) continue;
        world_stir(world, end.slot);
        *shown = overhang;
    }
}

// Sliding goes no further than its target was, so getting round a corner takes a few tries.
static LariatStatus move_tie(LariatWorld *world, Body *tie, Vec target) {
    enum { TRIES = 3 };
    Vec start = tie->now.position;
    world_start_edit(world);
    for (int i = 0; i < TRIES && !same_point(tie->now.position, target) && enlist_tie(world, tie, target);
         i++) {
        Probe probe = lr_body_probe(world, tie);
        world->points.count = 0;
        lr_slide(&probe, tie->now.position, target, tie->clearance, &world->points);
        for (uint32_t k = 0; k < world->points.count; k++) lr_body_carry(world, tie, world->points.items[k]);
    }
    LariatStatus status = haul(world, distance(start, tie->now.position));
    note_overhang(world, tie, target);
    return status;
}

// The engine may let another body pass over a tie, as one limb of a ragdoll does over another. That is on the
// way to where the tie should be.
static const Shape *shape_over(LariatWorld *world, Body *tie, Vec target) {
    Probe probe = lr_body_probe(world, tie);
    Hit hit;
    if (!lr_cast(&probe, tie->now.position, target, 0, &hit)) return NULL;
    return hit.travel + LINK_GAP < distance(tie->now.position, target)
               ? riding_shape(world, hit.edge.id.obstacle)
               : NULL;
}

// Once all has moved, a tie goes back to its place. Its lines pass through such a body until they are clear
// of it.
static LariatStatus free_tie(LariatWorld *world, Body *tie, Vec target) {
    enum { MAX_SHAPES = 4 };
    LariatStatus status = LARIAT_OK;
    for (int i = 0; i < MAX_SHAPES && status == LARIAT_OK && !same_point(tie->now.position, target); i++) {
        status = move_tie(world, tie, target);
        const Shape *shape = is_at(tie, target) ? NULL : shape_over(world, tie, target);
        if (!shape) break;
        FOR_EACH_TIE(world, tie, end) {
            if (status == LARIAT_OK)
                status = lr_passing_begin_solid(world, tie_rope(world, end)->solver.viewer, shape);
        }
    }
    return status;
}

static bool sees_all_but_mover(const void *context, uint32_t viewer, const Shape *shape) {
    const LariatWorld *world = context;
    return !rides_on(world, shape->obstacle, world->link->unseen) && lr_slot_sees(world, viewer, shape);
}

static bool has_kept_wraps(const Path *path) {
    const Journal *journal = &path->journal;
    if (path->nodes.count != journal->nodes.count || journal->shift != 0) return false;
    for (uint32_t i = 0; i + 1 < path->nodes.count; i++) {
        if (i == journal->head) i = journal->tail;
        if (i > 0 && i + 1 < path->nodes.count &&
            !same_corner(path->nodes.items[i].corner, journal->nodes.items[i].corner))
            return false;
    }
    return true;
}

// False if a solid is in its way, or one of its ropes catches or releases a corner.
static bool carry_tie(LariatWorld *world, Body *tie, Vec target) {
    Hit hit;
    if (!enlist_tie(world, tie, target)) return false;
    Probe probe = lr_body_probe(world, tie);
    if (lr_cast(&probe, tie->now.position, target, tie->clearance, &hit)) return false;
    lr_body_carry(world, tie, target);
    FOR_EACH_TIE(world, tie, end) {
        const Rope *span = tie_rope(world, end);
        if (span->base.is_enlisted && !has_kept_wraps(&span->solver.path)) return false;
    }
    return !has_failed(world);
}

// Within an edit: takes each tie straight to its new place, as if the rigid body's own shapes were not there.
// False as for carry_tie.
static bool carry_ties(LariatWorld *world, const Rigid *rigid, const Frame *to, double *travel) {
    bool is_carried = true;
    world->link->unseen = rigid;
    world->work.sight.sees = sees_all_but_mover;
    solids_forget(&world->state.solids);
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = is_carried ? riding_tie(world, slot) : NULL;
        if (!tie) continue;
        Vec target = tie_target(world, to, slot);
        *travel = max_of(*travel, distance(tie->now.position, target));
        is_carried = carry_tie(world, tie, target);
    }
    world->work.sight.sees = lr_slot_sees;
    solids_forget(&world->state.solids);
    return is_carried;
}

static void place_shapes(LariatWorld *world, const Rigid *rigid, Pose pose) {
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = riding_shape(world, slot);
        if (shape) lr_solids_place(&world->state.solids, shape, pose);
    }
}

// Moves the riders as one and with no sweep, if nothing would come of that. Otherwise false, with none moved.
static bool glide(LariatWorld *world, const Rigid *rigid, const Frame *to, LariatStatus *status) {
    if (!lr_link_has_clear_way(world, rigid, to)) return false;
    double travel = 0;
    world_start_edit(world);
    FOR_EACH_RIDER(world, rigid, slot) {
        if (riding_shape(world, slot)) lr_note_move(world, riding_shape(world, slot));
    }
    if (has_failed(world) || !carry_ties(world, rigid, to, &travel)) {
        lr_world_finish(world, true);
        *status = conclude(world);
        return *status != LARIAT_OK;
    }
    place_shapes(world, rigid, to->pose);
    *status = haul(world, travel);
    if (*status != LARIAT_OK) place_shapes(world, rigid, rigid->frame.pose);
    FOR_EACH_RIDER(world, rigid, slot) {
        const Body *tie = riding_tie(world, slot);
        if (tie) note_overhang(world, tie, tie->now.position);
    }
    return true;
}

// A tie point on the leading side goes before the obstacles, and any other after them, so that neither is in
// the other's way.
static LariatStatus sweep_riders(LariatWorld *world, const Rigid *rigid, const Frame *to) {
    LariatStatus status = LARIAT_OK;
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        if (!tie) continue;
        Vec target = tie_target(world, to, slot);
        Probe probe = lr_body_probe(world, tie);
        if (probe_is_open(&probe, target, tie->clearance)) status = move_tie(world, tie, target);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        if (shape) status = lr_obstacle_move(world, shape, to->pose);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        if (tie && !same_point(tie->now.position, tie_target(world, to, slot)))
            status = move_tie(world, tie, tie_target(world, to, slot));
    }
    return status;
}

static LariatStatus move_riders(LariatWorld *world, Rigid *rigid, Pose pose) {
    LariatStatus status = LARIAT_OK;
    Frame to = frame_of(pose);
    if (same_pose(pose, rigid->frame.pose) || !glide(world, rigid, &to, &status))
        status = sweep_riders(world, rigid, &to);
    rigid->frame = to;
    return status;
}

static LariatStatus teleport_riders(LariatWorld *world, Rigid *rigid, Pose to) {
    LariatStatus status = LARIAT_OK;
    rigid->frame = frame_of(to);
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        if (!shape) continue;
        LinkSlot *rider = link_rider(world, slot);
        rider->inset = rider->girth - lr_link_room_to_inset(shape); // which a restore may have changed
        if (!same_pose(shape->pose, to)) status = lr_link_replace(world, shape, to, 0);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        if (!tie) continue;
        Vec target = tie_target(world, &rigid->frame, slot);
        if (is_at(tie, target)) continue;
        world_start_edit(world);
        if (lr_body_reset(world, tie, target)) {
            lr_project_after_body(world, tie);
            FOR_EACH_TIE(world, tie, end) {
                Rope *span = tie_rope(world, end);
                if (span->settings.stiffness == INFINITY) rope_allow_length(span);
                lr_slack_restart(&span->slack, &span->solver);
            }
        }
        status = lr_world_commit(world);
    }
    return status;
}

// Obstacles move one at a time. Two that have a rope between them must take turns, in pieces that fit in the
// gap.
static double pieces_for(const LariatWorld *world, const Rigid *rigid, Pose to, bool is_shared) {
    double pieces = 1;
    FOR_EACH_RIDER(world, rigid, slot) {
        const Shape *shape = riding_shape(world, slot);
        if (is_shared && shape && link_rider(world, slot)->is_crowded)
            pieces = max_of(pieces, travel_of(shape, to) / LINK_GAP);
        if (!is_shared && riding_tie(world, slot))
            pieces = max_of(pieces, fabs(to.angle - rigid->frame.pose.angle) / MAX_TIE_TURN);
    }
    return min_of(ceil(pieces), MAX_PIECES);
}

// How much of its move a body has made after a turn. One that needs few pieces sits most turns out.
static double share_after(const Rigid *rigid, int turn, double turns) {
    return (int)(turn * rigid->pieces / turns + 0.5) / rigid->pieces;
}

static bool is_same_wrap_event(const LariatEvent *a, const LariatEvent *b) {
    return a->source.slot == b->source.slot && a->obstacle.object.slot == b->obstacle.object.slot;
}

// Between the moves of two riders a rope may touch a corner that it never really meets.
static void cancel_passing_wraps(LariatWorld *world, uint32_t first) {
    LariatEvent *events = world->events.items;
    uint32_t kept = first;
    for (uint32_t i = first; i < world->events.count; i++) {
        bool is_wrap = events[i].type == LARIAT_WRAP || events[i].type == LARIAT_UNWRAP;
        LariatEventType opposite = events[i].type == LARIAT_WRAP ? LARIAT_UNWRAP : LARIAT_WRAP;
        uint32_t twin = is_wrap ? kept : first;
        while (twin > first &&
               !(events[twin - 1].type == opposite && is_same_wrap_event(&events[twin - 1], &events[i]) &&
                 distance(events[twin - 1].corner, events[i].corner) < LINK_GAP * MAX_PIECES / 2))
            twin--;
        if (twin == first) {
            events[kept++] = events[i];
        } else {
            memmove(events + twin - 1, events + twin, (kept-- - twin) * sizeof *events);
        }
    }
    world->events.count = kept;
}

static Rigid *rigid_of(const LariatWorld *world, const LariatRigidPose *pose) {
    return pose->rigid < world->link->rigids.count ? &world->link->rigids.items[pose->rigid] : NULL;
}

LariatStatus lr_link_move(LariatWorld *world, const LariatRigidPose *poses, size_t count) {
    LariatStatus status = LARIAT_OK;
    uint32_t first_event = world->events.count;
    double turns = 1;
    for (const LariatRigidPose *pose = poses; pose < poses + count && status == LARIAT_OK; pose++) {
        Rigid *rigid = rigid_of(world, pose);
        Pose to = {pose->position, pose->angle};
        if (!rigid) continue;
        if (pose->is_teleport) status = teleport_riders(world, rigid, to);
        if (status == LARIAT_OK) status = lr_link_fit_insets(world, rigid, to);
        rigid->start = rigid->frame.pose;
        rigid->pieces = pieces_for(world, rigid, to, true);
        turns = max_of(turns, rigid->pieces);
    }
    for (int turn = 1; turn <= turns && status == LARIAT_OK; turn++) {
        for (const LariatRigidPose *pose = poses; pose < poses + count; pose++) {
            Rigid *rigid = rigid_of(world, pose);
            double share = rigid ? share_after(rigid, turn, turns) : 0;
            if (!rigid || share == share_after(rigid, turn - 1, turns)) continue;
            Pose from = rigid->frame.pose,
                 to = pose_between(rigid->start, (Pose){pose->position, pose->angle}, share);
            double pieces = pieces_for(world, rigid, to, false);
            for (int piece = 1; piece <= pieces && status == LARIAT_OK; piece++)
                status = move_riders(world, rigid, pose_between(from, to, piece / pieces));
        }
    }
    FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) {
        const LinkSlot *tie = status == LARIAT_OK ? link_rider(world, slot) : NULL;
        if (tie)
            status = free_tie(world, world->state.slots.items[slot].object,
                              tie_target(world, &world->link->rigids.items[tie->rigid].frame, slot));
    }
    cancel_passing_wraps(world, first_event);
    return status;
}
