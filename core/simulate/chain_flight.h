// Chains in the open, one in each lane. Define LANES, and FLY as the name of the Flight, then include this.
//
// Short chains are padded with pinned beads on cut links, and a lane that has converged is left alone while
// the others go on, so each chain gets the arithmetic that it would get alone.
//
// The sweep down the chain waits on a division at each link. So it also loads each row, or ends the row's
// last step, which then costs next to nothing.
#pragma once

#include "simulate/chain_rows.h"
#include "simulate/chain_step.h"

// Where the lanes' beads and particles are kept.
typedef struct {
    char *beads[LANES], *particles[LANES];
    uint32_t counts[LANES], fewest;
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

// Past a chain's end, its lane gets the stand-ins.
LANE_FUNCTION void locate(const Homes *homes, uint32_t index, Homes *found, char *const *bead,
                          const Particle *particle) {
    for (int lane = 0; lane < LANES; lane++) {
        bool is_real = index < homes->counts[lane];
        found->beads[lane] = is_real ? homes->beads[lane] + index * sizeof(Bead) : bead[lane];
        found->particles[lane] =
            is_real ? homes->particles[lane] + index * sizeof(Particle) : (char *)particle;
    }
}

LANE_FUNCTION void load_row(Batch *batch, uint32_t index, Row *row) {
    static const Particle padding = {.rest = CHAIN_CUT_REST};
    if (LANES == 1 || index < batch->homes.fewest) {
        row_load(row, batch->homes.beads, batch->homes.particles, index);
    } else {
        Homes found;
        locate(&batch->homes, index, &found, batch->homes.beads, &padding);
        row_load(row, found.beads, found.particles, 0);
    }
    widen(batch, pair_copy(&row->point));
}

LANE_FUNCTION void store_row(const Homes *homes, uint32_t index, const Row *row) {
    Homes found;
    Bead bead;
    Particle particle;
    if (index >= homes->fewest) {
        char *beads[LANES];
        for (int lane = 0; lane < LANES; lane++) beads[lane] = (char *)&bead;
        locate(homes, index, &found, beads, &particle);
        pair_store(found.beads, offsetof(Bead, point), row->point);
        row_store(row, found.particles, 0);
    } else {
        pair_store(homes->beads, index * sizeof(Bead) + offsetof(Bead, point), row->point);
        row_store(row, homes->particles, index);
    }
}

LANE_FUNCTION void ready_row(Batch *batch, uint32_t index, Row *row, Sweep sweep, const Clock *before,
                             const Clock *clock) {
    if (sweep == FIRST_STEP) load_row(batch, index, row);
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
    Lane zero = lane_of(0), own = row->lightness + row[1].lightness + clock->softness * row->rest;
    Lane behind = row->lightness * row->lightness, per_length = row->per_rest * clock->unit;
    Block give = {own - behind * gain->xx, -behind * gain->xy, own - behind * gain->yy};
    *gain = link_gain(give, row->direction, row_brace(row, sweep != SAME_STEP) * per_length);
    Pair misfit = pair_add_scaled(pair_sub(row[1].aim, row->aim), row->direction, -row->rest);
    *force = block_apply(*gain, pair_add_scaled(misfit, *force, row->lightness));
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
LANE_FUNCTION void fetch_ahead(const Homes *ahead, uint32_t index, Sweep sweep) {
    if (LANES == 1 || sweep == SAME_STEP || index >= ahead->fewest) return;
    for (int lane = 0; lane < LANES; lane++) {
        if (sweep == NEXT_STEP) lane_prefetch(ahead->beads[lane] + index * sizeof(Bead));
        lane_prefetch(ahead->particles[lane] + index * sizeof(Particle) +
                      (sweep == NEXT_STEP ? sizeof(Particle) / 2 : 0));
    }
}

// Sweeps down the chain. Each stage works a row behind the one before, so that it never waits for it.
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

typedef struct {
    Lane error, load; // sums over the links
} Totals;

// Sweeps back up, finding the forces and the new guesses. If `is_busy` is not null, only in those lanes.
LANE_FUNCTION Totals substitute(const Batch *batch, const Clock *clock, const Mask *is_busy) {
    Lane zero = lane_of(0);
    Totals totals = {zero, zero};
    Row *first = batch->rows, *row = first + batch->last;
    Pair force = pair_copy(&row[-1].force); // of the link behind `row`
    Pair guess = pair_add_scaled(row->aim, pair_sub((Pair){zero, zero}, force), row->lightness);
    for (;;) {
        row->guess = is_busy ? pair_pick(*is_busy, guess, row->guess) : guess;
        if (row-- == first) return totals;
        Pair ahead = force, next = guess;
        force = row == first
                    ? (Pair){zero, zero}
                    : pair_add_scaled(row[-1].force, block_apply(row[-1].gain, ahead), row->lightness);
        guess = pair_add_scaled(row->aim, pair_sub(ahead, force), row->lightness);
        Pair link = pair_sub(next, guess);
        Lane old = row->tension, tension = pair_dot(ahead, row->direction) * clock->per_unit;
        Mask is_slack = row->gain.xx + row->gain.yy == 0;
        totals.error += row_judge(row, tension, is_slack, pair_dot(link, link), batch->compliance);
        if (is_busy) row->tension = lane_pick(*is_busy, row->tension, old);
        totals.load += lane_max(row->tension, zero);
    }
}

// Leaves each row's guess for the next sweep to accept, by the clock that it returns.
LANE_FUNCTION Clock step(Batch *batch, const Schedule *schedule, const Clock *before) {
    Clock clock = clock_start(schedule, &batch->past, batch->damping, batch->compliance);
    eliminate(batch, before ? NEXT_STEP : FIRST_STEP, before, &clock);
    Totals totals = substitute(batch, &clock, NULL);
    Mask is_busy = totals.error > batch->tolerance + batch->leeway * totals.load;
    for (int pass = 1;; pass++) {
        batch->patience = lane_pick(is_busy & (batch->patience == pass), lane_of(0), batch->patience);
        is_busy &= batch->patience > 0;
        if (!lane_any(is_busy)) break;
        eliminate(batch, SAME_STEP, NULL, &clock);
        totals = substitute(batch, &clock, &is_busy);
        is_busy &= totals.error > batch->tolerance + batch->leeway * totals.load;
    }
    clock_notice_jerk(&clock, &batch->past, totals.load);
    return clock;
}

// Spare lanes repeat the first chain.
LANE_FUNCTION Homes homes_of(const Group *group) {
    Homes homes = {.fewest = group->count > 0 ? UINT32_MAX : 0};
    for (int lane = 0; lane < LANES && group->count > 0; lane++) {
        const Chain *chain = group->chains[lane < group->count ? lane : 0];
        homes.beads[lane] = (char *)chain->strand.beads.items;
        homes.particles[lane] = (char *)chain->particles.items;
        homes.counts[lane] = chain->particles.count;
        if (homes.counts[lane] < homes.fewest) homes.fewest = homes.counts[lane];
        lane_prefetch(chain->pins.items);
    }
    return homes;
}

LANE_FUNCTION Batch gather(const Group *group, const Group *next) {
    Batch batch = {.homes = homes_of(group), .ahead = homes_of(next)};
    batch.low = (Pair){lane_of(INFINITY), lane_of(INFINITY)};
    batch.high = (Pair){lane_of(-INFINITY), lane_of(-INFINITY)};
    for (int lane = 0; lane < LANES; lane++) {
        const Chain *chain = group->chains[lane < group->count ? lane : 0];
        uint32_t links = chain_link_count(chain);
        if (links > batch.last) batch.last = links;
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

LANE_TARGET unsigned FLY(Workspace *work, const Group *group, const Group *next, const Schedule *schedule) {
    Batch batch = gather(group, next);
    batch.forgiven = 1 - schedule->dt / CHAIN_SHORT_STEP;
    Row *rows = batch.rows = rows_reserve(work, batch.last + 1, 0);
    if (!rows) return 0;
    Clock clock = step(&batch, schedule, NULL);
    for (int i = 1; i < schedule->steps; i++) clock = step(&batch, schedule, &clock);
    Lane bustle = lane_of(0);
    for (Row *row = rows; row <= rows + batch.last; row++) {
        row_advance(row, &clock);
        widen(&batch, pair_copy(&row->point));
        bustle += pair_dot(row->velocity, row->velocity);
    }

    unsigned landed = 0;
    Homes homes = batch.homes;
    for (int lane = 0; lane < group->count; lane++) {
        Landing landing = {lane_items(&rows->point.x) + lane,
                           sizeof(Row) / sizeof(double),
                           LANES,
                           {lane_vec(batch.low, lane), lane_vec(batch.high, lane)},
                           lane_items(&bustle)[lane]};
        if (lane_items(&batch.patience)[lane] > 0 &&
            lr_chain_may_land(work, group->chains[lane], &landing, schedule->dt)) {
            past_store(&batch.past, lane, group->chains[lane]);
            landed |= 1u << lane;
        }
    }
    for (int lane = 0; lane < LANES; lane++) {
        if (!(landed >> lane & 1)) homes.counts[lane] = homes.fewest = 0;
    }
    for (uint32_t i = 0; i <= batch.last && landed; i++) store_row(&homes, i, &rows[i]);
    return landed;
}
