// Taking the real bodies where the model's went. Their ropes, and the lines that a solid body meets, follow
// by swept geometry.
#include "dynamics/island/island.h"

#include "dynamics/winch.h"
#include "geometry/cast.h"
#include "solve/recover.h"
#include "world/solid_body.h"

// A body whose way bends by less than this share of its radius goes straight to its end, if nothing is in
// between.
#define STRAIGHT_ENOUGH 0.25

enum { MAX_TURNS = 8 }; // in which bodies wait for those in their way

static bool follows_model(const Island *island, const IslandBody *body) {
    return is_dynamic(body) || (island->dt == 0 && &body->body->base == island->seed);
}

// The real body has been pushed ahead by the drivers, so its way starts there and closes in on the model's.
static Vec keyframe_target(const Island *island, const IslandBody *body, uint32_t keyframe) {
    Vec point =
        island->trail.items[keyframe * island->bodies.count + (uint32_t)(body - island->bodies.items)];
    return add_scaled(point, body->body->now.shift, island->keyframes.items[keyframe]);
}

static bool is_way_straight(const Island *island, const IslandBody *body) {
    uint32_t last = island->keyframes.count - 1;
    Body *real = body->body;
    Vec from = real->now.position, to = keyframe_target(island, body, last);
    double most = STRAIGHT_ENOUGH * real->clearance;
    for (uint32_t i = 0; i < last; i++) {
        if (squared_segment_distance(from, to, keyframe_target(island, body, i)) > most * most) return false;
    }
    if ((island->has_contacts && real->shape) || body->first_partner) return false;
    Probe probe = lr_body_probe(island->world, real);
    Hit hit;
    return !lr_cast(&probe, from, to, real->clearance, &hit);
}

static void move_body(Island *island, IslandBody *body, Vec to) {
    Body *real = body->body;
    body->has_moved = true;
    if (same_point(to, real->now.position) || !isfinite(to.x + to.y)) return; // the model may overflow
    // The model's way is known to be clear, unless it went among solids that are no longer there.
    island->pieces.count = 0;
    if (island->has_drivers || (island->dt > 0 && max_norm(real->now.shift) > 0)) {
        lr_body_slide(island->world, real, real->now.position, to, &island->pieces);
    } else {
        (void)array_push(island_memory(island), &island->pieces, to);
    }
    for (uint32_t i = 0; i < island->pieces.count && !has_failed(island->world); i++) {
        lr_body_carry(island->world, real, island->pieces.items[i]);
        if (real->shape) lr_solid_body_sweep(island->world, real);
    }
}

// The square of how near the two come if this one moves first, and then the other.
static double nearest_pass(const Island *island, const IslandBody *first, const IslandBody *second,
                           uint32_t keyframe) {
    Vec from = second->body->now.position, target = keyframe_target(island, first, keyframe);
    return min_of(squared_segment_distance(first->body->now.position, target, from),
                  squared_segment_distance(from, keyframe_target(island, second, keyframe), target));
}

// Two bodies that the model has kept apart have a line between them, and in one of the two orders neither
// crosses it.
static void choose_order(const Island *island, IslandBody *body, IslandBody *other, uint32_t keyframe) {
    if (body->has_moved || other->has_moved) return;
    double ahead = nearest_pass(island, body, other, keyframe),
           behind = nearest_pass(island, other, body, keyframe);
    double apart = body->body->clearance + other->body->clearance + island->standoff;
    if (min_of(ahead, behind) < apart * apart && fabs(ahead - behind) > apart * island->tolerance)
        (ahead < behind ? body : other)->is_waiting = true;
}

// Bodies go one at a time, so the one in front goes first: it would otherwise squeeze what lies between them.
static void go_to_keyframe(Island *island, uint32_t keyframe) {
    FOR_EACH_BODY(island, body) body->has_moved = !follows_model(island, body);
    for (int turn = 0, is_any_waiting = true; is_any_waiting; turn++) {
        FOR_EACH_BODY(island, body) body->is_waiting = false;
        FOR_EACH_BODY(island, body) {
            FOR_EACH_NEIGHBOUR(island, turn < MAX_TURNS ? body->first_partner : 0, partner)
                choose_order(island, body, &island->bodies.items[partner->index], keyframe);
        }
        is_any_waiting = false;
        FOR_EACH_BODY(island, body) {
            is_any_waiting |= body->is_waiting;
            if (!body->is_waiting && !body->has_moved)
                move_body(island, body, keyframe_target(island, body, keyframe));
        }
    }
}

static void commit_limits(Island *island) {
    LariatWorld *world = island->world;
    FOR_EACH_ROPE(island, rope) {
        if (rope->slid != 0) lr_grip_slide(world, span_grip(world, rope->rope, LARIAT_HAND), rope->slid);
    }
    FOR_EACH_ROPE(island, rope) {
        if (rope->is_loaded && rope->limit != rope->rope->solver.max_length &&
            lr_world_enlist(world, &rope->rope->base))
            lr_winch_set_limit(rope->rope, rope->limit);
    }
}

// In a jam, a body can be left sunk in a solid one, and take its rope in with it. The rope is then pinched.
static void note_pinches(Island *island) {
    LariatWorld *world = island->world;
    FOR_EACH_ROPE(island, rope) {
        Solver *solver = &rope->rope->solver;
        bool is_carried = rope->ends[LARIAT_ANCHOR] != NO_BODY || rope->ends[LARIAT_HAND] != NO_BODY;
        if (is_carried && rope->first_solid && rope->rope->base.is_enlisted && !solver_is_pinched(solver) &&
            !has_failed(world) && !lr_solver_is_clear(&world->work, solver, lr_path_box(&solver->path)))
            lr_pinch_raise(&solver->pinch, PINCH_END);
    }
}

void lr_island_commit(Island *island) {
    bool is_straight = island->keyframes.count > 1;
    FOR_EACH_BODY(island, body) {
        if (!follows_model(island, body) || !lr_world_enlist(island->world, &body->body->base)) continue;
        is_straight = is_straight && is_way_straight(island, body);
    }
    for (uint32_t i = is_straight ? island->keyframes.count - 1 : 0;
         i < island->keyframes.count && !has_failed(island->world); i++)
        go_to_keyframe(island, i);
    commit_limits(island);
    FOR_EACH_BODY(island, body) {
        if (body->body->shape) lr_solid_body_settle(island->world, body->body);
    }
    note_pinches(island);
}
