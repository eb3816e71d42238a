// Hauling: Newton's method on the ropes' lengths. Each round is a step of unit time from rest, so that a
// particle's velocity is its body's shift.
#include "dynamics/rig.h"

enum { MAX_IDLE_ROUNDS = 4, SHORT_HAUL = 40, LONG_HAUL = 4096 };

#define MAX_TURN 0.5 // of a leg in one round, in radians
#define ROUNDING 1e6 // tolerances: a length that no game has asked for

static double excess_of(const Rig *rig, const Line *line) {
    const Solver *solver = &line->rope->solver;
    double excess = path_length(&solver->path) - solver->max_length;
    if (rope_is_elastic(rig->world, line->rope) || line->is_excused) return -INFINITY;
    return excess > solver_slop(solver) / 2 ? excess : min_of(excess, 0);
}

double lr_rig_excess(const Rig *rig) {
    double total = 0;
    FOR_EACH_LINE(rig, line) total += max_of(excess_of(rig, line), 0);
    return total;
}

// The effort is what brings a body that slides along a wall to the foot of the rope, and no further.
static void plan_line(const Rig *rig, Line *line, double mass) {
    double excess = excess_of(rig, line), lever = lr_line_lever(rig, line);
    line->plan = lr_line_rule(line);
    line->plan.least = min_of(excess, 0);
    line->plan.wish = min_of(excess, lever);
    line->plan.effort = excess > 0 ? mass * lever : 0;
}

static bool plan_touch(const Rig *rig, const Member *member, const Touch *touch, Rule *rule) {
    (void)rig;
    (void)member;
    rule->least = min_of(-touch->gap, 0);
    return true;
}

// How much of the shifts can be taken before a leg turns too far for the rules to mean anything.
static double trusted_share(const Rig *rig) {
    double share = 1;
    FOR_EACH_LINE(rig, line) {
        if (line->rule == NO_RULE || rig->system.rules.items[line->rule].impulse == 0) continue;
        double across[2];
        for (int i = 0; i < 2; i++) {
            across[i] = cross(line->plan.directions[i],
                              rig->system.particles.items[line->plan.particles[i]].velocity);
        }
        double swing = path_wrap_count(&line->rope->solver.path) > 0
                           ? max_of(fabs(across[0]), fabs(across[1]))
                           : fabs(across[0] + across[1]);
        if (swing > 0) share = min_of(share, MAX_TURN * lr_line_lever(rig, line) / swing);
    }
    return share;
}

// Returns the furthest that a body went.
static double haul_once(Rig *rig) {
    double mass = 0, furthest = 0;
    FOR_EACH_MEMBER(rig, member) {
        member->free_velocity = (Vec){0, 0};
        lr_find_touches(rig, member, false);
        if (member->inverse_mass > 0) mass += 1 / member->inverse_mass;
    }
    FOR_EACH_LINE(rig, line) plan_line(rig, line, mass);
    for (int tries = MAX_CONTACTS, again = true; again && !has_failed(rig->world); tries--) {
        lr_rig_list_rules(rig, plan_touch, false);
        lr_impulses_solve(world_memory(rig->world), &rig->system, rig->tolerance / 4);
        double share = trusted_share(rig);
        again = false;
        FOR_EACH_MEMBER(rig, member) {
            member->shift = mul(member_particle(rig, member)->velocity, share);
            if (member->inverse_mass > 0) again |= lr_meets_surface(rig, member, false, tries > 0);
        }
    }
    FOR_EACH_MEMBER(rig, member) {
        if (has_failed(rig->world)) break;
        lr_body_carry(rig->world, member->body, add(member->body->now.position, member->shift));
        furthest = max_of(furthest, max_norm(member->shift));
    }
    return furthest;
}

// A light body between a heavy one and its anchor is thrown from side to side, round after round.
static void level_masses(Rig *rig) {
    FOR_EACH_MEMBER(rig, member) member->inverse_mass = member->inverse_mass > 0;
}

static double converge(Rig *rig, double excess, double goal, int rounds) {
    double least = excess, size = max_of(rig->members.items[1].body->clearance, ROUNDING * rig->tolerance);
    for (int round = 0, idle = 0; excess > 0 && idle < MAX_IDLE_ROUNDS && round < rounds; round++) {
        if (haul_once(rig) <= rig->tolerance || has_failed(rig->world)) break;
        excess = lr_rig_excess(rig);
        if (excess <= goal) break;
        idle = excess < least - 1e-4 * min_of(least, size) ? 0 : idle + 1;
        if (idle > 0 || round == 16) level_masses(rig);
        least = min_of(least, excess);
    }
    return excess;
}

static double haul(Rig *rig, double goal, int rounds) {
    double excess = lr_rig_excess(rig);
    if (excess == 0) return 0;
    FOR_EACH_LINE(rig, line) line->is_culprit = excess_of(rig, line) > 1e-3 * excess;
    excess = converge(rig, excess, goal, rounds);
    if (excess <= goal) return excess;
    // A tug of war that cannot be won must not leave the other ropes stretched.
    FOR_EACH_LINE(rig, line) line->is_excused = line->is_culprit;
    converge(rig, lr_rig_excess(rig), 0, SHORT_HAUL);
    FOR_EACH_LINE(rig, line) line->is_excused = false;
    return lr_rig_excess(rig);
}

double lr_rig_haul(Rig *rig) {
    return haul(rig, 0, LONG_HAUL);
}

// Ropes that a winch has pulled into one straight line leave Newton's method nothing to gain. Its drum gives
// up the last skin instead.
static void slip_winches(Rig *rig) {
    FOR_EACH_LINE(rig, line)
        line->is_excused = line->rope->settings.reel_speed < 0 && !rope_is_elastic(rig->world, line->rope);
    converge(rig, lr_rig_excess(rig), 0, SHORT_HAUL);
    FOR_EACH_LINE(rig, line) {
        if (line->is_excused) rope_allow_length(line->rope);
        line->is_excused = false;
    }
}

void lr_rig_tighten(Rig *rig, double old_excess) {
    if (haul(rig, old_excess, SHORT_HAUL) <= old_excess) return;
    // The winches have asked for the impossible.
    bool has_wound = false;
    FOR_EACH_LINE(rig, line) {
        double *limit = &line->rope->solver.max_length;
        has_wound |= *limit < line->unwound;
        *limit = max_of(*limit, line->unwound);
    }
    if (has_wound && haul(rig, old_excess, SHORT_HAUL) <= old_excess) return;
    if (old_excess <= ROUNDING * rig->tolerance) slip_winches(rig);
}
