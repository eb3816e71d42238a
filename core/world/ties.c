// Tying a rope's ends to bodies and obstacles, and letting go. On a body, an end is only as thick as the
// rope: the body does the colliding.
#include "geometry/cast.h"
#include "solve/recover.h"
#include "world/rope.h"

enum { MAX_APPROACHES = 32 };

static void renew_clearance(LariatWorld *world, Body *body) {
    body->clearance = body->radius;
    FOR_EACH_TIE(world, body, tie) {
        body->clearance = max_of(body->clearance, tie_rope(world, tie)->solver.path.radius);
    }
    lr_world_fit(world, &body->base, body_box(body));
    FOR_EACH_TIE(world, body, tie) lr_rope_fit(world, tie_rope(world, tie));
}

static void tie_on(LariatWorld *world, Rope *rope, LariatEnd end, Body *body) {
    rope->next_ties[end] = body->first_tie;
    body->first_tie = (Tie){rope->base.slot, end};
    nearby_forget(&body->nearby); // it sees what stops its ropes
    if (rope->solver.path.radius > body->clearance) renew_clearance(world, body);
}

static void untie(LariatWorld *world, const Rope *rope, LariatEnd end, Body *body) {
    Tie *link = &body->first_tie;
    while (link->slot != rope->base.slot || link->end != end)
        link = &tie_rope(world, *link)->next_ties[link->end];
    *link = rope->next_ties[end];
    nearby_forget(&body->nearby);
    if (body->clearance > body->radius) renew_clearance(world, body);
}

void lr_rope_untie(LariatWorld *world, Rope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope_body(world, rope, end)) untie(world, rope, end, rope_body(world, rope, end));
    }
}

// The body's list of ties is brought up to date only once the edit has succeeded.
static void set_attachment(const LariatWorld *world, Rope *rope, LariatEnd end, Ref target) {
    rope->attachments[end] = target;
    rope->solver.hand_radius =
        rope_body(world, rope, LARIAT_HAND) ? rope->solver.path.radius : rope->hand_radius;
}

// A hand that is let go of has its own size again, and a bungee with nothing on it snaps back.
static void settle(LariatWorld *world, Rope *rope) {
    Solver *solver = &rope->solver;
    if (!rope_body(world, rope, LARIAT_HAND) && solver->hand_radius > solver->path.radius) {
        Vec hand = path_end(&solver->path, LARIAT_HAND), free = hand;
        Probe probe = solver_probe(&world->work, solver);
        if (lr_free_disc(&world->work, solver->viewer, solver->tolerance, NULL, solver->hand_radius, &free) &&
            lr_rope_fits(&probe, hand, free, solver->path.radius)) {
            lr_rope_carry(world, rope, LARIAT_HAND, free);
        } else {
            solver->is_pinched = true;
        }
    }
    lr_rope_meet_limit(world, rope);
}

// A move that slides goes no further than its target was, so getting round a corner takes several.
static bool approach(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, bool is_trial) {
    Solver *solver = &rope->solver;
    double away = INFINITY;
    for (int i = 0; i < MAX_APPROACHES && !has_failed(world); i++) {
        if (is_trial) {
            lr_solver_move(&world->work, solver, end, target, INFINITY);
        } else {
            lr_rope_move(world, rope, end, target, INFINITY);
        }
        double last = away;
        away = distance(path_end(&solver->path, end), target);
        if (away <= solver_slop(solver)) return true;
        if (away >= last) break;
    }
    return false;
}

static bool can_reach(LariatWorld *world, Rope *rope, LariatEnd end, Body *body) {
    Solver *solver = &rope->solver;
    lr_body_probe(world, body);
    Probe probe = workspace_probe(&world->work, PLAIN_CACHE, solver->viewer, body->tolerance);
    if (!probe_is_open(&probe, body->now.position, solver->path.radius) ||
        !lr_path_begin(world_memory(world), &solver->path))
        return false;
    double extent = solver->extent, tolerance = solver->tolerance;
    bool arrives = approach(world, rope, end, body->now.position, true);
    lr_path_undo(&solver->path);
    solver->extent = extent;
    solver->tolerance = tolerance;
    return arrives;
}

static void take_end_to(LariatWorld *world, Rope *rope, LariatEnd end, const Body *body) {
    approach(world, rope, end, body->now.position, false);
    lr_rope_carry(world, rope, end, body->now.position);
    rope_allow_length(rope);
    rope->closing = 0;
}

LariatStatus lr_rope_attach(LariatWorld *world, Rope *rope, LariatEnd end, Ref target, bool *attached) {
    Ref old = rope->attachments[end];
    Body *old_body = rope_body(world, rope, end), *body = ref_find(world, target, LARIAT_BODY);
    set_attachment(world, rope, end, target);
    bool is_due = !body || body == old_body || can_reach(world, rope, end, body);
    world_start_edit(world);
    if (is_due && body != old_body && lr_world_enlist(world, &rope->base)) {
        if (body) take_end_to(world, rope, end, body);
        if (!body) settle(world, rope);
    }
    LariatStatus status = lr_world_commit(world);
    if (attached) *attached = is_due && status == LARIAT_OK;
    if (!is_due || status != LARIAT_OK) {
        set_attachment(world, rope, end, old);
        lr_rope_fit(world, rope);
        return status;
    }
    const Shape *carrier = ref_find(world, target, LARIAT_OBSTACLE);
    if (carrier) rope_take_hold(rope, carrier);
    if (old_body) untie(world, rope, end, old_body);
    if (body) tie_on(world, rope, end, body);
    lr_rope_fit(world, rope);
    return LARIAT_OK;
}

LariatStatus lr_body_destroy(LariatWorld *world, Body *body) {
    world_start_edit(world);
    FOR_EACH_TIE(world, body, tie) set_attachment(world, tie_rope(world, tie), tie.end, (Ref){0});
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        if (lr_world_enlist(world, &rope->base)) settle(world, rope);
    }
    LariatStatus status = lr_world_commit(world);
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        if (status != LARIAT_OK) set_attachment(world, rope, tie.end, slot_ref(world, body->base.slot));
        lr_rope_fit(world, rope);
    }
    if (status == LARIAT_OK) lr_world_remove(world, &body->base);
    return status;
}
