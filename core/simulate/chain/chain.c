// A chain's storage, and the edits between its steps.
#include "simulate/chain/chain.h"

// A rigid chain is a spring this many times stiffer than one that its mass would just stretch in a step. Some
// give is needed, or two pins could ask the impossible.
#define RIGIDITY 2e4
#define MASS_RANGE 1e13 // the most that doubles can tell between a link's stiffness and a bead's mass

// A link pushes with this share of the force that would move its lighter bead a link's length in a step. From
// a quarter on, a squeezed chain could buckle in more than one way.
#define PUSH_SHARE 0.125

void lr_chain_free(Memory *memory, Chain *chain) {
    lr_strand_free(memory, &chain->strand);
    array_free(memory, &chain->particles);
    array_free(memory, &chain->extras);
    array_free(memory, &chain->pins);
    array_free(memory, &chain->contacts);
    array_free(memory, &chain->shoves);
}

bool lr_chain_furnish(Memory *memory, Chain *chain, double length, double mass) {
    uint32_t count = chain->strand.beads.count;
    if (!array_reserve(memory, &chain->particles, count) || !array_reserve(memory, &chain->extras, count))
        return false;
    chain->particles.count = chain->extras.count = count;
    double rest = length / (count - 1);
    for (uint32_t i = 0; i < count; i++) {
        chain->particles.items[i] = (Particle){.rest = i + 1 < count ? rest : CHAIN_CUT_REST};
        chain->extras.items[i] = (Extra){.mass = mass / count};
    }
    chain->length = length;
    chain->mass = mass;
    chain->lag = CHAIN_NO_PAST;
    chain->strand.horizon = LINKS_IN_HORIZON * rest + 2 * chain->strand.radius;
    chain->box = lr_strand_box(&chain->strand);
    chain_disturb(chain, true);
    return true;
}

bool lr_chain_reserve_contacts(Memory *memory, Chain *chain) {
    if (!array_reserve(memory, &chain->contacts, chain->particles.count)) return false;
    while (chain->contacts.count < chain->particles.count)
        chain->contacts.items[chain->contacts.count++] = (Contacts){0};
    return true;
}

void lr_chain_tune(Chain *chain) {
    const double solved = CHAIN_STEP * 2 / 3, per_unit = 1 / (solved * solved);
    const Extra *extras = chain->extras.items;
    uint32_t links = chain_link_count(chain);
    double mass = 0, lightest = INFINITY;
    for (uint32_t i = 0; i <= links; i++) {
        Particle *particle = &chain->particles.items[i];
        bool has_link = particle->rest < CHAIN_CUT_REST;
        double push =
            has_link ? PUSH_SHARE * min_of(extras[i].mass, extras[i + 1].mass) * particle->rest * per_unit
                     : 0;
        if (particle->tension <= -particle->push && particle->push > 0) particle->tension = -push;
        particle->push = push;
        particle->per_rest = 1 / particle->rest;
        particle->inverse_mass = extras[i].pin || strand_is_held(&chain->strand, i) ? 0 : 1 / extras[i].mass;
        mass += extras[i].mass;
        lightest = min_of(lightest, extras[i].mass);
    }
    // The second bound keeps a link's give above the rounding of its beads'.
    double rigid = min_of(RIGIDITY * mass, MASS_RANGE * lightest / links) * per_unit;
    chain->compliance = 1 / (min_of(chain->settings.stiffness, rigid) * chain->length);
    chain->is_stale = false;
}

void lr_chain_widen_tolerance(Chain *chain, const Solids *solids) {
    double extent = max_of(solids->extent, max_of(max_norm(chain->box.low), max_norm(chain->box.high)));
    if (extent >= chain->strand.tolerance * 0x1p45) chain->strand.tolerance = lr_tolerance(extent);
}

Pin *lr_chain_pin(Memory *memory, Chain *chain, uint32_t bead) {
    Extra *extra = &chain->extras.items[bead];
    if (!extra->pin) {
        if (!array_push(memory, &chain->pins, (Pin){.bead = bead})) return NULL;
        extra->pin = chain->pins.count;
        chain_disturb(chain, true);
    }
    return &chain->pins.items[extra->pin - 1];
}

void lr_chain_unpin(Chain *chain, uint32_t bead) {
    Extra *extras = chain->extras.items;
    if (!extras[bead].pin) return;
    Pin moved = chain->pins.items[--chain->pins.count];
    chain->pins.items[extras[bead].pin - 1] = moved;
    extras[moved.bead].pin = extras[bead].pin;
    extras[bead].pin = 0;
    chain_disturb(chain, true);
}

void lr_chain_break(Memory *memory, Chain *chain, uint32_t link) {
    Particle *particle = &chain->particles.items[link];
    lr_strand_store_link(memory, &chain->strand, link, NULL);
    chain->strand.beads.items[link].is_cut = true;
    particle->rest = CHAIN_CUT_REST;
    particle->tension = particle->mean_tension = 0;
    chain_disturb(chain, true);
}

bool lr_chain_worst_link(const Chain *chain, uint32_t *bead, uint32_t *link) {
    double worst = 1;
    uint32_t i = *bead;
    for (; i < chain_link_count(chain) && !chain->strand.beads.items[i].is_cut; i++) {
        const Particle *particle = &chain->particles.items[i];
        double load = particle->mean_tension / max_of(chain->settings.break_tension, CHAIN_TINY);
        if (chain->settings.break_stretch < INFINITY)
            load = max_of(load, strand_link(&chain->strand, i).length /
                                    (particle->rest * chain->settings.break_stretch));
        if (load <= worst) continue;
        worst = load;
        *link = i;
    }
    *bead = i + 1;
    return worst > 1;
}
