// Chains in the open. Define LANES as 1, 2 or 4, and FREE_STEP as the function's name, then include this.
//
// A chain is folded at its middle bead, and its halves run side by side in two lanes, from their ends inward.
// The last row is that bead in both. Short halves start with pinned beads on cut links, and a chain that has
// converged is left alone while the other goes on, so each gets the arithmetic that it would get alone.
//
// The sweep down the chain waits on a division at each link. So it also loads each row, or ends the row's
// last step, which then costs next to nothing.
#pragma once

#include "simulate/chain/rows.h"
#include "simulate/chain/step.h"

enum { CHAINS = (LANES + 1) / 2 };

// Where the lanes' middle beads are kept, and how many links lead out from them.
typedef struct {
    char *beads[CHAINS], *particles[CHAINS];
    int64_t links[LANES], fewest; // -1 for none, and not the middle either
    int part;
} Homes;

typedef struct {
    Row *rows;
    uint32_t last;
    Homes homes, ahead;
    double forgiven; // the share of the links' old errors that this update leaves
    Past past;
    Lane damping, compliance, tolerance, leeway;
    Lane patience;  // the most iterations in a step; 0 once a lane has failed to converge
    Pair low, high; // round the beads
} Batch;

typedef enum { FIRST_STEP, NEXT_STEP, SAME_STEP } Sweep;

LANE_FUNCTION void widen(Batch *batch, Pair point) {
    batch->low = (Pair){lane_min(batch->low.x, point.x), lane_min(batch->low.y, point.y)};
    batch->high = (Pair){lane_max(batch->high.x, point.x), lane_max(batch->high.y, point.y)};
}

// The records `depth` beads out from the middle. A link is kept with the bead on its anchor's side.
LANE_FUNCTION void locate(const Homes *homes, ptrdiff_t depth, int lane, Records *found) {
    int half = LANES == 1 ? homes->part : lane % 2;
    ptrdiff_t index = half ? depth : -depth;
    found->beads[lane] = homes->beads[lane / 2] + index * (ptrdiff_t)sizeof(Bead);
    found->particles[lane] = homes->particles[lane / 2] + index * (ptrdiff_t)sizeof(Particle);
    found->links[lane] = found->particles[lane] - half * sizeof(Particle);
}

// Past a half's end, its lane gets the stand-ins. With no `bead`, that is the middle one.
LANE_FUNCTION Records locate_padded(const Homes *homes, ptrdiff_t depth, Bead *bead,
                                    const Particle *particle) {
    Records found;
    FOR_EACH_LANE(lane) {
        found.beads[lane] = bead ? (char *)bead : homes->beads[lane / 2];
        found.particles[lane] = found.links[lane] = (char *)particle;
        if (depth <= homes->links[lane]) locate(homes, depth, lane, &found);
    }
    return found;
}

// Here and in store_row, the common case has a call of its own so that its addresses stay in registers.
LANE_FUNCTION void load_row(Batch *batch, ptrdiff_t depth, Row *row) {
    static const Particle padding = {.rest = CHAIN_CUT_REST};
    Records found;
    if (depth <= batch->homes.fewest) {
        FOR_EACH_LANE(lane) locate(&batch->homes, depth, lane, &found);
        row_load(row, &found);
    } else {
        found = locate_padded(&batch->homes, depth, NULL, &padding);
        row_load(row, &found);
    }
    widen(batch, pair_copy(&row->point));
}

LANE_FUNCTION void store_row(const Homes *homes, ptrdiff_t depth, const Row *row) {
    Bead bead;
    Records found;
    if (depth <= homes->fewest) {
        FOR_EACH_LANE(lane) locate(homes, depth, lane, &found);
        row_store(row, &found);
    } else {
        Particle particle = {0};
        found = locate_padded(homes, depth, &bead, &particle);
        row_store(row, &found);
    }
    pair_store(found.beads, offsetof(Bead, point), row->point);
}

LANE_FUNCTION void ready_row(Batch *batch, uint32_t index, Row *row, Sweep sweep, const Clock *before,
                             const Clock *clock) {
    if (sweep == FIRST_STEP) load_row(batch, batch->last - index, row);
    if (sweep == NEXT_STEP) row_advance(row, before);
    if (sweep != SAME_STEP) row_predict(row, clock);
}

// Closing a link's whole error in a very short update would take a very high speed.
LANE_FUNCTION void forgive(const Batch *batch, Row *row) {
    Pair link = pair_sub(row[1].point, row->point);
    row->rest += batch->forgiven * row_excess(row, lane_sqrt(pair_dot(link, link)), batch->compliance);
    row->per_rest = 1 / row->rest;
}

LANE_FUNCTION void measure_link(const Batch *batch, Row *row, Sweep sweep) {
    if (sweep == FIRST_STEP && batch->forgiven > 0) forgive(batch, row);
    Pair link = pair_sub(row[1].guess, row->guess);
    link.x += 1e-100; // two beads on one spot still have a direction
    row->length = lane_sqrt(pair_dot(link, link));
    row->direction = pair_mul(link, 1 / row->length);
}

// Folds all that lies behind a link, which comes as the gain and force of the one before, into its own.
LANE_FUNCTION void fold_link(Row *row, Block *gain, Pair *force, Sweep sweep, const Clock *clock) {
    Lane zero = lane_of(0), own = row->inverse_mass + row[1].inverse_mass + clock->softness * row->rest;
    Lane behind = row->inverse_mass * row->inverse_mass, per_length = row->per_rest * clock->unit;
    Block give = {own - behind * gain->xx, -behind * gain->xy, own - behind * gain->yy};
    *gain = link_gain(give, row->direction, row_brace(row, sweep != SAME_STEP) * per_length);
    Pair misfit = pair_add_scaled(pair_sub(row[1].aim, row->aim), row->direction, -row->rest);
    *force = block_apply(*gain, pair_add_scaled(misfit, *force, row->inverse_mass));
    if (lane_any(row->tension <= -row->push)) {
        Mask is_slack = row_is_slack(row, row->length);
        *gain = (Block){lane_pick(is_slack, zero, gain->xx), lane_pick(is_slack, zero, gain->xy),
                        lane_pick(is_slack, zero, gain->yy)};
        *force = pair_pick(is_slack, pair_mul(row->direction, -row->push * per_length * row->length), *force);
    }
    row->gain = (Block){gain->xx, gain->xy, gain->yy};
    row->force = pair_copy(force);
}

// A crowd of chains does not fit in the cache, so the next group is fetched while this one is worked on.
LANE_FUNCTION void fetch_ahead(const Homes *ahead, uint32_t depth, Sweep sweep) {
    if (sweep == SAME_STEP || depth > ahead->fewest) return;
    Records found;
    FOR_EACH_LANE(lane) {
        locate(ahead, depth, lane, &found);
        if (sweep == NEXT_STEP) lane_prefetch(found.beads[lane]);
        lane_prefetch(found.particles[lane] + (sweep == NEXT_STEP ? sizeof(Particle) / 2 : 0));
    }
}

// Sweeps down both halves. Each stage works a row behind the one before, so that it never waits for it.
LANE_FUNCTION void eliminate(Batch *batch, Sweep sweep, const Clock *before, const Clock *clock) {
    Lane zero = lane_of(0);
    Block gain = {zero, zero, zero};
    Pair force = {zero, zero};
    Row *rows = batch->rows;
    for (uint32_t i = 0, last = batch->last; i <= last + 2; i++) {
        if (i >= 3) fold_link(&rows[i - 3], &gain, &force, sweep, clock);
        if (i >= 2 && i <= last + 1) measure_link(batch, &rows[i - 2], sweep);
        if (i <= last) ready_row(batch, i, &rows[i], sweep, before, clock);
        fetch_ahead(&batch->ahead, i, sweep);
    }
}

// The forces of the two links that meet at the middle, f = z - w G f' and f' = z' - w G' f. The second
// follows from the first, so that their rounding cancels on that bead.
LANE_FUNCTION void meet(const Batch batches[PARTS], Pair forces[PARTS]) {
    Block own[PARTS];
    Pair left[PARTS], right[PARTS], loose[PARTS], first[PARTS];
    for (int part = 0; part < PARTS; part++) {
        const Row *middle = &batches[part].rows[batches[part].last], *row = middle - 1;
        Lane inverse_mass = middle->inverse_mass;
        own[part] =
            (Block){inverse_mass * row->gain.xx, inverse_mass * row->gain.xy, inverse_mass * row->gain.yy};
        left[part] = (Pair){own[part].xx, own[part].xy};
        right[part] = (Pair){own[part].xy, own[part].yy};
        loose[part] = pair_copy(&row->force);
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
LANE_FUNCTION Pair substitute(const Batch *batch, const Clock *clock, Pair force, Pair opposite,
                              const Mask *is_busy) {
    Lane zero = lane_of(0), error = zero, load = zero;
    Row *first = batch->rows, *row = first + batch->last; // `force` is that of the link behind `row`
    Pair guess = pair_add_scaled(row->aim, pair_add(force, opposite), -row->inverse_mass);
    for (;;) {
        row->guess = is_busy ? pair_pick(*is_busy, guess, row->guess) : guess;
        if (row-- == first) break;
        Pair ahead = force, next = guess;
        force = row == first
                    ? (Pair){zero, zero}
                    : pair_add_scaled(row[-1].force, block_apply(row[-1].gain, ahead), row->inverse_mass);
        guess = pair_add_scaled(row->aim, pair_sub(ahead, force), row->inverse_mass);
        Pair link = pair_sub(next, guess);
        Lane old = row->tension, tension = pair_dot(ahead, row->direction) * clock->per_unit;
        Mask is_slack = row->gain.xx + row->gain.yy == 0;
        error += row_judge(row, tension, is_slack, pair_dot(link, link), batch->compliance);
        if (is_busy) row->tension = lane_pick(*is_busy, row->tension, old);
        load += lane_max(row->tension, zero);
    }
    return (Pair){error, load};
}

typedef struct {
    Lane error, load; // sums over a chain's links
} Totals;

// One iteration of Newton's method.
LANE_FUNCTION Totals iterate(Batch batches[PARTS], Sweep sweep, const Clock *before, const Clock *clock,
                             const Mask *is_busy) {
    Pair forces[PARTS], sums[PARTS];
    for (int part = 0; part < PARTS; part++) eliminate(&batches[part], sweep, before, clock);
    meet(batches, forces);
    for (int part = 0; part < PARTS; part++)
        sums[part] = substitute(&batches[part], clock, forces[part], other_half(forces, part), is_busy);
    Pair both = pair_add(sums[0], other_half(sums, 0));
    return (Totals){both.x, both.y};
}

// Leaves each row's guess for the next sweep to accept, by the clock that it returns. What belongs to a whole
// chain is kept in the first batch.
LANE_FUNCTION Clock step(Batch batch[PARTS], const Schedule *schedule, const Clock *before) {
    Clock clock = clock_start(schedule, &batch->past, batch->damping, batch->compliance);
    Totals totals = iterate(batch, before ? NEXT_STEP : FIRST_STEP, before, &clock, NULL);
    Mask is_busy = totals.error > batch->tolerance + batch->leeway * totals.load;
    for (int pass = 1;; pass++) {
        batch->patience = lane_pick(is_busy & (batch->patience == pass), lane_of(0), batch->patience);
        is_busy &= batch->patience > 0;
        if (!lane_any(is_busy)) break;
        totals = iterate(batch, SAME_STEP, NULL, &clock, &is_busy);
        is_busy &= totals.error > batch->tolerance + batch->leeway * totals.load;
    }
    clock_notice_jerk(&clock, &batch->past, totals.load);
    return clock;
}

static inline uint32_t middle_of(const Chain *chain) {
    return chain->particles.count / 2;
}

LANE_FUNCTION Homes homes_of(const Group *group, int part) {
    Homes homes = {.fewest = -1, .part = part};
    if (group->count != CHAINS) return homes;
    homes.fewest = INT64_MAX;
    FOR_EACH_LANE(lane) {
        const Chain *chain = group->chains[lane / 2];
        uint32_t middle = middle_of(chain);
        homes.beads[lane / 2] = (char *)&chain->strand.beads.items[middle];
        homes.particles[lane / 2] = (char *)&chain->particles.items[middle];
        homes.links[lane] = (part + lane) % 2 ? chain_link_count(chain) - middle : middle;
        if (homes.links[lane] < homes.fewest) homes.fewest = homes.links[lane];
        lane_prefetch(chain->pins.items);
    }
    return homes;
}

LANE_FUNCTION Batch gather(const Group *group, const Group *next, int part) {
    Batch batch = {.homes = homes_of(group, part), .ahead = homes_of(next, part)};
    batch.low = (Pair){lane_of(INFINITY), lane_of(INFINITY)};
    batch.high = (Pair){lane_of(-INFINITY), lane_of(-INFINITY)};
    for (int lane = 0; lane < LANES; lane++) {
        const Chain *chain = group->chains[lane / 2];
        uint32_t links = chain_link_count(chain);
        if (middle_of(chain) > batch.last) batch.last = middle_of(chain);
        past_load(&batch.past, lane, chain);
        lane_items(&batch.damping)[lane] = chain->settings.damping;
        lane_items(&batch.compliance)[lane] = chain->compliance;
        lane_items(&batch.leeway)[lane] = chain_leeway(chain);
        lane_items(&batch.patience)[lane] = most_iterations(links);
        lane_items(&batch.tolerance)[lane] = CHAIN_TOLERANCE * links;
    }
    return batch;
}

LANE_FUNCTION Vec lane_vec(Pair pair, int lane) {
    return (Vec){lane_items(&pair.x)[lane], lane_items(&pair.y)[lane]};
}

// Accepts the last step's guesses. Returns the sum of the squared speeds.
LANE_FUNCTION Lane finish(Batch *batch, const Clock *clock) {
    Lane bustle = lane_of(0);
    for (Row *row = batch->rows; row <= batch->rows + batch->last; row++) {
        row_advance(row, clock);
        widen(batch, pair_copy(&row->point));
        bustle += pair_dot(row->velocity, row->velocity);
    }
    return bustle;
}

// Of the chain whose first half is in this lane.
LANE_FUNCTION Landing landing_of(Batch batches[PARTS], Lane bustles[PARTS], int lane, const Chain *chain) {
    Landing landing = {.stride = sizeof(Row) / sizeof(double), .lanes = LANES, .middle = middle_of(chain)};
    for (int half = 0; half < 2; half++) {
        int part = half % PARTS, own = (lane + half) % LANES;
        Batch *batch = &batches[part];
        Box box = {lane_vec(batch->low, own), lane_vec(batch->high, own)};
        landing.x[half] = lane_items(&batch->rows[batch->last].point.x) + own;
        landing.box = half ? box_union(landing.box, box) : box;
        landing.bustle += lane_items(&bustles[part])[own];
    }
    return landing;
}

// The middle row has no link of its own, so it goes first and the next puts right what it wrote there.
LANE_FUNCTION void scatter(Batch batches[PARTS], unsigned landed) {
    Homes homes[PARTS];
    for (int part = 0; part < PARTS; part++) {
        homes[part] = batches[part].homes;
        FOR_EACH_LANE(lane) {
            if (!(landed >> lane / 2 & 1)) homes[part].links[lane] = homes[part].fewest = -1;
        }
        Row *middle = &batches[part].rows[batches->last];
        middle->tension = middle->mean_tension = lane_of(0);
    }
    for (ptrdiff_t depth = 0, last = batches->last; depth <= last; depth++) {
        for (int part = 0; part < PARTS; part++)
            store_row(&homes[part], depth, &batches[part].rows[last - depth]);
    }
}

LANE_TARGET unsigned FREE_STEP(Workspace *work, const Group *group, const Group *next,
                               const Schedule *schedule) {
    Batch batches[PARTS];
    for (int part = 0; part < PARTS; part++) batches[part] = gather(group, next, part);
    uint32_t count = batches->last + 1;
    Row *rows = rows_reserve(work, PARTS * count, 0);
    if (!rows) return 0;
    for (int part = 0; part < PARTS; part++) {
        batches[part].rows = rows + (size_t)part * count;
        batches[part].forgiven = 1 - schedule->dt / CHAIN_SHORT_STEP;
    }
    Clock clock = step(batches, schedule, NULL);
    for (int i = 1; i < schedule->steps; i++) clock = step(batches, schedule, &clock);
    Lane bustles[PARTS];
    for (int part = 0; part < PARTS; part++) bustles[part] = finish(&batches[part], &clock);

    unsigned landed = 0;
    for (int lane = 0; lane < LANES; lane += 2) {
        Chain *chain = group->chains[lane / 2];
        Landing landing = landing_of(batches, bustles, lane, chain);
        if (lane_items(&batches->patience)[lane] > 0 &&
            lr_chain_may_land(work, chain, &landing, schedule->dt)) {
            past_store(&batches->past, lane, chain);
            landed |= 1u << lane / 2;
        }
    }
    if (landed) scatter(batches, landed);
    return landed;
}
