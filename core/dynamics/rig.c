// Gathering a rig, and listing its rules.
#include "dynamics/rig.h"

static void add_member(Rig *rig, Body *body) {
    LariatWorld *world = rig->world;
    Memory *memory = world_memory(world);
    uint32_t index = rig->members.count;
    if (!array_reserve(memory, &rig->members, index + 1) ||
        !array_reserve(memory, &rig->system.particles, index + 1) || !lr_world_enlist(world, &body->base))
        return;
    rig->system.particles.count = rig->members.count = index + 1;
    body->particle = index;
    Member *member = &rig->members.items[index];
    member->body = body;
    member->inverse_mass = 1 / body->mass;
    member->repayment = (Vec){0, 0};
    if (body->mass < INFINITY) rig->mass += body->mass;
    rig->tolerance = min_of(rig->tolerance, lr_body_probe(world, body).tolerance);
}

// A rope is listed from the first of its bodies to be gathered.
static void add_line(Rig *rig, const Body *body, Rope *rope, LariatEnd end) {
    Body *other = rope_body(rig->world, rope, other_end(end));
    if (other && !other->particle && body_is_movable(other)) add_member(rig, other);
    Line line = {.rope = rope, .owner = body->particle};
    line.particles[end] = body->particle;
    line.particles[other_end(end)] = other ? other->particle : 0;
    if (other && other->particle && (other == body ? end == LARIAT_HAND : other->particle < body->particle))
        return;
    if (lr_world_enlist(rig->world, &rope->base))
        (void)array_push(world_memory(rig->world), &rig->lines, line);
}

Rig *lr_rig_gather(LariatWorld *world, Body *body) {
    Memory *memory = world_memory(world);
    if (!world->rig) world->rig = lr_allocate(memory, sizeof *world->rig);
    Rig *rig = world->rig;
    if (!rig || !array_reserve(memory, &rig->members, 2u) ||
        !array_reserve(memory, &rig->system.particles, 2u))
        return NULL;
    rig->world = world;
    rig->members.count = 1;
    rig->system.particles.items[0] = (PointMass){0};
    rig->lines.count = 0;
    rig->mass = 0;
    rig->tolerance = INFINITY;
    add_member(rig, body);
    for (uint32_t i = 1; i < rig->members.count && !memory->failure; i++) {
        const Body *next = rig->members.items[i].body;
        FOR_EACH_TIE(world, next, tie) add_line(rig, next, tie_rope(world, tie), tie.end);
    }
    if (!memory->failure) return rig;
    lr_rig_disband(rig);
    return NULL;
}

void lr_rig_disband(Rig *rig) {
    FOR_EACH_MEMBER(rig, member) member->body->particle = 0;
}

void lr_rig_free(Memory *memory, Rig *rig) {
    if (!rig) return;
    array_free(memory, &rig->members);
    array_free(memory, &rig->lines);
    lr_impulses_free(memory, &rig->system);
    lr_free(memory, rig, sizeof *rig);
}

Rule lr_line_rule(const Line *line) {
    Rule rule = {.least = -INFINITY};
    int count = 0;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (!line->particles[end]) continue;
        rule.particles[count] = line->particles[end];
        rule.directions[count++] = path_end_leg(&line->rope->solver.path, end).direction;
    }
    return rule;
}

double lr_line_lever(const Rig *rig, const Line *line) {
    double lever = INFINITY;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (!line->particles[end]) continue;
        const Body *body = rig->members.items[line->particles[end]].body;
        double least = max_of(body->clearance / 4, END_SKIN * body->tolerance);
        lever = min_of(lever, max_of(path_end_leg(&line->rope->solver.path, end).length, least));
    }
    return lever;
}

static uint32_t add_rule(Rig *rig, const Rule *rule) {
    return array_push(world_memory(rig->world), &rig->system.rules, *rule) ? rig->system.rules.count - 1
                                                                           : NO_RULE;
}

// A disc that cannot spin would jam on every corner that a winch pulls it over.
static bool is_rolling_over(const Rig *rig, const Body *body) {
    FOR_EACH_TIE(rig->world, body, tie) {
        const Rope *rope = tie_rope(rig->world, tie);
        const Path *path = &rope->solver.path;
        if (rope->pull > 0 && lr_rope_reeled(rope, rig->step) < rope->solver.max_length &&
            path_wrap_count(path) > 0 && path_end_leg(path, tie.end).length < 3 * body->clearance)
            return true;
    }
    return false;
}

static void list_touch(Rig *rig, const Member *member, Touch *touch, TouchPlanner *plan, bool has_friction) {
    Rule rule = {.particles = {member->body->particle}, .directions = {touch->normal}};
    touch->rule = plan(rig, member, touch, &rule) ? add_rule(rig, &rule) : NO_RULE;
    if (touch->rule == NO_RULE || !has_friction || member->body->friction == 0 ||
        is_rolling_over(rig, member->body))
        return;
    rule.directions[0] = perp(touch->normal);
    rule.least = dot(sub(touch->velocity, member->repayment), rule.directions[0]);
    rule.effort = INFINITY;
    rule.grip = member->body->friction;
    add_rule(rig, &rule);
}

void lr_rig_list_rules(Rig *rig, TouchPlanner *plan_touch, bool has_friction) {
    rig->system.rules.count = 0;
    uint32_t next = 0;
    FOR_EACH_MEMBER(rig, member) {
        *member_particle(rig, member) = (PointMass){member->free_velocity, member->inverse_mass, 0};
        for (int i = 0; i < member->touch_count; i++)
            list_touch(rig, member, &member->touches[i], plan_touch, has_friction);
        for (; next < rig->lines.count && rig->lines.items[next].owner == member->body->particle; next++) {
            Line *line = &rig->lines.items[next];
            line->rule = line->plan.least > -INFINITY ? add_rule(rig, &line->plan) : NO_RULE;
        }
    }
}
