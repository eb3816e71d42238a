// The arithmetic that every step of a chain shares, for any number of lanes: a slice for each bead, the bdf2,
// and the law of a link. Within a step a force is scaled to mass times the shift that it causes.
#pragma once

#include "base/lanes.h"
#include "simulate/chain/chain.h"

#define JERK_RATIO 2.5   // of the load to its recent peak
#define LEAST_JERK 1e-3  // links that the load would move the chain in a step; less may be rounding
#define PEAK_TIME 0.025  // in which that peak fades
#define CREEP_SPEED 0.05 // of a chain's length, each second; a slower one has no energy worth keeping
#define UNREST_TIME (1.5 * CHAIN_STEP) // for which a jerk may still be going on

#define BRACING_KEPT 0.3         // of a link's tension from one iteration to the next
#define OVERLOAD_ERROR 0.1       // counted for a link that pushes too hard: enough to force another iteration
#define FORCED_LEEWAY 0.05       // of a rigid link's stretch, that may be error
#define LEAN 1e-7                // links a second, in each update; far too little to see
#define MOST_LINK_ITERATIONS 2e6 // in a step, which bounds its time
enum { SURE_ITERATIONS = 100 };  // whatever the length

typedef struct {
    Lane lag, peak, unrest; // as in Chain
    Lane least_jerk;
} History;

typedef struct {
    Pair point; // at the start of the step
    Pair velocity, past_velocity, past_acceleration;
    Lane tension, mean_tension, inverse_mass, rest, per_rest, push; // as in Particle

    Pair predicted; // where the bead would go with no links
    Pair guess;     // where it is thought to go
    Pair direction; // of the link
    Lane length;
    Pair force; // of the link on this bead is `force + gain * (the next bead's shift by its own link)`
    Block gain;
    Lane bracing; // the tension with which the link resists turning
} Slice;

// One step of BDF2, in a form for uneven steps: the first `carried` seconds go on as the recent past did, and
// the other `solved` are a backward-Euler step. The split makes the error second order. With a step h, the
// past's mean velocity u and acceleration a from `lag` ago, and the links' forces f,
//
//   carried = h^2 / 2 (h + lag)
//   v' = (v + carried a + solved (g + f / m)) / (1 + damping solved)
//   x' = x + carried u + solved v'
typedef struct {
    Lane step, per_step, carried, solved, per_solved;
    Lane kept;           // of a velocity, after damping
    Lane unit, per_unit; // scales a tension to a force
    Lane softness;       // a link's stretch for each unit of force and of rest
    Lane weight;         // of this step in the update's means
    Pair fall;           // the velocity that gravity adds
    Pair rebate;         // and that which a jerk's plainer rule leaves out
    bool has_rebate;
    double freshness; // the share of the recent past that this step replaces
} Bdf2;

LANE_FUNCTION Bdf2 bdf2_start(const Schedule *schedule, History *past, Lane damping, Lane compliance) {
    double step = schedule->step;
    Bdf2 bdf2 = {
        .step = lane_of(step), .per_step = lane_of(1 / step), .weight = lane_of(1.0 / schedule->steps)};
    bdf2.carried = step * step / 2 / (step + past->lag);
    bdf2.solved = step - bdf2.carried;
    bdf2.per_solved = 1 / bdf2.solved;
    bdf2.kept = 1 / (1 + damping * bdf2.solved);
    bdf2.unit = bdf2.solved * bdf2.solved * bdf2.kept;
    bdf2.per_unit = 1 / bdf2.unit;
    bdf2.softness = compliance * bdf2.per_unit;
    bdf2.fall = (Pair){bdf2.solved * schedule->gravity.x, bdf2.solved * schedule->gravity.y};
    bdf2.freshness = min_of(step / CHAIN_SHORT_STEP, 1);
    past->lag = (1 - bdf2.freshness) * (past->lag + step) + bdf2.freshness * step / 2;
    return bdf2;
}

// A jerk tells nothing of what comes next, and carrying it on would make the chain bounce back faster than it
// came. So when the links' summed tension jumps, the next few steps count as backward Euler.
LANE_FUNCTION void bdf2_notice_jerk(Bdf2 *bdf2, History *past, Lane load) {
    past->unrest = lane_pick(load > JERK_RATIO * past->peak + past->least_jerk, lane_of(UNREST_TIME),
                             past->unrest - bdf2->step);
    past->peak = lane_max(past->peak * (1 - bdf2->step / PEAK_TIME),
                          past->peak + (load - past->peak) * bdf2->freshness);
    Mask is_jerk = past->unrest > 0;
    // The step's mean velocity then stands for its last. After BDF2 that lacks half a step of gravity, which
    // is 3/2 of the time that was carried.
    bdf2->has_rebate = lane_any(is_jerk);
    bdf2->rebate =
        pair_mul(bdf2->fall, lane_pick(is_jerk, bdf2->carried * bdf2->per_solved * 3 / 2, lane_of(0)));
    bdf2->carried = lane_pick(is_jerk, lane_of(0), bdf2->carried);
    bdf2->per_solved = lane_pick(is_jerk, bdf2->per_step, bdf2->per_solved);
    past->lag = lane_pick(is_jerk, lane_of(CHAIN_NO_PAST), past->lag);
}

// A pinned bead keeps its velocity.
LANE_FUNCTION void slice_predict(Slice *slice, const Bdf2 *bdf2) {
    Pair velocity =
        pair_add(pair_add_scaled(slice->velocity, slice->past_acceleration, bdf2->carried), bdf2->fall);
    Pair start = pair_add_scaled(slice->point, slice->past_velocity, bdf2->carried);

    slice->guess = pair_add_scaled(slice->point, slice->velocity, bdf2->step);
    slice->predicted = pair_pick(slice->inverse_mass > 0,
                                 pair_add_scaled(start, velocity, bdf2->solved * bdf2->kept), slice->guess);
}

// Sums over beads.
typedef struct {
    Lane speeds, jolts; // the squares of their velocities, and of the changes in their accelerations
    Lane least_tension;
} Liveliness;

// Accepts the guess, and counts the bead in `sums` unless that is null.
LANE_FUNCTION void slice_advance(Slice *slice, const Bdf2 *bdf2, Liveliness *sums) {
    Pair shift = pair_sub(slice->guess, slice->point);
    Pair velocity = pair_mul(pair_add_scaled(shift, slice->past_velocity, -bdf2->carried), bdf2->per_solved);
    if (bdf2->has_rebate)
        velocity = pair_pick(slice->inverse_mass > 0, pair_add(velocity, bdf2->rebate), velocity);
    Pair mean = pair_mul(shift, bdf2->per_step);
    Pair acceleration = pair_mul(pair_sub(velocity, slice->velocity), bdf2->per_step);
    if (bdf2->freshness < 1) {
        Lane staleness = lane_of(1 - bdf2->freshness);
        mean = pair_add_scaled(mean, pair_sub(slice->past_velocity, mean), staleness);
        acceleration =
            pair_add_scaled(acceleration, pair_sub(slice->past_acceleration, acceleration), staleness);
    }
    if (sums) {
        Pair jolt = pair_sub(acceleration, slice->past_acceleration);
        sums->speeds += pair_dot(velocity, velocity);
        sums->jolts += pair_dot(jolt, jolt);
        sums->least_tension = lane_min(sums->least_tension, slice->tension);
    }
    slice->point = pair_copy(&slice->guess);
    slice->velocity = velocity;
    slice->past_velocity = mean;
    slice->past_acceleration = acceleration;
    slice->mean_tension += slice->tension * bdf2->weight;
}

// The share of its kinetic energy that a chain would lose in a second of long steps. One of length h loses
// h^4 j^2 / 4 for each unit of mass, where j is the rate of change of its acceleration. A link that pushes
// rules them out, as in one it could buckle in more than one way. The chain's first half is in `lane`.
LANE_FUNCTION double long_step_loss(const Chain *chain, const Liveliness sums[PARTS], int lane, double step) {
    const Liveliness *first = sums, *second = &sums[PARTS - 1];
    int other = (lane + 1) % LANES;
    if (lane_item(first->least_tension, lane) < 0 || lane_item(second->least_tension, other) < 0)
        return INFINITY;
    double jolts = lane_item(first->jolts, lane) + lane_item(second->jolts, other),
           creep = CREEP_SPEED * chain->length;
    double speeds = lane_item(first->speeds, lane) + lane_item(second->speeds, other) +
                    creep * creep * chain->particles.count;
    return CHAIN_LONG_STEP * CHAIN_LONG_STEP * CHAIN_LONG_STEP * jolts / (2 * step * step * speeds);
}

// By how much a link of this length is longer than its tension accounts for.
LANE_FUNCTION Lane slice_excess(const Slice *slice, Lane length, Lane compliance) {
    return lane_max(length - slice->rest * (1 + compliance * lane_max(slice->tension, lane_of(0))),
                    lane_of(0));
}

// A link keeps its length until that takes more than its `push`. Then it is slack, and marked by a tension of
// exactly -push, until it has its length again. The limit keeps a step's problem convex: it has one answer.
LANE_FUNCTION Mask slice_is_slack(const Slice *slice, Lane length) {
    return (slice->tension < -slice->push) | ((slice->tension == -slice->push) & (length < slice->rest));
}

// One bad guess can make a tension collapse, and a link that then turned freely would make the next one
// worse.
LANE_FUNCTION Lane slice_brace(Slice *slice, bool is_first) {
    return slice->bracing = lane_max(slice->tension, is_first ? lane_of(0) : BRACING_KEPT * slice->bracing);
}

// The force that a link gives for each unit of misfit, when its ends yield by `give` to a unit of force. It
// is rigid along `direction`, and resists turning with the stiffness `across`: its tension over its length.
LANE_FUNCTION Block link_gain(Block give, Pair direction, Lane across) {
    Block along = {direction.x * direction.x, direction.x * direction.y, direction.y * direction.y};
    Block turned = {across * give.yy + along.xx, along.xy - across * give.xy, across * give.xx + along.yy};
    Lane scale =
        1 / (give.xx * turned.xx + (give.yy * along.yy + give.xy * (along.xy + along.xy - across * give.xy)));

    return (Block){turned.xx * scale, turned.xy * scale, turned.yy * scale};
}

// Keeps a link's gain and force for the way back, after replacing those of a slack link.
LANE_FUNCTION void slice_keep_link(Slice *slice, Block *gain, Pair *force, Lane per_length) {
    if (lane_any(slice->tension <= -slice->push)) {
        Lane zero = lane_of(0);
        Mask is_slack = slice_is_slack(slice, slice->length);
        *gain = (Block){lane_pick(is_slack, zero, gain->xx), lane_pick(is_slack, zero, gain->xy),
                        lane_pick(is_slack, zero, gain->yy)};
        *force = pair_pick(is_slack, pair_mul(slice->direction, -slice->push * per_length * slice->length),
                           *force);
    }
    slice->gain = (Block){gain->xx, gain->xy, gain->yy};
    slice->force = pair_copy(force);
}

// Notes the tension that a solve found, and returns how far the link is from done, as a share of its rest.
// `squared` is its new length's square.
LANE_FUNCTION Lane slice_judge(Slice *slice, Lane tension, Mask is_slack, Lane squared, Lane compliance) {
    Lane wanted = 1 + compliance * tension;
    Lane error = (squared * slice->per_rest * slice->per_rest - wanted * wanted) * 0.5;
    Lane overload = lane_pick(tension < -slice->push, lane_of(OVERLOAD_ERROR), -error);
    slice->tension = lane_pick(is_slack, -slice->push, tension);
    return lane_max(error, lane_pick(is_slack, lane_of(0), overload));
}

LANE_FUNCTION void history_load(History *past, int lane, const Chain *chain) {
    lane_items(&past->lag)[lane] = chain->lag;
    lane_items(&past->peak)[lane] = chain->peak;
    lane_items(&past->unrest)[lane] = chain->unrest;
    lane_items(&past->least_jerk)[lane] =
        LEAST_JERK / (CHAIN_STEP * CHAIN_STEP) * chain->mass * strand_spacing(&chain->strand);
}

LANE_FUNCTION void history_store(History *past, int lane, Chain *chain) {
    chain->lag = lane_items(&past->lag)[lane];
    chain->peak = lane_items(&past->peak)[lane];
    chain->unrest = lane_items(&past->unrest)[lane];
}

// The error that is allowed for each unit of summed tension. A rigid chain that pins have stretched has
// tensions so high that their rounding shows in its lengths.
static inline double chain_leeway(const Chain *chain) {
    return chain->settings.stiffness < INFINITY ? 0 : FORCED_LEEWAY * chain->compliance;
}

// Slack links come taut one to an iteration, so a snap may need as many as there are links. The longest
// chains get fewer, which bounds the time.
static inline int most_iterations(uint32_t links) {
    return SURE_ITERATIONS + (int)min_of(links, MOST_LINK_ITERATIONS / links);
}

// Where each lane's bead and particle are kept, and the particle that has its link.
typedef struct {
    char *beads[LANES], *particles[LANES], *links[LANES];
} Records;

LANE_FUNCTION void slice_load(Slice *slice, const Records *records) {
    slice->point = pair_load(records->beads, offsetof(Bead, point));
    slice->velocity = pair_load(records->particles, offsetof(Particle, velocity));
    slice->past_velocity = pair_load(records->particles, offsetof(Particle, past_velocity));
    slice->past_acceleration = pair_load(records->particles, offsetof(Particle, past_acceleration));
    slice->inverse_mass = pair_load(records->particles, offsetof(Particle, inverse_mass)).x;
    Pair first = pair_load(records->links, offsetof(Particle, push));
    Pair second = pair_load(records->links, offsetof(Particle, rest));
    slice->push = first.x;
    slice->tension = first.y;
    slice->mean_tension = lane_of(0);
    slice->rest = second.x;
    slice->per_rest = second.y;
}

LANE_FUNCTION void slice_store(const Slice *slice, const Records *records) {
    // A column that is exactly upright would stand for ever, so a squeezed link gets a tiny nudge.
    Lane lean = lane_pick(slice->tension < 0, slice->rest * LEAN, lane_of(0));
    Pair aside = {lane_of(0.8), lane_of(0.6)}; // along neither axis
    pair_store(records->particles, offsetof(Particle, velocity),
               pair_add_scaled(slice->velocity, aside, lean));
    pair_store(records->particles, offsetof(Particle, past_velocity), slice->past_velocity);
    pair_store(records->particles, offsetof(Particle, past_acceleration), slice->past_acceleration);
    pair_store(records->links, offsetof(Particle, tension), (Pair){slice->tension, slice->mean_tension});
}
