// Chains in the open. Define LANES as 1, 2 or 4, and FREE_STEP as the function's name, then include this.
//
// A chain is folded at its middle bead, and its halves run side by side in two lanes, from their ends inward.
// The last slice is that bead in both. Short halves start with pinned beads on cut links, and a chain that
// has converged is left alone while the other goes on, so each gets the arithmetic that it would get alone.
//
// Newton's method. With inverse masses w, rest length L, compliance c, predicted places p, the current guess
// q and the tension T that is kept between steps, one iteration is
//
//   e = q[i+1] - q[i]    n = e/|e|    k = max(T[i], 0)/L
//   forward   P = (w[i] + w[i+1] + c) I - w[i]^2 G[i-1]
//             G[i] = (k adj(P) + n n') / (k det(P) + n' P n)                   zero for a slack link
//             z[i] = G[i] (p[i+1] - p[i] - L n + w[i] z[i-1])
//   backward  f[i] = z[i] + w[i+1] G[i] f[i+1]    T[i] = f[i].n    q[i+1] = p[i+1] + w[i+1] (f[i+1] - f[i])
//
// The sweep down the chain waits on a division at each link. So it also loads each slice, or ends the slice's
// last step, which then costs next to nothing.
#pragma once

#include "simulate/chain/slice.h"
#include "simulate/chain/step.h"

// Of long_step_loss: below the first the steps become long, and above the second a long one is taken back.
#define SMOOTH_LOSS 0.3
#define WORST_LOSS 3.0

enum { CHAINS = (LANES + 1) / 2 };

// Where the lanes' middle beads are kept, and how many links lead out from them.
typedef struct {
    char *beads[CHAINS], *particles[CHAINS];
    int64_t links[LANES], fewest; // -1 for none, and not the middle either
    int part;
} Addresses;

// The next group's records.
typedef struct {
    const char *beads[CHAINS], *particles[CHAINS];
    uint32_t slices;
} Ahead;

typedef struct {
    Slice *slices;
    uint32_t last;
    Addresses addresses;
    Ahead ahead;
    double forgiven; // the share of the links' old errors that this update leaves
    History past;
    Lane damping, compliance, tolerance, leeway;
    Lane max_iterations; // the most iterations in a step; 0 once a lane has failed to converge
    Pair low, high;      // round the beads
} ChainBatch;

typedef enum { FIRST_STEP, NEXT_STEP, SAME_STEP } Sweep;

LANE_FUNCTION void widen(ChainBatch *batch, Pair point) {
    batch->low = pair_min(batch->low, point);
    batch->high = pair_max(batch->high, point);
}

// The records `depth` beads out from the middle. A link is kept with the bead on its anchor's side.
LANE_FUNCTION void locate(const Addresses *addresses, ptrdiff_t depth, int lane, Records *found) {
    int half = LANES == 1 ? addresses->part : lane % 2;
    ptrdiff_t index = half ? depth : -depth;
    found->beads[lane] = addresses->beads[lane / 2] + index * (ptrdiff_t)sizeof(Bead);
    found->particles[lane] = addresses->particles[lane / 2] + index * (ptrdiff_t)sizeof(Particle);
    found->links[lane] = found->particles[lane] - half * sizeof(Particle);
}

// Past a half's end, its lane gets the stand-ins. With no `bead`, that is the middle one.
LANE_FUNCTION Records locate_padded(const Addresses *addresses, ptrdiff_t depth, Bead *bead,
                                    const Particle *particle) {
    Records found;
    FOR_EACH_LANE(lane) {
        found.beads[lane] = bead ? (char *)bead : addresses->beads[lane / 2];
        found.particles[lane] = found.links[lane] = (char *)particle;
        if (depth <= addresses->links[lane]) locate(addresses, depth, lane, &found);
    }
    return found;
}

// Here and in store_slice, the common case has a call of its own so that its addresses stay in registers.
LANE_FUNCTION void load_slice(ChainBatch *batch, ptrdiff_t depth, Slice *slice) {
    static const Particle padding = {.rest = CHAIN_CUT_REST};
    Records found;
    if (depth <= batch->addresses.fewest) {
        FOR_EACH_LANE(lane) locate(&batch->addresses, depth, lane, &found);
        slice_load(slice, &found);
    } else {
        found = locate_padded(&batch->addresses, depth, NULL, &padding);
        slice_load(slice, &found);
    }
    widen(batch, pair_copy(&slice->point));
}

LANE_FUNCTION void store_slice(const Addresses *addresses, ptrdiff_t depth, const Slice *slice) {
    Bead bead;
    Records found;
    if (depth <= addresses->fewest) {
        FOR_EACH_LANE(lane) locate(addresses, depth, lane, &found);
        slice_store(slice, &found);
    } else {
        Particle particle = {0};
        found = locate_padded(addresses, depth, &bead, &particle);
        slice_store(slice, &found);
    }
    pair_store(found.beads, offsetof(Bead, point), slice->point);
}

LANE_FUNCTION void ready_slice(ChainBatch *batch, uint32_t index, Slice *slice, Sweep sweep,
                               const Bdf2 *before, const Bdf2 *bdf2) {
    if (sweep == FIRST_STEP) load_slice(batch, batch->last - index, slice);
    if (sweep == NEXT_STEP) slice_advance(slice, before, NULL);
    if (sweep != SAME_STEP) slice_predict(slice, bdf2);
}

// Closing a link's whole error in a very short update would take a very high speed.
LANE_FUNCTION void forgive(const ChainBatch *batch, Slice *slice) {
    Pair link = pair_sub(slice[1].point, slice->point);
    slice->rest += batch->forgiven * slice_excess(slice, lane_sqrt(pair_dot(link, link)), batch->compliance);
    slice->per_rest = 1 / slice->rest;
}

LANE_FUNCTION void measure_link(const ChainBatch *batch, Slice *slice, Sweep sweep) {
    if (sweep == FIRST_STEP && batch->forgiven > 0) forgive(batch, slice);
    Pair link = pair_sub(slice[1].guess, slice->guess);
    link.x += CHAIN_TINY;
    slice->length = lane_sqrt(pair_dot(link, link));
    slice->direction = pair_mul(link, 1 / slice->length);
}

// Folds all that lies behind a link, which comes as the gain and force of the one before, into its own.
LANE_FUNCTION void fold_link(Slice *slice, Block *gain, Pair *force, Sweep sweep, const Bdf2 *bdf2) {
    Lane own = slice->inverse_mass + slice[1].inverse_mass + bdf2->softness * slice->rest;
    Lane behind = slice->inverse_mass * slice->inverse_mass, per_length = slice->per_rest * bdf2->unit;
    Block give = {own - behind * gain->xx, -behind * gain->xy, own - behind * gain->yy};
    *gain = link_gain(give, slice->direction, slice_brace(slice, sweep != SAME_STEP) * per_length);
    Pair misfit =
        pair_add_scaled(pair_sub(slice[1].predicted, slice->predicted), slice->direction, -slice->rest);
    *force = block_apply(*gain, pair_add_scaled(misfit, *force, slice->inverse_mass));
    slice_keep_link(slice, gain, force, per_length);
}

// A crowd of chains does not fit in the cache, so the next group is fetched while this one is worked on: two
// records of each chain for each slice.
LANE_FUNCTION void fetch_ahead(const char *const records[CHAINS], size_t size, uint32_t index) {
    enum { LINE = 64 };
    _Pragma("GCC unroll 2") for (int chain = 0; chain < CHAINS; chain++) {
        _Pragma("GCC unroll 4") for (size_t offset = 0; offset < 2 * size; offset += LINE)
            lane_prefetch(records[chain] + 2 * size * index + offset);
    }
}

// Sweeps down both halves. Each stage works a slice behind the one before, so that it never waits for it.
LANE_FUNCTION void eliminate(ChainBatch *batch, Sweep sweep, const Bdf2 *before, const Bdf2 *bdf2) {
    Lane zero = lane_of(0);
    Block gain = {zero, zero, zero};
    Pair force = {zero, zero};
    Slice *slices = batch->slices;
    for (uint32_t i = 0, last = batch->last; i <= last + 2; i++) {
        if (i >= 3) fold_link(&slices[i - 3], &gain, &force, sweep, bdf2);
        if (i >= 2 && i <= last + 1) measure_link(batch, &slices[i - 2], sweep);
        if (i <= last) ready_slice(batch, i, &slices[i], sweep, before, bdf2);
        if (sweep == FIRST_STEP && i < batch->ahead.slices)
            fetch_ahead(batch->ahead.particles, sizeof(Particle), i);
    }
}

// The forces of the two links that meet at the middle, f = z - w G f' and f' = z' - w G' f. The second
// follows from the first, so that their rounding cancels on that bead.
LANE_FUNCTION void meet(const ChainBatch batches[PARTS], Pair forces[PARTS]) {
    Block own[PARTS];
    Pair left[PARTS], right[PARTS], loose[PARTS], first[PARTS];
    for (int part = 0; part < PARTS; part++) {
        const Slice *middle = &batches[part].slices[batches[part].last], *slice = middle - 1;
        Lane inverse_mass = middle->inverse_mass;
        own[part] = (Block){inverse_mass * slice->gain.xx, inverse_mass * slice->gain.xy,
                            inverse_mass * slice->gain.yy};
        left[part] = (Pair){own[part].xx, own[part].xy};
        right[part] = (Pair){own[part].xy, own[part].yy};
        loose[part] = pair_copy(&slice->force);
    }
    for (int part = 0; part < PARTS; part++) {
        Pair by_x = block_apply(own[part], other_half(left, part)),
             by_y = block_apply(own[part], other_half(right, part));
        Pair load = pair_sub(loose[part], block_apply(own[part], other_half(loose, part)));
        Lane xx = 1 - by_x.x, yy = 1 - by_y.y;
        first[part] = pair_mul((Pair){yy * load.x + by_y.x * load.y, xx * load.y + by_x.y * load.x},
                               1 / (xx * yy - by_x.y * by_y.x));
    }
    for (int part = 0; part < PARTS; part++) {
        Pair second = pair_sub(loose[part], block_apply(own[part], other_half(first, part)));
        forces[part] = pair_pick(is_second_half(part), second, first[part]);
    }
}

// Sweeps back up, finding the forces and the new guesses. If `is_busy` is not null, only in those lanes.
// Returns the sums of the links' errors and of their tensions.
LANE_FUNCTION Pair substitute(const ChainBatch *batch, const Bdf2 *bdf2, Pair force, Pair opposite,
                              const Mask *is_busy) {
    Lane zero = lane_of(0), error = zero, load = zero;
    Slice *first = batch->slices, *slice = first + batch->last; // `force` is that of the link behind `slice`
    Pair guess = pair_add_scaled(slice->predicted, pair_add(force, opposite), -slice->inverse_mass);
    for (;;) {
        slice->guess = is_busy ? pair_pick(*is_busy, guess, slice->guess) : guess;
        if (slice-- == first) break;
        Pair ahead = force, next = guess;
        force = slice == first ? (Pair){zero, zero}
                               : pair_add_scaled(slice[-1].force, block_apply(slice[-1].gain, ahead),
                                                 slice->inverse_mass);
        guess = pair_add_scaled(slice->predicted, pair_sub(ahead, force), slice->inverse_mass);
        Pair link = pair_sub(next, guess);
        Lane old = slice->tension, tension = pair_dot(ahead, slice->direction) * bdf2->per_unit;
        Mask is_slack = slice->gain.xx + slice->gain.yy == 0;
        error += slice_judge(slice, tension, is_slack, pair_dot(link, link), batch->compliance);
        if (is_busy) slice->tension = lane_pick(*is_busy, slice->tension, old);
        load += lane_max(slice->tension, zero);
    }
    return (Pair){error, load};
}

typedef struct {
    Lane error, load; // sums over a chain's links
} Totals;

// One iteration of Newton's method.
LANE_FUNCTION Totals iterate(ChainBatch batches[PARTS], Sweep sweep, const Bdf2 *before, const Bdf2 *bdf2,
                             const Mask *is_busy) {
    Pair forces[PARTS], sums[PARTS];
    for (int part = 0; part < PARTS; part++) eliminate(&batches[part], sweep, before, bdf2);
    meet(batches, forces);
    for (int part = 0; part < PARTS; part++)
        sums[part] = substitute(&batches[part], bdf2, forces[part], other_half(forces, part), is_busy);
    Pair both = pair_add(sums[0], other_half(sums, 0));
    return (Totals){both.x, both.y};
}

// Leaves each slice's guess for the next sweep to accept, by the bdf2 that it returns. What belongs to a
// whole chain is kept in the first batch.
LANE_FUNCTION Bdf2 step(ChainBatch batch[PARTS], const Schedule *schedule, const Bdf2 *before) {
    Bdf2 bdf2 = bdf2_start(schedule, &batch->past, batch->damping, batch->compliance);
    Totals totals = iterate(batch, before ? NEXT_STEP : FIRST_STEP, before, &bdf2, NULL);
    Mask is_busy = totals.error > batch->tolerance + batch->leeway * totals.load;
    for (int pass = 1;; pass++) {
        batch->max_iterations =
            lane_pick(is_busy & (batch->max_iterations == pass), lane_of(0), batch->max_iterations);
        is_busy &= batch->max_iterations > 0;
        if (!lane_any(is_busy)) break;
        totals = iterate(batch, SAME_STEP, NULL, &bdf2, &is_busy);
        is_busy &= totals.error > batch->tolerance + batch->leeway * totals.load;
    }
    bdf2_notice_jerk(&bdf2, &batch->past, totals.load);
    return bdf2;
}

static inline uint32_t middle_of(const Chain *chain) {
    return chain->particles.count / 2;
}

LANE_FUNCTION Addresses addresses_of(const Group *group, int part) {
    Addresses addresses = {.fewest = INT64_MAX, .part = part};
    FOR_EACH_LANE(lane) {
        const Chain *chain = group->chains[lane / 2];
        uint32_t middle = middle_of(chain);
        addresses.beads[lane / 2] = (char *)&chain->strand.beads.items[middle];
        addresses.particles[lane / 2] = (char *)&chain->particles.items[middle];
        addresses.links[lane] = (part + lane) % 2 ? chain_link_count(chain) - middle : middle;
        if (addresses.links[lane] < addresses.fewest) addresses.fewest = addresses.links[lane];
    }
    return addresses;
}

LANE_FUNCTION Ahead ahead_of(const Group *next) {
    Ahead ahead = {.slices = next->count == CHAINS ? UINT32_MAX : 0};
    for (int i = 0; i < CHAINS && ahead.slices > 0; i++) {
        const Chain *chain = next->chains[i];
        ahead.beads[i] = (const char *)chain->strand.beads.items;
        ahead.particles[i] = (const char *)chain->particles.items;
        if (middle_of(chain) < ahead.slices) ahead.slices = middle_of(chain);
        lane_prefetch(chain->pins.items);
    }
    return ahead;
}

LANE_FUNCTION ChainBatch gather(const Group *group, const Group *next, int part) {
    ChainBatch batch = {.addresses = addresses_of(group, part), .ahead = ahead_of(next)};
    batch.low = (Pair){lane_of(INFINITY), lane_of(INFINITY)};
    batch.high = (Pair){lane_of(-INFINITY), lane_of(-INFINITY)};
    for (int lane = 0; lane < LANES; lane++) {
        const Chain *chain = group->chains[lane / 2];
        uint32_t links = chain_link_count(chain);
        if (middle_of(chain) > batch.last) batch.last = middle_of(chain);
        history_load(&batch.past, lane, chain);
        lane_items(&batch.damping)[lane] = chain->settings.damping;
        lane_items(&batch.compliance)[lane] = chain->compliance;
        lane_items(&batch.leeway)[lane] = chain_leeway(chain);
        lane_items(&batch.max_iterations)[lane] = most_iterations(links);
        lane_items(&batch.tolerance)[lane] = CHAIN_TOLERANCE * links;
    }
    return batch;
}

// Accepts the last step's guesses.
LANE_FUNCTION Liveliness finish(ChainBatch *batch, const Bdf2 *bdf2) {
    Liveliness sums = {0};
    const Bdf2 copy = *bdf2; // which no store below can alias
    Pair low = batch->low, high = batch->high;
    for (uint32_t i = 0, last = batch->last; i <= last; i++) {
        Slice *slice = &batch->slices[i];
        low = pair_min(low, slice->guess);
        high = pair_max(high, slice->guess);
        slice_advance(slice, &copy, &sums);
        if (i < batch->ahead.slices) fetch_ahead(batch->ahead.beads, sizeof(Bead), i);
    }
    batch->low = low;
    batch->high = high;
    return sums;
}

// Of the chain whose first half is in this lane.
LANE_FUNCTION FreeResult result_of(ChainBatch batches[PARTS], Liveliness sums[PARTS], int lane,
                                   const Chain *chain) {
    FreeResult result = {
        .stride = sizeof(Slice) / sizeof(double), .lanes = LANES, .middle = middle_of(chain)};
    for (int half = 0; half < 2; half++) {
        int part = half % PARTS, own = (lane + half) % LANES;
        ChainBatch *batch = &batches[part];
        Box box = {lane_vec(batch->low, own), lane_vec(batch->high, own)};
        result.x[half] = lane_items(&batch->slices[batch->last].point.x) + own;
        result.box = half ? box_union(result.box, box) : box;
        result.squared_speeds += lane_item(sums[part].speeds, own);
    }
    return result;
}

// The middle slice has no link of its own, so it goes first and the next puts right what it wrote there.
LANE_FUNCTION void scatter(ChainBatch batches[PARTS], unsigned accepted) {
    Addresses addresses[PARTS];
    for (int part = 0; part < PARTS; part++) {
        addresses[part] = batches[part].addresses;
        FOR_EACH_LANE(lane) {
            if (!(accepted >> lane / 2 & 1)) addresses[part].links[lane] = addresses[part].fewest = -1;
        }
        Slice *middle = &batches[part].slices[batches->last];
        middle->tension = middle->mean_tension = lane_of(0);
    }
    for (ptrdiff_t depth = 0, last = batches->last; depth <= last; depth++) {
        for (int part = 0; part < PARTS; part++)
            store_slice(&addresses[part], depth, &batches[part].slices[last - depth]);
    }
}

LANE_TARGET void FREE_STEP(Workspace *work, const Group *group, const Group *next, const Schedule *schedule,
                           Verdict verdicts[]) {
    ChainBatch batches[PARTS];
    for (int part = 0; part < PARTS; part++) batches[part] = gather(group, next, part);
    uint32_t count = batches->last + 1;
    Slice *slices = workspace_aligned(work, PARTS * sizeof(Slice) * count);
    if (!slices) return;
    for (int part = 0; part < PARTS; part++) {
        batches[part].slices = slices + (size_t)part * count;
        batches[part].forgiven = 1 - schedule->dt / CHAIN_SHORT_STEP;
    }
    Bdf2 bdf2 = step(batches, schedule, NULL);
    for (int i = 1; i < schedule->steps; i++) bdf2 = step(batches, schedule, &bdf2);
    Liveliness sums[PARTS];
    for (int part = 0; part < PARTS; part++) sums[part] = finish(&batches[part], &bdf2);

    unsigned accepted = 0;
    for (int lane = 0; lane < LANES; lane += 2) {
        Chain *chain = group->chains[lane / 2];
        FreeResult result = result_of(batches, sums, lane, chain);
        double loss = long_step_loss(chain, sums, lane, schedule->step);
        bool has_misjudged =
            chain->is_smooth && (loss > WORST_LOSS || lane_item(batches->past.unrest, lane) > 0);
        // The rounding of a chain that pins have stretched would show as twice the speed in a long step.
        bool is_forced = lane_item(batches->past.peak * batches->leeway - batches->tolerance, lane) > 0;
        chain->is_smooth = loss < SMOOTH_LOSS && !has_misjudged && !is_forced;
        if (has_misjudged &&
            schedule->steps < chain_schedule(schedule->gravity, schedule->dt, CHAIN_STEP).steps) {
            verdicts[lane / 2] = TOO_LONG;
        } else if (lane_item(batches->max_iterations, lane) > 0 &&
                   lr_chain_accept_free_step(work, chain, &result, schedule->dt)) {
            history_store(&batches->past, lane, chain);
            verdicts[lane / 2] = ACCEPTED;
            accepted |= 1u << lane / 2;
        }
    }
    if (accepted) scatter(batches, accepted);
}
