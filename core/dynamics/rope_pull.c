// A rope's pull outside the bodies' steps: hauling at once, towing, and the winch's drum.
#include "dynamics/rig.h"

// Seconds for which an end counts as under way after a move. Its first move is a jump, and gives no speed.
#define TOWING_TIME 0.1

#define MAX_STRAIN 0.01 // of a rigid rope that can break

static Body *movable_body(const LariatWorld *world, const Rope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *body = rope_body(world, rope, end);
        if (body && body_is_movable(body)) return body;
    }
    return NULL;
}

void lr_rope_haul(LariatWorld *world, Rope *rope) {
    Body *body = rope_is_too_long(world, rope) ? movable_body(world, rope) : NULL;
    Rig *rig = body && !has_failed(world) ? lr_rig_gather(world, body) : NULL;
    if (!rig) return;
    lr_rig_haul(rig);
    lr_rig_disband(rig);
}

void lr_ropes_haul(LariatWorld *world) {
    for (uint32_t i = 0, count = world->edit.count; i < count; i++) {
        Object *object = world->edit.items[i];
        if (object_type(world, object) == LARIAT_ROPE) lr_rope_haul(world, (Rope *)object);
    }
}

// Tells a body how far the edit has moved the other end of its rope, unless a body with a mass is there too.
static void note_travel(LariatWorld *world, const Rope *rope) {
    const Path *path = &rope->solver.path;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *load = rope_body(world, rope, other_end(end)), *carrier = rope_body(world, rope, end);
        uint32_t index = end == LARIAT_HAND ? path->before.count - 1 : 0;
        if (!load || !body_is_movable(load) || (carrier && body_is_movable(carrier)) ||
            index < path->untouched)
            continue;
        Vec from = path->before.items[index].center, to = path_end(path, end);
        if (!same_point(from, to) && lr_world_enlist(world, &load->base))
            load->now.far_travel = add(load->now.far_travel, sub(to, from));
    }
}

void lr_count_as_motion(LariatWorld *world) {
    for (uint32_t i = 0, count = world->edit.count; i < count && !has_failed(world); i++) {
        Object *object = world->edit.items[i];
        if (object_type(world, object) == LARIAT_ROPE) note_travel(world, (Rope *)object);
    }
    if (has_failed(world)) return;
    FOR_EACH_EDITED(world, object) {
        if (object_type(world, *object) == LARIAT_BODY) {
            Body *body = (Body *)*object;
            if (!body->is_crushed)
                body->now.lead = add(body->now.lead, sub(body->now.position, body->before.position));
        } else if (object_type(world, *object) == LARIAT_ROPE) {
            Rope *rope = (Rope *)*object;
            if (!rope->was_laid_anew) rope->closing += path_length(&rope->solver.path) - rope->before.length;
        }
    }
}

bool lr_rope_tow(LariatWorld *world, Rope *rope, LariatEnd end, Vec target) {
    if (!rope_body(world, rope, other_end(end)) ||
        !(movable_body(world, rope) || rope_is_elastic(world, rope)))
        return false;
    Solver *solver = &rope->solver;
    double limit = max_of(solver->max_length, path_length(&solver->path));
    world_start_edit(world);
    if (lr_world_enlist(world, &rope->base)) {
        lr_rope_move(world, rope, end, target, INFINITY);
        lr_rope_haul(world, rope);
    }
    if (!has_failed(world) && rope_is_too_long(world, rope)) {
        lr_rope_draw_in(world, rope, end, limit);
        if (path_length(&solver->path) > limit + solver_slop(solver)) {
            lr_world_finish(world, true);
            return false;
        }
    }
    if (rope->towing_time > 0) lr_count_as_motion(world);
    lr_world_report(world);
    if (!has_failed(world)) rope->has_towed = true;
    lr_world_finish(world, has_failed(world));
    return true;
}

double lr_rope_reeled(const Rope *rope, double time) {
    const LariatRopeSettings *settings = &rope->settings;
    double length = rope->solver.max_length, longest = min_of(settings->reel_max, LARIAT_MAX_COORDINATE);
    if (settings->reel_speed == 0) return length;
    return clamp(length + settings->reel_speed * time, min_of(settings->reel_min, length),
                 max_of(longest, length));
}

void lr_rope_wind(const LariatWorld *world, Rope *rope, double wanted, bool is_stalled) {
    double *limit = &rope->solver.max_length, length = path_length(&rope->solver.path);
    if (wanted > *limit) {
        // A drum that pays out makes slack, unless the rope had not been drawn off it that far.
        if (rope->slack.deployed >= *limit - solver_slop(&rope->solver) &&
            rope->settings.retract_speed == 0) {
            rope->slack.deployed = wanted;
            slack_wake(&rope->slack);
        }
        *limit = wanted;
    } else if (rope_is_elastic(world, rope)) {
        *limit = clamp(length - rope->settings.reel_force / rope->settings.stiffness, wanted, *limit);
    } else {
        *limit = is_stalled && length > wanted + solver_slop(&rope->solver) ? min_of(length, *limit) : wanted;
    }
}

double lr_rope_start_update(Rope *rope, double dt) {
    double closing = rope->closing;
    rope->closing = rope->tension = 0;
    rope->towing_time = rope->has_towed ? TOWING_TIME : max_of(rope->towing_time - dt, 0);
    rope->has_towed = false;
    if (rope->settings.reel_speed != 0 && rope->solver.max_length == INFINITY)
        rope->solver.max_length = rope->slack.deployed;
    return closing;
}

static void update_without_rig(LariatWorld *world, Rope *rope, double dt) {
    Solver *solver = &rope->solver;
    lr_rope_start_update(rope, dt);
    double wanted = lr_rope_reeled(rope, dt);
    if (wanted != solver->max_length && !has_failed(world) && lr_rope_begin(world, rope)) {
        if (!rope_body(world, rope, LARIAT_HAND) && !rope_is_elastic(world, rope) &&
            path_length(&solver->path) > wanted)
            lr_rope_draw_in(world, rope, LARIAT_HAND, wanted);
        lr_rope_wind(world, rope, wanted, true);
        lr_rope_end(world, rope);
    }
    if (rope_is_elastic(world, rope))
        rope->tension = rope->settings.stiffness * max_of(path_length(&solver->path) - solver->max_length, 0);
    else if (solver->max_length > wanted && rope->settings.reel_force < INFINITY)
        rope->tension = rope->settings.reel_force;
    rope->pull = rope->tension;
}

void lr_rope_update_unloaded(LariatWorld *world, Rope *rope, double dt) {
    if (rope->is_linked) return;
    if (!movable_body(world, rope)) update_without_rig(world, rope, dt);
    // No finite force stretches a rigid rope, so one that is held past its limit is past its strength too.
    double excess = path_length(&rope->solver.path) - (1 + MAX_STRAIN) * rope->solver.max_length;
    if (excess > 0 && rope_is_too_long(world, rope) && rope->settings.stiffness == INFINITY &&
        rope->settings.break_tension < INFINITY)
        rope->tension = max_of(rope->tension, nextafter(rope->settings.break_tension, INFINITY));
}
