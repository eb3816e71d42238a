// A rigid chain of which pins and solids ask the impossible. It would hold so much energy that the least slip
// flung it about.
//
// A span that is too short for the taut way between its two fixed beads has one shape, so it is laid there
// and not simulated. Whatever else is forced, such as a bead that has jammed, is solved as a spring that the
// same stretch pulls only firmly, and its tensions are scaled to suit.
#include "simulate/chain/contact_step.h"

#define FORCED_STRAIN 5e-4 // no load stretches a rigid link so far
#define FIRM_SHIFT 0.02    // of its length, by which the firm tension would move the chain's mass in a step
#define FIRM_WEIGHTS 30    // and the least that that tension is

// Of the links that have a bead to move; or 0 if it is surely below FORCED_STRAIN.
static double worst_strain(const ContactStep *step) {
    if (step->load * step->compliance <= FORCED_STRAIN) return 0;
    Lane most = lane_of(0);
    FOR_EACH_SLICE(step, at) most = lane_max(most, lane_pick(is_movable(at), at->slice.tension, lane_of(0)));
    return max_of(lane_items(&most)[0], lane_items(&most)[LANES - 1]) * step->compliance;
}

bool lr_contact_is_forced(const ContactStep *step) {
    return step->chain->settings.stiffness == INFINITY && worst_strain(step) > FORCED_STRAIN;
}

void lr_contact_relent(ContactStep *step) {
    const Chain *chain = step->chain;
    if (chain->settings.stiffness < INFINITY) return;
    double strain = step->near_count ? worst_strain(step) : 0;
    double firm = chain->mass * max_of(FIRM_SHIFT * chain->length / (CHAIN_STEP * CHAIN_STEP),
                                       FIRM_WEIGHTS * norm(chain->gravity));
    double compliance = max_of(chain->compliance, (strain - FORCED_STRAIN) / firm);
    if (compliance == step->compliance) return;
    FOR_EACH_SLICE(step, at) {
        Slice *slice = &at->slice;
        slice->tension =
            lane_pick(slice->tension > 0, slice->tension * (step->compliance / compliance), slice->tension);
        slice->bracing = lane_of(0);
    }
    step->load *= step->compliance / compliance;
    step->compliance = compliance;
    step->bdf2.softness = compliance * step->bdf2.per_unit;
}

// The inner beads are fixed for this step, and go at the speed of the ends.
static void fix_span(ContactStep *step, uint32_t first, uint32_t last) {
    Chain *chain = step->chain;
    Vec from = VEC(lane_of_bead(step, first), slice.velocity),
        to = VEC(lane_of_bead(step, last), slice.velocity);
    for (uint32_t i = first + 1; i < last; i++) {
        BeadLane own = lane_of_bead(step, i);
        Slice *slice = &own.at->slice;
        Vec point = chain->strand.beads.items[i].point,
            velocity = lerp(from, to, (double)(i - first) / (last - first));
        chain->contacts.items[i] = (Contacts){0};
        ITEM(own, slice.inverse_mass) = 0;
        set_vec(&own.at->place, own.lane, point);
        set_vec(&slice->guess, own.lane, point);
        set_vec(&slice->predicted, own.lane, point);
        set_vec(&slice->point, own.lane, add_scaled(point, velocity, -lane_items(&step->bdf2.step)[0]));
        set_vec(&slice->velocity, own.lane, velocity);
        set_vec(&slice->past_velocity, own.lane, velocity);
    }
    step->has_laid = true;
}

bool lr_contact_lay_forced(ContactStep *step) {
    Chain *chain = step->chain;
    const Particle *particles = chain->particles.items;
    bool has_laid = false;
    double *marks = step->marks;
    marks[0] = 0;
    for (uint32_t first = UINT32_MAX, i = 0; i <= step->last && !step->work->memory.failure; i++) {
        if (i > 0 && particles[i - 1].rest >= CHAIN_CUT_REST) first = UINT32_MAX;
        if (i > 0) marks[i] = first < i ? marks[i - 1] + particles[i - 1].rest : 0;
        if (particles[i].inverse_mass > 0) continue;
        if (first < i && i - first > 1 &&
            lr_strand_pull_taut(step->work, &chain->strand, first, i, marks,
                                (marks[i] - marks[first]) * (1 - CHAIN_TOLERANCE))) {
            fix_span(step, first, i);
            has_laid = true;
        }
        first = i; // the last fixed bead of this piece
    }
    if (!has_laid || step->work->memory.failure) return false;
    contact_share_masses(step);
    contact_free_beads(step);
    lr_contact_survey(step);
    return true;
}

void lr_contact_free_laid(ContactStep *step) {
    for (uint32_t i = 0; i <= step->last && step->has_laid; i++)
        ITEM(lane_of_bead(step, i), slice.inverse_mass) = step->chain->particles.items[i].inverse_mass;
    step->has_laid = false;
    contact_share_masses(step);
}
