// How a chain answers a change of the solids.
#include "world/chain.h"
#include "world/chain_spans.h"

LariatChainDef lr_chain_defaults(void) {
    return (LariatChainDef){
        .links = 32,
        .mass = 1,
        .radius = 2,
        .settings = {.stiffness = INFINITY, .break_stretch = INFINITY, .break_tension = INFINITY}};
}

static Chain *chain_of(void *object) {
    return &((ChainObject *)object)->chain;
}

static bool add_caches(Memory *memory, void *object) {
    return lr_strand_add_caches(memory, &chain_of(object)->strand, chain_of(object)->strand.beads.count);
}

static void release(Memory *memory, void *object) {
    ChainObject *own = object;
    array_free(memory, &own->grips);
    array_free(memory, &own->stretches);
    array_free(memory, &own->own_rests);
    lr_chain_free(memory, &own->chain);
}

static void begin(LariatWorld *world, void *object) {
    lr_chain_widen_tolerance(chain_of(object), &world->state.solids);
}

static void sweep_obstacle(LariatWorld *world, void *object, const Motion *motion) {
    Chain *chain = chain_of(object);
    if (!boxes_overlap(motion->box, chain->box)) return;
    Bead *beads = chain->strand.beads.items;
    uint32_t count = chain->strand.beads.count;
    if (!array_reserve(world_memory(world), &world->points, count) ||
        !array_reserve(world_memory(world), &chain->shoves, count))
        return;
    while (chain->shoves.count < count) chain->shoves.items[chain->shoves.count++] = (Vec){0, 0};
    Vec *before = world->points.items;
    for (uint32_t i = 0; i < count; i++) before[i] = beads[i].point;
    for (uint32_t i = 0; i < chain->contacts.count; i++)
        lr_contacts_carry(&chain->contacts.items[i], motion, before[i]);
    if (!lr_strand_sweep_obstacle(&world->work, &chain->strand, motion, (const Track *[2]){NULL},
                                  CHAIN_WEDGE_GAIN))
        chain->is_stale = chain->is_touching = true;
    if (world_memory(world)->failure) return;
    for (uint32_t i = 0; i < count; i++) {
        chain->shoves.items[i] = add(chain->shoves.items[i], sub(beads[i].point, before[i]));
        chain->is_touching |= beads[i].path || !same_point(beads[i].point, before[i]);
    }
    chain->box = lr_strand_box(&chain->strand);
}

// Such a body leaves room for the chain, so beads that it has crushed on its way need not be held.
static bool gives_way(const LariatWorld *world, uint32_t slot) {
    const Body *body = ref_find(world, slot_ref(world, slot), LARIAT_BODY);
    return body && body_is_movable(body);
}

static void adapt(LariatWorld *world, void *object, const Change *change) {
    Chain *chain = chain_of(object);
    if (!boxes_overlap(change->box, chain->box)) return;
    ((ChainObject *)object)->needs_spans |= change->fresh != NULL; // it may lie between them and the beads
    lr_chain_widen_tolerance(chain, &world->state.solids);
    chain->is_alone = false;
    if (!lr_strand_notice(&chain->strand, change->box)) return;
    chain_wake(chain);
    chain->is_displaced |= change->gone && chain->is_touching; // it may have been forced round what is gone
    if (change->gone) lr_strand_lose(&world->work, &chain->strand, change->obstacle);
    if (world_memory(world)->failure) return;
    bool lets_go = change->gone || gives_way(world, change->obstacle);
    bool is_loosened = lr_strand_loosen(&world->work, &chain->strand, lets_go ? &change->box : NULL);
    if (is_loosened) chain_disturb(chain, true);
    if (change->fresh || is_loosened ||
        (change->moved && !lr_strand_is_clear(&world->work, &chain->strand, change->box))) {
        lr_chain_mend(&world->work, chain, change->moved ? change->moved : change->fresh);
    }
}

static void finish(LariatWorld *world, void *object, bool failed) {
    if (failed) lr_chain_salvage(world_memory(world), chain_of(object));
    lr_world_fit(world, object, chain_of(object)->box);
}

const ObjectClass lr_chain_class = {sizeof(ChainObject), add_caches, release, begin,
                                    sweep_obstacle,      adapt,      NULL,    finish};

void lr_chain_snap(LariatWorld *world, ChainObject *object, uint32_t link) {
    LariatEvent event = {
        .type = LARIAT_CHAIN_BREAK, .source = world_handle(world, object->base.slot), .link = link};
    if (!array_push(world_memory(world), &world->events, event)) return;
    lr_chain_drop_spans(world, object);
    lr_chain_break(world_memory(world), &object->chain, link);
}

bool lr_chain_hang(LariatWorld *world, Chain *chain, uint32_t bead, Ref carrier) {
    Pin *pin = lr_chain_pin(world_memory(world), chain, bead);
    if (!pin) return false;
    *pin = (Pin){.bead = bead, .target = chain->strand.beads.items[bead].point, .carrier = carrier};
    const Shape *shape = ref_find(world, carrier, LARIAT_OBSTACLE);
    if (shape) pin->hold = rotate(sub(pin->target, shape->pose.position), from_angle(-shape->pose.angle));
    const Body *body = ref_find(world, carrier, LARIAT_BODY);
    if (body) pin->resets = body->now.resets;
    return true;
}

void lr_chain_follow_carriers(const LariatWorld *world, Chain *chain) {
    for (uint32_t i = chain->pins.count; i-- > 0;) {
        Pin *pin = &chain->pins.items[i];
        if (!pin->carrier.slot) continue;
        const Shape *shape = ref_find(world, pin->carrier, LARIAT_OBSTACLE);
        const Body *body = ref_find(world, pin->carrier, LARIAT_BODY);
        if (!shape && !body) {
            lr_chain_unpin(chain, pin->bead);
            continue;
        }
        Vec target = body ? body->now.position
                          : add(shape->pose.position, rotate(pin->hold, from_angle(shape->pose.angle)));
        if (!same_point(target, pin->target)) chain_wake(chain);
        pin->target = target;
    }
}
