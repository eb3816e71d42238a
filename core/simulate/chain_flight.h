// Chains in the open, one in each lane. Define LANES, and FLY as the name of the Flight, then include this.
//
// Short chains are padded with pinned beads on cut links, and a lane that has converged is left alone while
// the others go on, so each chain gets the arithmetic that it would get alone.
#pragma once

#include "simulate/chain_rows.h"
#include "simulate/chain_step.h"

typedef struct {
    Chain *const *chains;
    uint32_t counts[LANES]; // of beads; 0 in a lane that is not in use
    Row *rows;
    uint32_t last;
    Past past;
    Lane damping, compliance, tolerance;
    Lane patience; // the most iterations in a step; 0 once a lane has failed to converge
    Bead spare_bead;
    Particle spare_particle;
} Batch;

// Sweeps down the chain, folding all that lies behind each link into its gain and force.
LANE_FUNCTION void eliminate(const Batch *batch, const Clock *clock) {
    Lane zero = lane_of(0);
    Block gain = {zero, zero, zero};
    Pair force = {zero, zero};
    for (Row *row = batch->rows, *end = row + batch->last; row < end; row++) {
        Pair link = pair_sub(row[1].guess, row->guess);
        link.x += 1e-100; // two beads on one spot still have a direction
        Lane length = lane_sqrt(pair_dot(link, link));
        Pair direction = pair_mul(link, 1 / length);
        Mask is_slack = row_is_slack(row, length);

        Lane own = row->lightness + row[1].lightness + clock->softness * row->rest;
        Lane behind = row->lightness * row->lightness, per_length = row->per_rest * clock->unit;
        Block give = {own - behind * gain.xx, -behind * gain.xy, own - behind * gain.yy};
        gain = link_gain(give, direction, row_brace(row) * per_length, is_slack);

        Pair misfit = pair_add_scaled(pair_sub(row[1].aim, row->aim), direction, -row->rest);
        force = block_apply(gain, pair_add_scaled(misfit, force, row->lightness));
        force = pair_pick(is_slack, pair_mul(link, -row->push * per_length), force);
        row->direction = direction;
        row->gain = gain;
        row->force = force;
    }
}

// Sweeps back up, finding the forces and the new guesses. Returns the links' summed error.
LANE_FUNCTION Lane substitute(const Batch *batch, const Clock *clock, Mask is_busy) {
    Lane zero = lane_of(0), error = zero;
    Row *row = batch->rows + batch->last;
    Pair ahead = {zero, zero},
         next = ahead; // the force of the link ahead of `row`, and the next bead's guess
    Pair force = row[-1].force;
    for (;; row--) {
        Pair guess = pair_add_scaled(row->aim, pair_sub(ahead, force), row->lightness);
        row->guess = pair_pick(is_busy, guess, row->guess);
        if (row < batch->rows + batch->last) {
            Pair link = pair_sub(next, guess);
            Lane old = row->tension, tension = pair_dot(ahead, row->direction) * clock->per_unit;
            Mask is_slack = row->gain.xx + row->gain.yy == 0;
            error += row_judge(row, tension, is_slack, pair_dot(link, link), batch->compliance);
            row->tension = lane_pick(is_busy, row->tension, old);
        }
        if (row == batch->rows) return error;
        next = guess;
        ahead = force;
        force = row - 1 == batch->rows
                    ? (Pair){zero, zero}
                    : pair_add_scaled(row[-2].force, block_apply(row[-2].gain, ahead), row[-1].lightness);
    }
}

// Closing a link's whole error in a very short step would take a very high speed.
LANE_FUNCTION void forgive(const Batch *batch, double share) {
    for (Row *row = batch->rows, *end = row + batch->last; row < end; row++) {
        Pair link = pair_sub(row[1].point, row->point);
        row->rest += share * row_excess(row, lane_sqrt(pair_dot(link, link)), batch->compliance);
        row->per_rest = 1 / row->rest;
    }
}

LANE_FUNCTION void step(Batch *batch, const Schedule *schedule) {
    Clock clock = clock_start(schedule, &batch->past, batch->damping, batch->compliance);

    for (uint32_t i = 0; i <= batch->last; i++) row_predict(&batch->rows[i], &clock);
    Mask is_busy = batch->patience > 0;
    for (int pass = 1; lane_any(is_busy); pass++) {

        eliminate(batch, &clock);

        Lane error = substitute(batch, &clock, is_busy);
        is_busy &= error > batch->tolerance;
        batch->patience = lane_pick(is_busy & (batch->patience == pass), lane_of(0), batch->patience);
        is_busy &= batch->patience > 0;
    }

    clock_notice_jerk(&clock, &batch->past, rows_load(batch->rows, batch->last));
    for (uint32_t i = 0; i <= batch->last; i++) row_advance(&batch->rows[i], &clock);
}

LANE_FUNCTION void locate(Batch *batch, uint32_t index, char *beads[LANES], char *particles[LANES]) {
    for (int lane = 0; lane < LANES; lane++) {
        bool is_real = index < batch->counts[lane];
        beads[lane] =
            (char *)(is_real ? &batch->chains[lane]->strand.beads.items[index] : &batch->spare_bead);
        particles[lane] =
            (char *)(is_real ? &batch->chains[lane]->particles.items[index] : &batch->spare_particle);
    }
}

typedef struct {
    Pair low, high;
    Lane fastest;
} Extent;

LANE_FUNCTION Extent measure(const Batch *batch, Extent extent) {
    Lane counts = lane_of(0), index = counts;
    for (int lane = 0; lane < LANES; lane++) lane_items(&counts)[lane] = batch->counts[lane];
    for (const Row *row = batch->rows; row <= batch->rows + batch->last; row++, index += 1) {
        Pair point = pair_pick(index < counts, row->point, batch->rows->point);
        extent.low = (Pair){lane_min(extent.low.x, point.x), lane_min(extent.low.y, point.y)};
        extent.high = (Pair){lane_max(extent.high.x, point.x), lane_max(extent.high.y, point.y)};
        extent.fastest += pair_dot(row->velocity, row->velocity);
    }
    return extent;
}

LANE_FUNCTION bool load(Workspace *work, Batch *batch, int count) {
    for (int lane = 0; lane < count; lane++) {
        const Chain *chain = batch->chains[lane];
        batch->counts[lane] = chain->particles.count;
        if (chain_link_count(chain) > batch->last) batch->last = chain_link_count(chain);
        past_load(&batch->past, lane, chain);
        lane_items(&batch->damping)[lane] = chain->settings.damping;
        lane_items(&batch->compliance)[lane] = chain->compliance;
        lane_items(&batch->patience)[lane] = most_iterations(chain_link_count(chain));
        lane_items(&batch->tolerance)[lane] = CHAIN_TOLERANCE * chain_link_count(chain);
    }
    batch->rows = rows_reserve(work, batch->last + 1, 0);
    if (!batch->rows) return false;
    for (uint32_t i = 0; i <= batch->last; i++) {
        char *beads[LANES], *particles[LANES];
        locate(batch, i, beads, particles);
        row_load(&batch->rows[i], beads, particles);
    }
    batch->rows[batch->last].direction = (Pair){lane_of(0), lane_of(0)};
    return true;
}

LANE_FUNCTION unsigned fly(Workspace *work, Chain *const *chains, int count, const Schedule *schedule) {
    Batch batch = {.chains = chains, .spare_particle.rest = CHAIN_CUT_REST};
    if (!load(work, &batch, count)) return 0;
    Extent extent = measure(&batch, (Extent){batch.rows->point, batch.rows->point, lane_of(0)});
    if (schedule->dt < CHAIN_SHORT_STEP) forgive(&batch, 1 - schedule->dt / CHAIN_SHORT_STEP);
    for (int i = 0; i < schedule->steps; i++) step(&batch, schedule);
    extent = measure(&batch, extent);

    unsigned landed = 0;
    for (int lane = 0; lane < count; lane++) {
        Landing landing = {lane_items(&batch.rows->point.x) + lane,
                           sizeof(Row) / sizeof(double),
                           LANES,
                           {{lane_items(&extent.low.x)[lane], lane_items(&extent.low.y)[lane]},
                            {lane_items(&extent.high.x)[lane], lane_items(&extent.high.y)[lane]}},
                           lane_items(&extent.fastest)[lane]};
        if (lane_items(&batch.patience)[lane] > 0 &&
            lr_chain_may_land(work, chains[lane], &landing, schedule->dt)) {
            past_store(&batch.past, lane, chains[lane]);
            landed |= 1u << lane;
        } else {
            batch.counts[lane] = 0;
        }
    }
    for (uint32_t i = 0; i <= batch.last; i++) {
        char *beads[LANES], *particles[LANES];
        locate(&batch, i, beads, particles);
        pair_store(beads, offsetof(Bead, point), batch.rows[i].point);
        row_store(&batch.rows[i], particles);
    }
    return landed;
}

unsigned FLY(Workspace *work, Chain *const *chains, int count, const Schedule *schedule) {
    return fly(work, chains, count, schedule);
}
