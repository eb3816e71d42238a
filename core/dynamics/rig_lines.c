// What a rope does to its bodies in one step: as a leash, as a bungee and as a winch.
#include "dynamics/rig.h"

#define MAX_TURN 0.05         // radians that a taut leg turns in a step
#define MAX_SWAY_PHASE 0.4    // and that a body advances in its sway on a loaded leg
#define MAX_SPRING_PHASE 0.15 // or in its bounce on a bungee
#define SHORTEST_SPRING_STEP 1e-3

// A tension of more than this many times the load is that of ropes in a straight line, which no step
// resolves.
#define MAX_LEVERAGE 32

// Radians a second. A load that a winch whirls faster than this is slowed, or it would never reach the
// anchor.
#define MAX_WHIRL 60.0

static double spare_length(const Solver *solver) {
    double spare = solver->max_length - path_length(&solver->path);
    return spare > solver_slop(solver) / 2 ? spare : 0;
}

static double inverse_mass_of(const Rig *rig, const Line *line) {
    double sum = 0;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (line->particles[end]) sum += rig->members.items[line->particles[end]].inverse_mass;
    }
    return sum;
}

static Vec end_velocity(const Rig *rig, const Line *line, LariatEnd end) {
    return line->particles[end] ? rig->members.items[line->particles[end]].body->now.velocity : (Vec){0, 0};
}

// The leg, or what is left of it if it catches a corner while its end travels this far.
static double next_lever(const Rig *rig, const Line *line, LariatEnd end, double travel) {
    const Path *path = &line->rope->solver.path;
    Body *body = rig->members.items[line->particles[end]].body;
    Tangent leg = path_end_leg(path, end);
    // Corners further off leave a lever that is long enough.
    double lever = min_of(leg.length, travel / MAX_TURN);
    Vec from = body->now.position;
    Region region = {from, add_scaled(from, leg.direction, lever), travel + path->radius};
    Probe probe = lr_body_probe(rig->world, body);
    const Edges *edges = probe_edges(&probe, region, 8 * travel);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        Vec offset = sub(edge->from, from);
        double along = dot(offset, leg.direction);
        if (edge->has_corner && along > 0 && fabs(cross(offset, leg.direction)) < region.reach + edge->radius)
            lever = min_of(lever, along);
    }
    return max_of(lever, body->clearance / 4);
}

double lr_line_longest_step(const Rig *rig, const Line *line) {
    const Rope *rope = line->rope;
    const Path *path = &rope->solver.path;
    Vec velocities[2] = {end_velocity(rig, line, LARIAT_ANCHOR), end_velocity(rig, line, LARIAT_HAND)};
    double step = rig->step, inverse_mass = inverse_mass_of(rig, line);
    if (spare_length(&rope->solver) > 2 * step * (norm(velocities[0]) + norm(velocities[1]))) return step;
    double lever = lr_line_lever(rig, line);
    double pull = min_of(rope->pull, MAX_LEVERAGE * (rig->weight + rig->energy / lever));
    if (pull > 0) step = min_of(step, MAX_SWAY_PHASE * sqrt(lever / (pull * inverse_mass)));
    if (rope_is_elastic(rig->world, rope)) {
        step = min_of(step, max_of(MAX_SPRING_PHASE / sqrt(rope->settings.stiffness * inverse_mass),
                                   SHORTEST_SPRING_STEP));
    }
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Vec velocity = velocities[end];
        if (path_wrap_count(path) == 0) velocity = sub(velocity, velocities[other_end(end)]);
        double speed = fabs(cross(velocity, path_end_leg(path, end).direction));
        if (line->particles[end] && speed > 0)
            step = min_of(step, MAX_TURN * next_lever(rig, line, end, speed * rig->step) / speed);
    }
    return step;
}

double lr_rig_effort(const Rig *rig, double speed) {
    return 4 * (rig->mass * speed + rig->momentum);
}

void lr_line_tame_whirl(const Rig *rig, const Line *line) {
    const Rope *rope = line->rope;
    const Path *path = &rope->solver.path;
    if (path_wrap_count(path) > 0 || rope->pull == 0 ||
        lr_rope_reeled(rope, rig->step) >= rope->solver.max_length)
        return;
    Vec across = perp(path->nodes.items->direction);
    double speed =
        dot(sub(end_velocity(rig, line, LARIAT_HAND), end_velocity(rig, line, LARIAT_ANCHOR)), across);
    double surplus = speed - clamp(speed, -MAX_WHIRL * path_length(path), MAX_WHIRL * path_length(path));
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && surplus != 0; end++) {
        if (!line->particles[end]) continue;
        const Member *member = &rig->members.items[line->particles[end]];
        double share = member->inverse_mass / inverse_mass_of(rig, line);
        body_speed_up(member->body, mul(across, end == LARIAT_HAND ? -share * surplus : share * surplus));
    }
}

// Half a step of the spring's force. The stiffer it is for the step, the more of the stretch to come counts
// too: a soft spring keeps its energy, and a hard one stays stable.
static void plan_spring(const Rig *rig, Line *line) {
    const Solver *solver = &line->rope->solver;
    double step = rig->step, stiffness = line->rope->settings.stiffness;
    double hardness = min_of(stiffness * inverse_mass_of(rig, line) * step * step, 1e6);
    double foresight = step * max_of(hardness * hardness / (1 + hardness * hardness), 1e-9);
    line->plan.least = (path_length(&solver->path) - solver->max_length) / foresight;
    line->plan.softness = 2 / (stiffness * step * foresight);
}

// Has the path shorten at `rate`, and faster or slower by what the winch does. Whatever may be impossible is
// only a wish.
static void plan_leash(const Rig *rig, Line *line, double rate) {
    const Rope *rope = line->rope;
    double reeling = (rope->solver.max_length - lr_rope_reeled(rope, rig->step)) / rig->step;
    Rule *plan = &line->plan;
    plan->wish = rate + reeling;
    plan->least = min_of(min_of(rate, plan->wish), 0);
    if (plan->wish == plan->least) return;
    // Any more, and a load that is blocked would shake.
    double force = 2 * MAX_WHIRL * MAX_WHIRL * rig->mass * lr_line_lever(rig, line);
    if (reeling > 0) force = min_of(force, rope->settings.reel_force);
    plan->effort = min_of(lr_rig_effort(rig, max_of(plan->wish, reeling)), force * rig->step / 2);
}

// The spare length, less what the outside has given the rope ahead of time.
static double timely_spare(const Rig *rig, const Line *line) {
    return max_of(spare_length(&line->rope->solver) + min_of(line->closing, 0) * (rig->left - rig->step), 0);
}

void lr_line_plan_drift(const Rig *rig, Line *line) {
    line->plan = lr_line_rule(line);
    if (line->rope->solver.max_length == INFINITY) return;
    if (rope_is_elastic(rig->world, line->rope)) {
        plan_spring(rig, line);
    } else {
        plan_leash(rig, line, -timely_spare(rig, line) / rig->step);
    }
}

void lr_line_plan_rest(const Rig *rig, Line *line) {
    line->plan = lr_line_rule(line);
    if (line->rope->solver.max_length == INFINITY) return;
    if (rope_is_elastic(rig->world, line->rope)) {
        plan_spring(rig, line);
    } else if (line->impulse > 0 || timely_spare(rig, line) == 0) {
        plan_leash(rig, line, line->closing);
    }
}

// How much more a leg grows than the part of its end's shift that is along it. `outward` runs from the pivot.
static double leg_bend(const Node *pivot, double reach, Vec outward, double leg, Vec shift) {
    double along = dot(shift, outward), across = cross(outward, shift);
    Tangent next = tangent_between((Vec){0, 0}, reach, (Vec){leg + along, across - reach}, 0, (Vec){1, 0});
    double arc = pivot->radius > 0 ? reach * angle_of(next.direction) : 0;
    return max_of(next.length + arc - (leg + along), 0);
}

double lr_line_bend(const Rig *rig, const Line *line) {
    const Path *path = &line->rope->solver.path;
    const Node *first = path->nodes.items, *last = &array_last(&path->nodes) - 1;
    Vec shifts[2];
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++)
        shifts[end] = mul(rig->system.particles.items[line->particles[end]].velocity, rig->step);
    if (first == last)
        return leg_bend(first, 0, first->direction, first->leg,
                        sub(shifts[LARIAT_HAND], shifts[LARIAT_ANCHOR]));
    double bend = 0;
    if (line->particles[LARIAT_ANCHOR])
        bend +=
            leg_bend(first + 1, -first[1].reach, neg(first->direction), first->leg, shifts[LARIAT_ANCHOR]);
    if (line->particles[LARIAT_HAND])
        bend += leg_bend(last, last->reach, last->direction, last->leg, shifts[LARIAT_HAND]);
    return bend;
}

void lr_line_wind(const Rig *rig, Line *line) {
    Rope *rope = line->rope;
    line->unwound = rope->solver.max_length;
    if (rope->settings.reel_speed != 0)
        lr_rope_wind(rig->world, rope, lr_rope_reeled(rope, rig->step), line->impulse >= line->plan.effort);
}
