// Takes the riders to their rigid bodies' new poses.
#include <string.h>

#include "dynamics/edit_projection.h"
#include "dynamics/link/link.h"
#include "dynamics/obstacle.h"
#include "dynamics/passing.h"
#include "geometry/cast.h"

#define MAX_TIE_TURN 0.2 // radians by which a body turns away from its tie point before that follows

enum { MAX_PIECES = 16 };

static bool is_at(const Body *tie, Vec target) {
    return distance(tie->now.position, target) <= 2 * tie->clearance + LINK_GAP;
}

// Sliding goes no further than its target was, so getting round a corner takes a few tries.
static LariatStatus move_tie(LariatWorld *world, Body *tie, Vec target) {
    enum { TRIES = 3 };
    world_start_edit(world);
    for (int i = 0; i < TRIES && !same_point(tie->now.position, target) && lr_world_enlist(world, &tie->base);
         i++) {
        tie->tolerance = max_of(tie->tolerance, lr_tolerance(max_norm(target) + tie->clearance));
        Probe probe = lr_body_probe(world, tie);
        world->points.count = 0;
        lr_slide(&probe, tie->now.position, target, tie->clearance, &world->points);
        for (uint32_t k = 0; k < world->points.count; k++) lr_body_carry(world, tie, world->points.items[k]);
    }
    if (tie->base.is_enlisted) {
        lr_project_after_move(world, distance(tie->before.position, tie->now.position));
        FOR_EACH_TIE(world, tie, end) {
            if (tie_rope(world, end)->base.is_enlisted && !has_failed(world))
                lr_rope_meet_limit(world, tie_rope(world, end));
        }
        lr_count_as_motion(world);
    }
    LariatStatus status = lr_world_commit(world);
    // A thick rope's end cannot lie quite where a crate's corner meets the floor, but its side is there.
    Vec overhang = sub(target, tie->now.position);
    if (!is_at(tie, target)) overhang = (Vec){0, 0};
    FOR_EACH_TIE(world, tie, end) tie_rope(world, end)->solver.overhang[end.end] = overhang;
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

// A tie point on the leading side goes before the obstacles, and any other after them, so that neither is in
// the other's way.
static LariatStatus move_riders(LariatWorld *world, Rigid *rigid, Pose to) {
    LariatStatus status = LARIAT_OK;
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        if (!tie) continue;
        Vec target = pose_apply(to, link_rider(world, slot)->place);
        Probe probe = lr_body_probe(world, tie);
        if (probe_is_open(&probe, target, tie->clearance)) status = move_tie(world, tie, target);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        if (shape) status = lr_obstacle_move(world, shape, to);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        Vec target = tie ? pose_apply(to, link_rider(world, slot)->place) : (Vec){0, 0};
        if (tie && !same_point(tie->now.position, target)) status = move_tie(world, tie, target);
    }
    rigid->pose = to;
    return status;
}

static LariatStatus teleport_riders(LariatWorld *world, Rigid *rigid, Pose to) {
    LariatStatus status = LARIAT_OK;
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        if (!shape) continue;
        LinkSlot *rider = link_rider(world, slot);
        rider->inset = rider->girth - lr_link_room_to_inset(shape); // which a restore may have changed
        if (travel_of(shape, to) > 0) status = lr_link_replace(world, shape, to, 0);
    }
    FOR_EACH_RIDER(world, rigid, slot) {
        Body *tie = status == LARIAT_OK ? riding_tie(world, slot) : NULL;
        if (!tie) continue;
        Vec target = pose_apply(to, link_rider(world, slot)->place);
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
    rigid->pose = to;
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
            pieces = max_of(pieces, fabs(to.angle - rigid->pose.angle) / MAX_TIE_TURN);
    }
    return min_of(ceil(pieces), MAX_PIECES);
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
        rigid->start = rigid->pose;
        turns = max_of(turns, pieces_for(world, rigid, to, true));
    }
    for (int turn = 1; turn <= turns; turn++) {
        for (const LariatRigidPose *pose = poses; pose < poses + count; pose++) {
            Rigid *rigid = rigid_of(world, pose);
            if (!rigid) continue;
            Pose from = rigid->pose,
                 to = pose_between(rigid->start, (Pose){pose->position, pose->angle}, turn / turns);
            double pieces = pieces_for(world, rigid, to, false);
            for (int piece = 1; piece <= pieces && status == LARIAT_OK; piece++)
                status = move_riders(world, rigid, pose_between(from, to, piece / pieces));
        }
    }
    FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) {
        const LinkSlot *tie = status == LARIAT_OK ? link_rider(world, slot) : NULL;
        if (tie)
            status = free_tie(world, world->state.slots.items[slot].object,
                              pose_apply(world->link->rigids.items[tie->rigid].pose, tie->place));
    }
    cancel_passing_wraps(world, first_event);
    return status;
}
