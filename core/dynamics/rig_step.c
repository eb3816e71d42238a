// Bodies advance by RATTLE, which keeps a swing's energy and a winch's angular momentum. A step is half a
// kick by the forces; impulses along the legs as they are now, such that a straight drift ends within every
// leash; the drift; the other half kick; and impulses that leave no speed into a rope or a surface.
//
// Obstacles and towing ends move before the update, and push or pull bodies at once. That lead is motion
// which belongs to the update, so it is taken out of the drift again. Whatever caused it is then still in the
// way, and gives the body its speed through the ordinary rules.
#include "dynamics/rig.h"
#include "geometry/cast.h"

#define LONGEST_STEP (1 / 120.0)
#define SHORTEST_STEP (1 / 4000.0)
#define BOUNCE_TIME 1e-5

enum { MAX_BEND_ROUNDS = 8, MAX_TIMED_BOUNCES = 16 };

static void kick(Rig *rig) {
    double time = rig->step / 2;
    rig->momentum = 0;
    FOR_EACH_MEMBER(rig, member) {
        Body *body = member->body;
        // Drag takes the same share of every steady force's work, the ropes' included.
        double drag = body->damping * time, share = drag > 0 ? -lr_expm1(-drag) / drag : 1;
        member->inverse_mass = share / body->mass;
        body_speed_up(body,
                      add_scaled(mul(member->acceleration, share * time), body->now.velocity, -share * drag));
        member->free_velocity = sub(body->now.velocity, member->repayment);
        rig->momentum += body->mass * (norm(member->free_velocity) + 8 * time * norm(member->acceleration));
    }
}

static bool solve(Rig *rig) {
    return lr_impulses_solve(world_memory(rig->world), &rig->system, rig->tolerance / rig->step);
}

static void solve_afresh(Rig *rig, TouchPlanner *plan_touch) {
    lr_rig_list_rules(rig, plan_touch, true);
    solve(rig);
}

static double impulse_of(const Rig *rig, uint32_t rule) {
    return rule == NO_RULE ? 0 : rig->system.rules.items[rule].impulse;
}

static void take_impulses(Rig *rig) {
    FOR_EACH_MEMBER(rig, member) {
        member->body->now.velocity = clamped(add(member_particle(rig, member)->velocity, member->repayment));
        for (int i = 0; i < member->touch_count; i++)
            member->touches[i].impulse += impulse_of(rig, member->touches[i].rule);
    }
    FOR_EACH_LINE(rig, line) line->impulse += impulse_of(rig, line->rule);
}

// Standing still is always possible. Going faster to keep ahead of an obstacle may not be.
static void ask_rate(const Rig *rig, Rule *rule, double rate) {
    rule->least = min_of(rate, 0);
    rule->wish = rate;
    rule->effort = rate > 0 ? lr_rig_effort(rig, rate) : 0;
}

static double surface_rate(const Member *member, const Touch *touch) {
    return dot(sub(touch->velocity, member->repayment), touch->normal);
}

static bool plan_drift(const Rig *rig, const Member *member, const Touch *touch, Rule *rule) {
    double gap = touch->gap > 2 * member->body->tolerance ? touch->gap : 0;
    ask_rate(rig, rule, (touch->is_behind ? surface_rate(member, touch) : 0) - gap / rig->step);
    return true;
}

static bool plan_rest(const Rig *rig, const Member *member, const Touch *touch, Rule *rule) {
    ask_rate(rig, rule, surface_rate(member, touch));
    // An obstacle that has caught up with a body is there even if the body's own drift has left it.
    bool was_caught = !touch->is_behind && touch->gap <= 2 * member->body->tolerance &&
                      dot(member->shift, touch->normal) < rule->wish * rig->step;
    return touch->impulse > 0 || was_caught ||
           (!touch->is_behind &&
            touch->gap + dot(member->shift, touch->normal) <= 2 * member->body->tolerance);
}

// Has each leash allow for the turning of its legs. Returns the largest change, in slops, of one that
// matters.
static double allow_for_bends(Rig *rig) {
    double largest = 0;
    FOR_EACH_LINE(rig, line) {
        if (line->rule == NO_RULE || rope_is_elastic(rig->world, line->rope)) continue;
        Rule *rule = &rig->system.rules.items[line->rule];
        double bend = lr_line_bend(rig, line), change = fabs(bend - line->bend);
        line->bend = bend;
        rule->least = line->plan.least + bend / rig->step;
        rule->wish = line->plan.wish + bend / rig->step;
        if (rule->impulse > 0 || rule_rate(&rig->system, rule) < rule->wish)
            largest = max_of(largest, change / solver_slop(&line->rope->solver));
    }
    return largest;
}

// False if no impulses along the legs can do it, as when a rope turns too far in a step.
static bool solve_with_bends(Rig *rig) {
    FOR_EACH_LINE(rig, line) line->bend = 0;
    double last = INFINITY;
    for (int round = 0; round < MAX_BEND_ROUNDS; round++) {
        double change = allow_for_bends(rig);
        if (change <= 1.0 / 16) break;
        if (change > max_of(last / 2, 1) || !solve(rig)) return false;
        last = change;
    }
    return true;
}

// Twice the kinetic energy.
static double energy_of(const Rig *rig) {
    double energy = 0;
    FOR_EACH_MEMBER(rig, member) {
        Vec velocity = member_particle(rig, member)->velocity;
        energy += member->body->mass * dot(velocity, velocity);
    }
    return energy;
}

static void solve_drift(Rig *rig) {
    solve_afresh(rig, plan_drift);
    if (rig->lines.count == 0) return;
    // A rope that is nearly opposed to another, or to a surface, can meet its bend only by flinging a body.
    double gain = 1.002, free = 0;
    FOR_EACH_MEMBER(rig, member)
        free += member->body->mass * dot(member->free_velocity, member->free_velocity);
    FOR_EACH_LINE(rig, line) gain = line->plan.effort > 0 ? 1.06 : gain;
    double most = gain * max_of(free, energy_of(rig));
    if (solve_with_bends(rig) && energy_of(rig) <= most) return;
    // Straight rules can always be met. The haul then takes the bodies back in, at the cost of some energy.
    solve_afresh(rig, plan_drift);
}

static void drift(Rig *rig) {
    FOR_EACH_MEMBER(rig, member) lr_find_touches(rig, member, true);
    FOR_EACH_LINE(rig, line) {
        line->impulse = 0;
        lr_line_plan_drift(rig, line);
    }
    for (int tries = MAX_CONTACTS, again = true; again && !has_failed(rig->world); tries--) {
        solve_drift(rig);
        again = false;
        FOR_EACH_MEMBER(rig, member) {
            PointMass *particle = member_particle(rig, member);
            Vec from = member->body->now.position, wish = mul(particle->velocity, rig->step);
            member->shift = wish;
            if (!is_place(add(from, wish))) member->shift = sub(clamped(add(from, wish)), from);
            again |= lr_meets_surface(rig, member, true, tries > 0);
            if (distance(member->shift, wish) > 64 * END_SKIN * member->body->tolerance)
                particle->velocity = mul(member->shift, 1 / rig->step);
        }
    }
    if (has_failed(rig->world)) return;
    take_impulses(rig);
    FOR_EACH_MEMBER(rig, member)
        lr_body_carry(rig->world, member->body, add(member->body->now.position, member->shift));
    FOR_EACH_LINE(rig, line) lr_line_wind(rig, line);
}

static void come_to_rest(Rig *rig) {
    FOR_EACH_LINE(rig, line) lr_line_plan_rest(rig, line);
    solve_afresh(rig, plan_rest);
    take_impulses(rig);
}

// The speed at which a body met a surface, or 0 if that is too little to outlast its weight for two steps.
static double impact_speed(const Member *member, const Touch *touch) {
    double speed = dot(sub(touch->velocity, member->start_velocity), touch->normal);
    double pressure = -dot(member->acceleration, touch->normal);
    if (touch->impulse == 0 || speed <= 0) return 0;
    speed = sqrt(max_of(speed * speed + 2 * pressure * max_of(touch->gap, 0), 0));
    return member->body->restitution * speed > pressure * LONGEST_STEP ? speed : 0;
}

static bool bounce(Member *member) {
    Body *body = member->body;
    Vec velocity = body->now.velocity, frame = {0, 0};
    for (int i = 0; i < member->touch_count; i++) {
        const Touch *touch = &member->touches[i];
        double speed = body->restitution * impact_speed(member, touch);
        double lack = speed - dot(sub(velocity, touch->velocity), touch->normal);
        if (speed == 0 || lack <= 0) continue;
        velocity = add_scaled(velocity, touch->normal, lack);
        frame = touch->velocity;
    }
    if (same_point(velocity, body->now.velocity)) return false;
    // Bounces off two surfaces at once must not add up to more than came in.
    Vec before = sub(member->start_velocity, frame), after = sub(velocity, frame);
    double most = max_of(dot(before, before) + 2 * dot(member->acceleration, member->shift), 0);
    most = max_of(sqrt(most), distance(body->now.velocity, frame));
    if (norm(after) > most) velocity = add_scaled(frame, after, most / norm(after));
    body->now.velocity = velocity;
    return true;
}

// A body that has to be hauled back by more than rounding was not held by the rules, as when it is far too
// heavy for the body that it hangs from. It loses that speed here.
static void take_up_excess(Rig *rig, double old_excess) {
    if (lr_rig_excess(rig) == 0) return;
    FOR_EACH_MEMBER(rig, member) member->drifted_to = member->body->now.position;
    lr_rig_tighten(rig, old_excess);
    FOR_EACH_MEMBER(rig, member) {
        Body *body = member->body;
        Vec back = mul(sub(body->now.position, member->drifted_to), 1 / rig->step), way = unit_or(back, back);
        if (norm(back) > 1e-3 * norm(body->now.velocity))
            body_speed_up(body, mul(way, clamp(-dot(body->now.velocity, way), 0, norm(back))));
    }
}

static void take_step(Rig *rig) {
    double excess = lr_rig_excess(rig);
    FOR_EACH_LINE(rig, line) lr_line_tame_whirl(rig, line);
    FOR_EACH_MEMBER(rig, member) member->start_velocity = member->body->now.velocity;
    kick(rig);
    drift(rig);
    if (has_failed(rig->world)) return;
    kick(rig);
    come_to_rest(rig);
    bool has_bounced = false;
    FOR_EACH_MEMBER(rig, member) {
        for (int i = 0; i < member->touch_count; i++) {
            const Touch *touch = &member->touches[i];
            if (touch->impulse > 0 || touch->rule != NO_RULE)
                lr_note_contact(rig->world, member->body, touch->obstacle, touch->normal);
        }
        if (member->body->restitution > 0) has_bounced |= bounce(member);
        member->free_velocity = sub(member->body->now.velocity, member->repayment);
    }
    if (has_bounced) come_to_rest(rig);
    FOR_EACH_LINE(rig, line) {
        line->rope->pull = line->impulse / rig->step;
        line->rope->tension += line->impulse / rig->dt;
    }
    take_up_excess(rig, excess);
}

// Whether what gave a body its lead is still there to give it the speed.
static bool is_still_led(const Rig *rig, Member *member) {
    const Body *body = member->body;
    FOR_EACH_TIE(rig->world, body, tie) {
        const Rope *rope = tie_rope(rig->world, tie);
        if (solver_is_taut(&rope->solver) && !rope_is_elastic(rig->world, rope) &&
            dot(path_end_leg(&rope->solver.path, tie.end).direction, body->now.lead) > 0)
            return true;
    }
    lr_find_touches(rig, member, false);
    for (int i = 0; i < member->touch_count; i++) {
        if (dot(member->touches[i].normal, body->now.lead) > 0.01 * norm(body->now.lead)) return true;
    }
    return false;
}

static void prepare_member(const Rig *rig, Member *member) {
    Body *body = member->body;
    member->acceleration =
        add_scaled(mul(rig->world->state.gravity, body->gravity_scale), body->force, 1 / body->mass);
    member->had_contact = body->contact_count > 0;
    body->contact_count = 0;
}

static void take_lead(const Rig *rig, Member *member) {
    Body *body = member->body;
    if (max_norm(body->now.lead) <= END_SKIN * body->tolerance) return;
    Vec velocity = clamped(mul(body->now.lead, 1 / rig->dt)), way = unit_or(velocity, velocity);
    if (is_still_led(rig, member)) {
        member->repayment = velocity;
    } else {
        body->now.velocity =
            add_scaled(body->now.velocity, way, max_of(dot(sub(velocity, body->now.velocity), way), 0));
    }
}

// A bounce happens at the end of a step, so a step should end just after an impact.
static double time_to_bounce(const Rig *rig, const Member *member) {
    Body *body = member->body;
    Vec from = body->now.position, drift = sub(body->now.velocity, member->repayment);
    Vec shift = mul(add_scaled(drift, member->acceleration, rig->step / 2), rig->step);
    Probe probe = lr_body_probe(rig->world, body);
    Hit hit;
    if (!lr_cast(&probe, from, add(from, shift), body->clearance, &hit)) return INFINITY;
    double speed = -dot(drift, hit.normal), pressure = -dot(member->acceleration, hit.normal);
    if (body->restitution * speed <= max_of(pressure * LONGEST_STEP, 1e-3 * norm(drift))) return INFINITY;
    double gap = dot(sub(from, hit.point), hit.normal);
    return 2 * gap / (speed + sqrt(max_of(speed * speed + 2 * pressure * gap, 0))) + BOUNCE_TIME;
}

static double next_step(Rig *rig, int *bounces) {
    double longest = rig->step = LONGEST_STEP;
    rig->weight = rig->energy = 0;
    FOR_EACH_MEMBER(rig, member) {
        const Body *body = member->body;
        rig->weight += body->mass * norm(member->acceleration);
        rig->energy += body->mass * dot(body->now.velocity, body->now.velocity);
    }
    FOR_EACH_LINE(rig, line) longest = min_of(longest, lr_line_longest_step(rig, line));
    double step = rig->step = rig->left / max_of(ceil(rig->left / max_of(longest, SHORTEST_STEP) - 1e-6), 1);
    FOR_EACH_MEMBER(rig, member) {
        if (member->body->restitution > 0 && *bounces > 0) step = min_of(step, time_to_bounce(rig, member));
    }
    if (step > rig->step - BOUNCE_TIME) return rig->step;
    --*bounces;
    return step;
}

void lr_rig_advance(Rig *rig, double dt) {
    rig->left = rig->dt = dt;
    FOR_EACH_MEMBER(rig, member) prepare_member(rig, member);
    if (!lr_rig_travel(rig))
        FOR_EACH_MEMBER(rig, member) take_lead(rig, member);
    FOR_EACH_LINE(rig, line) line->closing = lr_rope_start_update(line->rope, dt) / dt;
    int bounces = MAX_TIMED_BOUNCES;
    while (rig->left > 0 && !has_failed(rig->world)) {
        rig->step = next_step(rig, &bounces);
        take_step(rig);
        rig->left -= rig->step;
    }
    FOR_EACH_MEMBER(rig, member) lr_note_footing(rig, member);
}
