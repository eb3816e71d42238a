// Tying a rope's ends to bodies and obstacles, and letting go. On a body, an end is only as thick as the
// rope: the body does the colliding.
#include "geometry/cast.h"
#include "solve/outline.h"
#include "solve/recover.h"
#include "solve/shot.h"
#include "world/solid_body.h"
#include "world/spans.h"

enum { MAX_APPROACHES = 32 };

static void renew_clearance(LariatWorld *world, Body *body) {
    body->clearance = body->radius;
    FOR_EACH_TIE(world, body, tie) {
        body->clearance = max_of(body->clearance, tie_rope(world, tie)->solver.path.radius);
    }
    lr_world_fit(world, &body->base, body_box(body));
    FOR_EACH_TIE(world, body, tie) lr_rope_fit(world, tie_rope(world, tie));
}

void lr_body_tie(LariatWorld *world, Body *body, Rope *rope, LariatEnd end) {
    body_wake(world, body);
    rope->next_ties[end] = body->first_tie;
    body->first_tie = (Tie){rope->base.slot, end};
    nearby_forget(&body->nearby); // it sees what stops its ropes
    if (rope->solver.path.radius > body->clearance) renew_clearance(world, body);
}

// It may be in another of the body's ropes, and they all stir with the body.
static Tie *link_to(LariatWorld *world, Body *body, const Rope *rope, LariatEnd end) {
    world_stir(world, body->base.slot);
    Tie *link = &body->first_tie;
    while (link->slot != rope->base.slot || link->end != end)
        link = &tie_rope(world, *link)->next_ties[link->end];
    return link;
}

void lr_body_retie(LariatWorld *world, Body *body, const Rope *old, Rope *new, LariatEnd end) {
    *link_to(world, body, old, end) = (Tie){new->base.slot, end};
    new->next_ties[end] = old->next_ties[end];
}

void lr_body_untie(LariatWorld *world, Body *body, const Rope *rope, LariatEnd end) {
    *link_to(world, body, rope, end) = rope->next_ties[end];
    body_wake(world, body);
    nearby_forget(&body->nearby);
    if (body->clearance > body->radius) renew_clearance(world, body);
}

void lr_rope_untie(LariatWorld *world, Rope *rope) {
    lr_rope_wake_loads(world, rope);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope_body(world, rope, end)) lr_body_untie(world, rope_body(world, rope, end), rope, end);
    }
}

// The body's list of ties is brought up to date only once the edit has succeeded.
static void set_attachment(const LariatWorld *world, Rope *rope, LariatEnd end, Ref target) {
    rope->attachments[end] = target;
    rope->solver.overhang[end] = (Vec){0, 0};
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
            lr_pinch_raise(&solver->pinch, PINCH_END);
        }
    }
    lr_rope_meet_limit(world, rope);
}

// The slop has room for a wall of no thickness, with an end resting on each side of it.
static bool is_walled_off(LariatWorld *world, Solver *solver, Vec from, Vec to) {
    Probe probe = solver_probe(&world->work, solver);
    const Edges *edges = probe_edges(&probe, (Region){from, to, 0}, 0);
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (lr_segments_cross(from, to, edge->from, edge->to, 0)) return true;
    }
    return false;
}

// A move that slides goes no further than its target was, so getting round a corner takes several.
bool lr_rope_approach(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, bool is_trial) {
    Solver *solver = &rope->solver;
    double away = INFINITY;
    for (int i = 0; i < MAX_APPROACHES && !has_failed(world); i++) {
        if (is_trial) {
            lr_solver_move(&world->work, solver, end, target, INFINITY);
        } else {
            lr_rope_move(world, rope, end, target, INFINITY);
        }
        double last = away;
        Vec reached = path_end(&solver->path, end);
        away = distance(reached, target);
        if (away <= solver_slop(solver)) return !is_walled_off(world, solver, reached, target);
        if (away >= last) break;
    }
    return false;
}

// A link keeps only half of the rope's radius clear, so the hand must slide along one that wraps.
void lr_rope_follow_link(LariatWorld *world, Rope *rope, const Strand *strand, uint32_t link) {
    const Path *guide = strand_path(strand, link);
    Probe probe = solver_probe(&world->work, &rope->solver);
    world->points.count = 0;
    if (guide) lr_path_outline(&probe, guide, 0, path_length(guide), FOLLOW_STEP, &world->points);
    Vec bead = strand->beads.items[link + 1].point;
    if (strand->radius > END_SKIN * strand->tolerance) {
        for (uint32_t i = 0; i < world->points.count; i++)
            lr_rope_approach(world, rope, LARIAT_HAND, world->points.items[i], true);
        lr_rope_approach(world, rope, LARIAT_HAND, bead, true);
        world->points.count = 0;
    }
    if (array_push(probe.memory, &world->points, bead))
        lr_path_drag(&probe, &rope->solver.path, LARIAT_HAND, world->points.items, world->points.count);
}

bool lr_rope_fits_at(LariatWorld *world, const Rope *rope, Body *body) {
    world_stir(world, body->base.slot); // its tolerance may widen
    lr_body_probe(world, body);
    Probe probe = workspace_probe(&world->work, PLAIN_CACHE, rope->solver.viewer, body->tolerance);
    return probe_is_open(&probe, body->now.position, rope->solver.path.radius);
}

static void start_anew(LariatWorld *world, Rope *rope, Vec start, bool is_trial) {
    if (!lr_path_lay(world_memory(world), &rope->solver.path, start, start) || is_trial) return;
    lr_sensors_note_jump(world, rope->solver.viewer);
    lr_slack_lock(world_memory(world), &rope->slack);
    lr_rope_leave_box(world, rope);
}

// Sliding alone could take the end round the wrong side of a corner that its line of sight only just clears.
static bool walk_to(LariatWorld *world, Rope *rope, LariatEnd end, const Body *body, bool is_trial) {
    LariatEnd other = other_end(end);
    bool is_held = rope_body(world, rope, other) || rope->grips[other].slot || rope->is_linked;
    Shot shot =
        lr_solver_plan_shot(&world->work, &rope->solver, end, body->now.position, !is_held, &world->points);
    if (shot.is_blocked) return false;
    if (shot.starts_anew) start_anew(world, rope, shot.start, is_trial);
    for (uint32_t i = 0; i + 1 < world->points.count; i++)
        lr_rope_approach(world, rope, end, world->points.items[i], is_trial);
    return lr_rope_approach(world, rope, end, body->now.position, is_trial);
}

static bool can_reach(LariatWorld *world, Rope *rope, LariatEnd end, Body *body) {
    Solver *solver = &rope->solver;
    if (!lr_rope_fits_at(world, rope, body) || !lr_path_begin(world_memory(world), &solver->path))
        return false;
    double extent = solver->extent, tolerance = solver->tolerance;
    bool arrives = walk_to(world, rope, end, body, true);
    lr_path_undo(&solver->path);
    solver->extent = extent;
    solver->tolerance = tolerance;
    return arrives;
}

static void take_end_to(LariatWorld *world, Rope *rope, LariatEnd end, const Body *body) {
    walk_to(world, rope, end, body, false);
    lr_rope_carry(world, rope, end, body->now.position);
    lr_span_borrow(world, rope, FREE_GRIPS);
    rope_allow_length(rope);
    rope_place(world, rope);
}

LariatStatus lr_rope_attach(LariatWorld *world, Rope *rope, LariatEnd end, Ref target, bool *attached) {
    Ref old = rope->attachments[end];
    Vec anchor = path_end(&rope->solver.path, LARIAT_ANCHOR);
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
    const Shape *carrier = ref_find(world, rope->attachments[LARIAT_ANCHOR], LARIAT_OBSTACLE);
    bool has_anchor_moved = !same_point(anchor, path_end(&rope->solver.path, LARIAT_ANCHOR));
    if (carrier && (end == LARIAT_ANCHOR || has_anchor_moved)) rope_take_hold(rope, carrier);
    if (carrier && end == LARIAT_ANCHOR && old.slot != target.slot) rope_place(world, rope);
    lr_rope_wake_loads(world, rope);
    if (old_body) lr_body_untie(world, old_body, rope, end);
    if (body) lr_body_tie(world, body, rope, end);
    lr_rope_fit(world, rope);
    return LARIAT_OK;
}

LariatStatus lr_body_destroy(LariatWorld *world, Body *body) {
    world_start_edit(world);
    FOR_EACH_TIE(world, body, tie) set_attachment(world, tie_rope(world, tie), tie.end, (Ref){0});
    if (body->shape) {
        lr_solids_remove(&world->state.solids, body->shape);
        lr_solid_body_announce(world, body->shape, NULL);
    }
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
    if (status != LARIAT_OK) {
        if (body->shape) lr_solids_put_back(world_memory(world), &world->state.solids, body->shape);
        return status;
    }
    if (world->state.solid_bodies > 0) lr_wake_bodies_in(world, body_box(body));
    world->state.solid_bodies -= body->shape != NULL;
    lr_world_remove(world, &body->base);
    return LARIAT_OK;
}
