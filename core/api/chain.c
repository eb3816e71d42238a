// The calls that only a chain has.
#include "world/chain.h"
#include "api/checks.h"
#include "api/filter.h"
#include "dynamics/passing.h"
#include "world/chain_spans.h"

#define LEAST_SIZE 1e-9 // of a mass or a length

LariatChainDef lariat_chain_defaults(void) {
    return lr_chain_defaults();
}

static LariatStatus check_settings(LariatWorld *world, const LariatChainSettings *settings) {
    REQUIRE(world, settings, "settings are needed");
    REQUIRE(world, is_size(settings->damping), "damping must be from 0 to 1e9");
    REQUIRE(world, settings->stiffness >= LEAST_SIZE, "stiffness must be at least 1e-9");
    REQUIRE(world, settings->break_stretch > 1,
            "break_stretch must be above 1; 1.5 breaks a link that is half as long again");
    REQUIRE(world, is_limit(settings->break_tension), "break_tension must be 0 or more");
    REQUIRE(world, is_size(settings->friction), "friction must be from 0 to 1e9");
    return LARIAT_OK;
}

#define REQUIRE_MASS(world, mass)                                                                            \
    REQUIRE(world, (mass) >= LEAST_SIZE && is_size(mass),                                                    \
            "mass must be from 1e-9 to 1e9; to hold a bead still, pin it")

LariatStatus lariat_chain_create(LariatWorld *world, LariatVec from, LariatVec to,
                                 const LariatChainDef *given, LariatChain *handle) {
    REQUIRE(world, world && handle, "a world and a place for the handle are needed");
    REQUIRE_PLACE(world, from);
    REQUIRE_PLACE(world, to);
    LariatChainDef def = given ? *given : lariat_chain_defaults();
    if (def.length == 0) def.length = distance(from, to);
    REQUIRE(world, def.links > 0, "links must be from 1 to 65,536");
    if (def.links > LARIAT_MAX_CHAIN_LINKS)
        return fail(world, LARIAT_LIMIT, "links must be from 1 to 65,536");
    REQUIRE(world, def.length >= LEAST_SIZE && is_size(def.length),
            "length must be from 1e-9 to 1e9; a chain whose ends coincide needs one");
    REQUIRE_MASS(world, def.mass);
    REQUIRE(world, is_size(def.radius), "radius must be from 0 to 1e9");
    LariatStatus status = check_settings(world, &def.settings);
    Draft draft;
    if (status == LARIAT_OK) status = lr_draft_begin(world, LARIAT_CHAIN, def.filter, &draft);
    if (status != LARIAT_OK) return status;

    ChainObject *object = lr_allocate(world_memory(world), sizeof *object);
    if (!object) return lr_draft_end(world, draft, conclude(world));
    object->chain.strand.viewer = draft.slot;
    object->chain.settings = def.settings;
    lr_chain_lay(&world->work, &object->chain, from, to, &def, unit_or(world->state.gravity, (Vec){0, 1}));
    status = lr_world_add(world, LARIAT_CHAIN, &object->base, object->chain.box, &handle->object);
    return lr_draft_end(world, draft, status);
}

// Declares `chain` and `world`.
#define FIND_CHAIN(handle)                                                                                   \
    RESOLVE(ChainObject, found, (handle).object, LARIAT_CHAIN);                                              \
    Chain *chain = &found->chain;                                                                            \
    LariatWorld *world = (handle).object.world

#define READ_CHAIN(handle)                                                                                   \
    RESOLVE_TO_READ(const ChainObject, found, (handle).object, LARIAT_CHAIN);                                \
    const Chain *chain = &found->chain;                                                                      \
    LariatWorld *world = (handle).object.world

#define REQUIRE_BEAD(bead)                                                                                   \
    REQUIRE(world, (bead) < chain->particles.count,                                                          \
            "the chain has no bead of that index; it has one more than its links")

LariatStatus lariat_chain_state(LariatChain handle, LariatChainDef *state) {
    READ_CHAIN(handle);
    REQUIRE(world, state, "a place for the result is needed");
    *state = (LariatChainDef){chain_link_count(chain), chain->mass,     chain->strand.radius,
                              chain->length,           chain->settings, NULL};
    return LARIAT_OK;
}

LariatStatus lariat_chain_configure(LariatChain handle, const LariatChainSettings *settings) {
    FIND_CHAIN(handle);
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    chain_disturb(chain, settings->stiffness != chain->settings.stiffness);
    chain->settings = *settings;
    return LARIAT_OK;
}

// The pin of a destroyed carrier is not removed until the next update.
static bool is_pinned(const LariatWorld *world, const Chain *chain, const Extra *extra) {
    if (!extra->pin) return false;
    Ref carrier = chain->pins.items[extra->pin - 1].carrier;
    return !carrier.slot || ref_type(world, carrier) != LARIAT_NOTHING;
}

LariatStatus lariat_chain_bead(LariatChain handle, size_t bead, LariatBead *state) {
    READ_CHAIN(handle);
    REQUIRE_BEAD(bead);
    REQUIRE(world, state, "a place for the result is needed");
    const Extra *extra = &chain->extras.items[bead];
    *state =
        (LariatBead){chain->strand.beads.items[bead].point, chain->particles.items[bead].velocity,
                     extra->mass, is_pinned(world, chain, extra), chain->strand.beads.items[bead].is_cut};
    return LARIAT_OK;
}

LariatStatus lariat_chain_pin(LariatChain handle, size_t bead, const LariatVec *at) {
    FIND_CHAIN(handle);
    REQUIRE_BEAD(bead);
    if (at) REQUIRE_PLACE(world, *at);
    found->needs_spans |= !chain_pin_of(chain, (uint32_t)bead);
    Pin *pin = lr_chain_pin(world_memory(world), chain, (uint32_t)bead);
    if (!pin) return conclude(world);
    Vec target = at ? *at : chain->strand.beads.items[bead].point;
    if (!same_point(target, pin->target)) chain_wake(chain);
    *pin = (Pin){.bead = pin->bead, .target = target};
    return LARIAT_OK;
}

LariatStatus lariat_chain_pin_to(LariatChain handle, size_t bead, LariatObject carrier) {
    FIND_CHAIN(handle);
    REQUIRE_BEAD(bead);
    REQUIRE(world, carrier.world == world, "the target is of another world; use one of the chain's own");
    LariatType type = world_type_of(carrier);
    if (type == LARIAT_NOTHING)
        return fail(world, LARIAT_DESTROYED, "the target has been destroyed; use a living one");
    REQUIRE(world, type == LARIAT_BODY || type == LARIAT_OBSTACLE,
            "the target must be a body or an obstacle");
    LariatStatus status = lr_passing_begin(world, found->base.slot, world_find(carrier, LARIAT_BODY));
    if (status != LARIAT_OK) return status;
    found->needs_spans |= !chain_pin_of(chain, (uint32_t)bead);
    lr_chain_hang(world, chain, (uint32_t)bead, ref_of(carrier));
    return conclude(world);
}

LariatStatus lariat_chain_unpin(LariatChain handle, size_t bead) {
    FIND_CHAIN(handle);
    REQUIRE_BEAD(bead);
    if (chain_pin_of(chain, (uint32_t)bead)) lr_chain_drop_spans(world, found);
    lr_chain_unpin(chain, (uint32_t)bead);
    return LARIAT_OK;
}

LariatStatus lariat_chain_set_mass(LariatChain handle, size_t bead, double mass) {
    FIND_CHAIN(handle);
    REQUIRE_BEAD(bead);
    REQUIRE_MASS(world, mass);
    chain->mass += mass - chain->extras.items[bead].mass;
    chain->extras.items[bead].mass = mass;
    chain_disturb(chain, false);
    return LARIAT_OK;
}

LariatStatus lariat_chain_tensions(LariatChain handle, LariatNumbers *tensions) {
    READ_CHAIN(handle);
    REQUIRE(world, tensions, "a place for the result is needed");
    uint32_t count = chain_link_count(chain);
    if (!array_reserve(world_memory(world), &world->numbers, count)) return conclude(world);
    for (uint32_t i = 0; i < count; i++)
        world->numbers.items[i] = max_of(chain->particles.items[i].mean_tension, 0);
    *tensions = (LariatNumbers){world->numbers.items, count};
    return LARIAT_OK;
}
