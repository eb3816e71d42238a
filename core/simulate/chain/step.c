// An update of a few chains: each takes the free step if it can, and otherwise the contact step.
#include "simulate/chain/step.h"

#include "simulate/strand/shortlist.h"

#define SLEEP_TIME 1.0             // seconds below QUIET_SPEED, which outlasts the turn of a slow swing
#define QUIET_SPEED 1e-5           // of the chain's length, each second
#define QUIET_SPEED_ON_SOLIDS 3e-4 // where the last quiver of a bight is not worth the contact step

bool lr_chain_is_busy(const Chain *chain, Vec gravity) {
    return chain->quiet_time < SLEEP_TIME || !same_point(gravity, chain->gravity);
}

static void count_quiet(Chain *chain, double squared_speeds, double dt) {
    double limit = (chain->is_touching ? QUIET_SPEED_ON_SOLIDS : QUIET_SPEED) * chain->length;
    chain->quiet_time = squared_speeds < limit * limit * chain->particles.count ? chain->quiet_time + dt : 0;
}

static Vec result_point(const FreeResult *result, uint32_t bead) {
    bool is_beyond = bead > result->middle;
    size_t depth = is_beyond ? bead - result->middle : result->middle - bead;
    const double *x = result->x[is_beyond] - depth * result->stride;
    return (Vec){x[0], x[result->lanes]};
}

// The distance from a bead to the nearest surface, or `reach` if that is less.
static double look_round(Workspace *work, Strand *strand, uint32_t bead, double reach) {
    const Edges *edges = lr_strand_edges(work, strand, bead, reach);
    Vec point = strand->beads.items[bead].point;
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (edge_box_gap(edge, (Box){point, point}) < reach)
            reach = min_of(reach, edge_contact(edge, point).gap);
    }
    return reach;
}

// All that a link sweeps lies within the hull of its ends' old and new places.
static bool are_links_open(Workspace *work, Strand *strand, const FreeResult *result) {
    double margin = strand_margin(strand);
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        Bead *bead = &strand->beads.items[i];
        double travel = distance(bead->point, result_point(result, i)), sweep = travel;
        if (!bead->is_cut && i + 1 < strand->beads.count) {
            Vec before = sub(bead[1].point, bead->point),
                after = sub(result_point(result, i + 1), bead->point);
            sweep = max_of(sweep, sqrt(max_of(dot(before, before), dot(after, after))));
        }
        if (bead->clearance <= sweep + travel + margin)
            bead->clearance = look_round(work, strand, i, 2 * (sweep + travel) + strand->horizon);
        if (bead->clearance <= sweep + margin) return false;
        bead->clearance -= travel; // true of both places, in case a later link fails
        bead->bulge = (Vec){0, 0};
    }
    return true;
}

bool lr_chain_accept_free_step(Workspace *work, Chain *chain, const FreeResult *result, double dt) {
    Strand *strand = &chain->strand;
    if (!(result->squared_speeds < INFINITY)) return false;
    Box box = box_grown(result->box, strand->horizon);
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    bool was_alone = chain->is_alone;
    chain->is_alone = probe_edges(&probe, region_of_box(box), 0)->count == 0 && !work->memory.failure;
    if (chain->is_alone) {
        for (Bead *bead = strand->beads.items; !was_alone && bead <= &array_last(&strand->beads); bead++) {
            bead->clearance = strand->horizon;
            bead->bulge = (Vec){0, 0};
        }
    } else if (!are_links_open(work, strand, result)) {
        return false;
    }
    if (work->memory.failure) return false;
    chain->box = box;
    count_quiet(chain, result->squared_speeds, dt);
    return true;
}

int lr_chain_group_size(void) {
#ifdef HAS_AVX2
    if (__builtin_cpu_supports("avx2")) return 2;
#endif
    return 1;
}

// A chain that is blocked is left as it was, but touching.
static void step_freely(Workspace *work, Group group, const Group *next, Vec gravity, double dt) {
    while (group.count > 0) {
        Schedule schedule =
            chain_schedule(gravity, dt, group.chains[0]->is_smooth ? CHAIN_LONG_STEP : CHAIN_STEP);
        Verdict verdicts[CHAIN_MAX_GROUP] = {BLOCKED};
        FreeStep *step = lr_chain_free_step;
#ifdef HAS_AVX2
        if (group.count == 2) step = lr_chain_pair_free_step;
#endif
        step(work, &group, next, &schedule, verdicts);
        Group again = {0};
        for (int i = 0; i < group.count; i++) {
            Chain *chain = group.chains[i];
            if (verdicts[i] == TOO_LONG) again.chains[again.count++] = chain;
            chain->is_touching = verdicts[i] == BLOCKED;
            for (uint32_t k = 0; k < chain->pins.count && verdicts[i] == ACCEPTED;
                 k++) // without the steps' rounding
                chain->strand.beads.items[chain->pins.items[k].bead].point = chain->pins.items[k].target;
        }
        group = again;
    }
}

static void take_up_stretch(Workspace *work, Chain *chain) {
    if (chain->is_displaced && chain->settings.stiffness == INFINITY && !work->memory.failure)
        lr_chain_settle(work, chain);
    chain->is_displaced = false;
}

static void prepare(Workspace *work, Chain *chain, Vec gravity, double dt) {
    if (!same_point(gravity, chain->gravity)) chain_wake(chain);
    chain->gravity = gravity;
    lr_chain_widen_tolerance(chain, work->solids);
    if (chain->is_stale) lr_chain_tune(chain);
    if (chain->is_tangled) lr_chain_mend(work, chain, NULL);
    take_up_stretch(work, chain);
    for (uint32_t i = 0; i < chain->pins.count; i++) {
        const Pin *pin = &chain->pins.items[i];
        Particle *particle = &chain->particles.items[pin->bead];
        particle->velocity = mul(sub(pin->target, chain->strand.beads.items[pin->bead].point), 1 / dt);
        particle->past_velocity = particle->velocity;
        particle->past_acceleration = (Vec){0, 0};
    }
}

void lr_chains_step(Workspace *work, const Group *group, const Group *next, Vec gravity, double dt) {
    Group untouched[2] = {0}; // by smoothness
    for (int i = 0; i < group->count; i++) {
        Chain *chain = group->chains[i];
        prepare(work, chain, gravity, dt);
        Group *like = &untouched[chain->is_smooth];
        if (!chain->is_touching) like->chains[like->count++] = chain;
    }
    for (int i = 0; i < 2; i++) step_freely(work, untouched[i], next, gravity, dt);
    for (int i = 0; i < group->count; i++) {
        Chain *chain = group->chains[i];
        if (chain->is_touching && !work->memory.failure) {
            count_quiet(chain, lr_chain_contact_step(work, chain, gravity, dt), dt);
            take_up_stretch(work, chain); // that a step which did not converge has left
            chain->box = lr_strand_box(&chain->strand);
        }
        if (chain->is_touching && work->memory.failure) lr_chain_salvage(&work->memory, chain);
    }
}
