// The recurrence of free_step.h, for beads that yield differently in each direction and links that turn their
// force. A bead goes to q = b + Y (f[i] - R[i-1] f[i-1]), with its base b and yield Y from contact_beads.c:
//
//   forward   G[i] from P = B[i] + R' Y[i+1] R + c I      z[i] = G[i] (R' b[i+1] - a[i] + offset - L n)
//             B[i+1] = Y - Y R G[i] R' Y                  a[i+1] = b[i+1] - Y R z[i]          Y = Y[i+1]
//   backward  f[i] = z[i] + G[i] R' Y[i+1] f[i+1]
//
// Newton's method runs against the surfaces that the beads know of. Only then do they move, swept, so however
// wrong a guess is, nothing passes through; if that leaves the links wrong, there is another round.
#include "simulate/chain/contact_step.h"

#define MIN_BREVITY 0.1     // of a step, in CHAIN_SHORT_STEP, below which the tolerance stops shrinking
#define TRUSTED_STRIDES 2.0 // of a link and a radius, that a bead may go in one round

// A thin chain on a sharp corner may have no exact answer, so each round asks less, up to this mean error.
#define LENIENCE 4.0
#define ROUGH_ERROR 6e-4

enum {
    SURE_ROUNDS = 3,      // in each step, whatever is left of the update's passes
    MOST_FAILURES = 12,   // rounds whose answer the sweep does not bear out
    PASSES_PER_ROUND = 8, // beyond which the surfaces are worth a new look
};

LANE_FUNCTION Pair turned(Pair pair, Pair turn) {
    return (Pair){pair.x * turn.x - pair.y * turn.y, pair.x * turn.y + pair.y * turn.x};
}

LANE_FUNCTION Pair conjugate(Pair turn) {
    return (Pair){turn.x, -turn.y};
}

// M block M', for the matrix M with these rows.
LANE_FUNCTION Block transform(Block block, Pair first, Pair second) {
    Pair image = block_apply(block, first);
    return (Block){pair_dot(first, image), pair_dot(second, image),
                   pair_dot(second, block_apply(block, second))};
}

LANE_FUNCTION Block turned_block(Block block, Pair turn) {
    return transform(block, conjugate(turn), (Pair){turn.y, turn.x});
}

// Shows each half the other's innermost bead.
static void share_guesses(const ContactStep *step) {
    Pair guesses[PARTS];
    for (int part = 0; part < PARTS; part++)
        guesses[part] = lane_at(step, part, step->depth - 1).at->slice.guess;
    for (int part = 0; part < PARTS; part++)
        lane_at(step, part, step->depth).at->slice.guess = other_half(guesses, part);
}

LANE_FUNCTION Pair link_between(const ContactSlice *at, Pair own, Pair next) {
    return at->is_wrapped ? pair_add(pair_sub(turned(next, conjugate(at->turn)), own), at->offset)
                          : pair_sub(next, own);
}

void lr_contact_measure(const ContactStep *step) {
    share_guesses(step);
    FOR_EACH_SLICE(step, at) {
        Slice *slice = &at->slice;
        Pair link = link_between(at, slice->guess, at[1].slice.guess);
        link.x += lane_pick(is_second_half(part), lane_of(-CHAIN_TINY), lane_of(CHAIN_TINY));
        slice->length = lane_sqrt(pair_dot(link, link));
        slice->direction = pair_mul(link, 1 / slice->length);
        if (!at->is_wrapped) continue;
        slice->length = lane_pick(at->straightness > 0, slice->length, pair_dot(link, at->leaving));
        slice->direction = pair_pick(at->straightness > 0, slice->direction, at->leaving);
    }
}

// A bead with all that lies behind it: a and B.
typedef struct {
    Pair base;
    Block yield;
} Folded;

LANE_FUNCTION Folded fold_link(ContactSlice *at, Folded behind, Folded next, bool is_first,
                               const Bdf2 *bdf2) {
    Slice *slice = &at->slice;
    Lane per_length = slice->per_rest * bdf2->unit, soft = bdf2->softness * slice->rest;
    Lane across = slice_brace(slice, is_first) * per_length;
    Block ahead = next.yield;
    if (at->is_wrapped) {
        ahead = turned_block(ahead, conjugate(at->turn));
        across *= at->straightness;
    }
    Block give = {behind.yield.xx + ahead.xx + soft, behind.yield.xy + ahead.xy,
                  behind.yield.yy + ahead.yy + soft};
    Block gain = link_gain(give, slice->direction, across);
    Pair force = block_apply(
        gain, pair_add_scaled(link_between(at, behind.base, next.base), slice->direction, -slice->rest));
    slice_keep_link(slice, &gain, &force, per_length);
    if (at->is_wrapped) {
        gain = turned_block(gain, at->turn);
        force = turned(force, at->turn);
    }
    Block own = next.yield, held = transform(gain, (Pair){own.xx, own.xy}, (Pair){own.xy, own.yy});
    return (Folded){pair_sub(next.base, block_apply(own, force)),
                    {own.xx - held.xx, own.xy - held.xy, own.yy - held.yy}};
}

// The middle link's force is final.
static void eliminate(const ContactStep *step, bool is_first) {
    const Bdf2 bdf2 = step->bdf2;
    Folded halves[PARTS];
    Pair bases[PARTS], diagonals[PARTS], others[PARTS];
    for (int part = 0; part < PARTS; part++) {
        ContactSlice *at = lane_at(step, part, 0).at, *middle = at + step->depth - 1;
        Folded folded = {at->base, at->yield};
        for (; at < middle; at++)
            folded = fold_link(at, folded, (Folded){at[1].base, at[1].yield}, is_first, &bdf2);
        halves[part] = folded;
        bases[part] = folded.base;
        diagonals[part] = (Pair){folded.yield.xx, folded.yield.yy};
        others[part] = (Pair){folded.yield.xy, folded.yield.xy};
    }
    for (int part = 0; part < PARTS; part++) {
        Pair diagonal = other_half(diagonals, part);
        Folded other = {other_half(bases, part), {diagonal.x, other_half(others, part).x, diagonal.y}};
        fold_link(lane_at(step, part, step->depth - 1).at, halves[part], other, is_first, &bdf2);
    }
}

// Leaves the new guesses, and each link's force.
static void substitute(const ContactStep *step) {
    for (int part = 0; part < PARTS; part++) {
        ContactSlice *first = lane_at(step, part, 0).at, *at = first + step->depth - 1;
        for (Pair ahead = at->slice.force;; at--) {
            Pair pull = ahead;
            if (at > first) {
                ContactSlice *link = at - 1;
                Pair pulled = block_apply(at->yield, ahead);
                if (link->is_wrapped) pulled = turned(pulled, conjugate(link->turn));
                ahead = link->slice.force =
                    pair_add(link->slice.force, block_apply(link->slice.gain, pulled));
                pull = pair_sub(pull, link->is_wrapped ? turned(ahead, link->turn) : ahead);
            }
            at->pull = pull;
            at->slice.guess = pair_add(at->base, block_apply(at->yield, pull));
            if (at == first) break;
        }
    }
}

// Takes the tensions from the forces if `is_solved`, and returns the links' summed error at the guesses.
static double judge_links(ContactStep *step, bool is_solved) {
    Lane zero = lane_of(0), compliance = lane_of(step->compliance), errors[PARTS] = {0}, loads[PARTS] = {0};
    share_guesses(step);
    FOR_EACH_SLICE(step, at) {
        Slice *slice = &at->slice;
        Pair link = link_between(at, slice->guess, at[1].slice.guess);
        Lane squared = pair_dot(link, link);
        if (at->is_wrapped) {
            Lane length = pair_dot(link, at->leaving);
            squared = lane_pick(at->straightness > 0, squared, length * length);
        }
        Lane tension =
            is_solved ? pair_dot(slice->force, slice->direction) * step->bdf2.per_unit : slice->tension;
        errors[part] +=
            slice_judge(slice, tension, slice->gain.xx + slice->gain.yy == 0, squared, compliance);
        loads[part] += lane_max(slice->tension, zero);
    }
    ITEM(lane_at(step, 1, step->depth - 1), slice.tension) =
        ITEM(lane_at(step, 0, step->depth - 1), slice.tension);
    step->load = sum_of_halves(loads);
    return sum_of_halves(errors) - chain_leeway(step->chain) * step->load;
}

// The longest way from a place to a guess, or infinity if any is no number.
static double longest_shift(const ContactStep *step) {
    Lane longest = lane_of(0), sums[PARTS] = {0};
    FOR_EACH_SLICE(step, at) {
        Pair shift = pair_sub(at->slice.guess, at->place);
        longest = lane_max(longest, pair_dot(shift, shift));
        sums[part] += pair_dot(shift, shift);
    }
    return sum_of_halves(sums) < INFINITY
               ? sqrt(max_of(lane_items(&longest)[0], lane_items(&longest)[LANES - 1]))
               : INFINITY;
}

// Newton's method among the known surfaces. Returns the error that is left.
static double iterate(ContactStep *step, bool is_first, double tolerance) {
    double error = INFINITY;
    for (int pass = 0; pass < PASSES_PER_ROUND && !(error <= tolerance); pass++) {
        step->spare_passes--;
        lr_contact_weigh(step);
        lr_contact_measure(step);
        eliminate(step, is_first && pass == 0);
        substitute(step);
        error = judge_links(step, true);
        error += lr_contact_judge(step) / step->spacing;
    }
    return error;
}

bool lr_contact_solve(ContactStep *step, double mean_error) {
    // An error is made good within the next step, so a shorter step must leave a smaller one.
    double brevity = clamp(lane_items(&step->bdf2.step)[0] / CHAIN_SHORT_STEP, MIN_BREVITY, 1);
    double tolerance = mean_error * brevity * brevity * step->last;
    double trusted = TRUSTED_STRIDES * (step->spacing + step->chain->strand.radius);
    bool has_tried = lr_contact_is_forced(step);
    if (has_tried) lr_contact_lay_forced(step);
    int failures = 0;
    double doubt = 1; // so that guesses which never converge add up to a short way
    for (int round = 0; !step->work->memory.failure && (round < SURE_ROUNDS || step->spare_passes > 0);
         round++) {
        lr_contact_relent(step);
        if (round > 0)
            tolerance = max_of(tolerance, min_of(LENIENCE * tolerance, ROUGH_ERROR * brevity * step->last));
        double error = iterate(step, round == 0, tolerance);
        bool has_converged = error <= tolerance, had_wraps = step->has_wraps;
        if (!has_tried && lr_contact_is_forced(step)) {
            has_tried = true;
            if (lr_contact_lay_forced(step)) continue;
        }
        double longest = longest_shift(step);
        if (longest == INFINITY) return false;
        if (!has_converged) doubt *= 2;
        // A link that wraps a corner in one round may leave it in the next, for ever. The answer lies
        // between.
        double share = min_of(trusted / (has_converged ? 1 : doubt) / longest, round < SURE_ROUNDS ? 1 : 0.5);
        double stopped = lr_contact_sweep(step, share) / step->spacing;
        if (!has_converged || longest > trusted) continue;
        // A bead that was stopped changes two links, and has missed the friction of what stopped it.
        double missed = min_of(step->friction.coefficient, 1) * stopped;
        bool is_as_solved = share == 1 && !had_wraps && !step->has_wraps;
        if (is_as_solved && missed + error + 2 * stopped <= tolerance) return true;
        if (missed + judge_links(step, false) <= tolerance) return true;
        if (++failures == MOST_FAILURES) break;
    }
    step->chain->is_displaced = true;
    return true;
}
