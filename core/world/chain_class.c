// How chains answer an update, and a change of the solids.
#include "world/body.h"
#include "world/chain.h"

static Chain *chain_of(void *object) {
    return &((ChainDweller *)object)->chain;
}

static bool unshare(Memory *memory, void *object) {
    return lr_chain_unshare(memory, chain_of(object));
}

static void release(Memory *memory, void *object) {
    lr_chain_free(memory, chain_of(object));
}

static void begin(LariatWorld *world, void *object) {
    ((ChainDweller *)object)->is_crushed = false;
    lr_chain_admit(chain_of(object), &world->state.solids);
}

static void ride(LariatWorld *world, void *object, const Motion *motion) {
    Chain *chain = chain_of(object);
    if (!boxes_overlap(motion->box, chain->box)) return;
    Bead *beads = chain->strand.beads.items;
    uint32_t count = chain->strand.beads.count;
    if (!array_reserve(world_memory(world), &world->points, count)) return;
    Vec *before = world->points.items;
    for (uint32_t i = 0; i < count; i++) before[i] = beads[i].point;
    ((ChainDweller *)object)->is_crushed |=
        !lr_strand_ride(&world->work, &chain->strand, motion, (const Track *[2]){NULL});
    if (world_memory(world)->failure) return;
    for (uint32_t i = 0; i < count; i++) {
        Extra *extra = &chain->extras.items[i];
        extra->shove = add(extra->shove, sub(beads[i].point, before[i]));
        chain->is_touching |= beads[i].path || !same_point(beads[i].point, before[i]);
    }
    chain->box = lr_strand_box(&chain->strand);
}

static void adapt(LariatWorld *world, void *object, const Change *change) {
    Chain *chain = chain_of(object);
    if (!boxes_overlap(change->box, chain->box)) return;
    chain_wake(chain);
    lr_chain_admit(chain, &world->state.solids);
    chain->is_displaced |= change->gone && chain->is_touching; // it may have been forced round what is gone
    if (change->gone) lr_strand_lose(&world->work, &chain->strand, change->obstacle);
    if (world_memory(world)->failure) return;
    if (change->fresh || ((ChainDweller *)object)->is_crushed ||
        (change->moved && !lr_strand_is_clear(&world->work, &chain->strand, change->box))) {
        lr_chain_mend(&world->work, chain, change->moved ? change->moved : change->fresh);
    }
}

static void finish(LariatWorld *world, void *object, bool failed) {
    if (failed) lr_chain_salvage(world_memory(world), chain_of(object));
    lr_world_fit(world, object, chain_of(object)->box);
}

const DwellerClass lr_chain_class = {
    sizeof(ChainDweller), unshare, release, begin, ride, adapt, NULL, finish};

// A pin whose carrier has been destroyed lets go.
static void follow_carriers(Chain *chain) {
    for (uint32_t i = chain->pins.count; i-- > 0;) {
        Pin *pin = &chain->pins.items[i];
        if (!pin->carrier.world) continue;
        const Shape *shape = world_find(pin->carrier, LARIAT_OBSTACLE);
        const Body *body = world_find(pin->carrier, LARIAT_BODY);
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

// A body that was reset has not travelled, so its beads are neither stopped by walls nor flung.
static void follow_resets(Workspace *work, Chain *chain) {
    for (uint32_t i = 0; i < chain->pins.count && !work->memory.failure; i++) {
        Pin *pin = &chain->pins.items[i];
        const Body *body = world_find(pin->carrier, LARIAT_BODY);
        if (!body || body->now.resets == pin->resets) continue;
        pin->resets = body->now.resets;
        lr_chain_teleport(work, chain, pin);
    }
}

// Lanes are as long as their longest chain, so only those within a factor of the root of 2 share them. Very
// long ones go alone, which bounds the scratch.
enum { SIZE_CLASSES = 21 };

static int size_class(const Chain *chain) {
    uint64_t links = chain_link_count(chain);
    int size = 0;
    for (uint64_t squared = links * links; squared > 1; squared /= 2) size++;
    return size;
}

// Lists the first chain of each group in world->visited.
static void form_groups(LariatWorld *world) {
    struct {
        ChainDweller *last;
        int room;
    } open[SIZE_CLASSES] = {0};
    State *state = &world->state;
    world->visited.count = 0;
    FOR_EACH_SLOT(state, LARIAT_CHAIN, slot) {
        ChainDweller *object = state->slots.items[slot].object;
        follow_carriers(&object->chain);
        follow_resets(&world->work, &object->chain);
        if (!lr_chain_is_busy(&object->chain, state->gravity)) continue;
        object->mate = NULL;
        int size = object->chain.is_touching ? SIZE_CLASSES : size_class(&object->chain);
        if (size < SIZE_CLASSES && open[size].room > 0) {
            open[size].last = open[size].last->mate = object;
            open[size].room--;
        } else if (array_push(world_memory(world), &world->visited, &object->dweller) &&
                   size < SIZE_CLASSES) {
            open[size].last = object;
            open[size].room = lr_chain_group_size() - 1;
        }
    }
}

typedef struct {
    Vec gravity;
    double dt;
} Update;

static Group group_of(ChainDweller *first) {
    Group group = {0};
    for (ChainDweller *object = first; object; object = object->mate)
        group.chains[group.count++] = &object->chain;
    return group;
}

static void step_group(Workspace *work, Dweller *dweller, void *data) {
    const Update *update = data;
    ChainDweller *first = (ChainDweller *)dweller;
    Group group = group_of(first), next = group_of(first->next_group);
    lr_chains_step(work, &group, &next, update->gravity, update->dt);
}

void lr_chain_snap(LariatWorld *world, ChainDweller *object, uint32_t link) {
    LariatEvent event = {
        .type = LARIAT_CHAIN_BREAK, .source = world_handle(world, object->dweller.slot), .link = link};
    if (array_push(world_memory(world), &world->events, event))
        lr_chain_break(world_memory(world), &object->chain, link);
}

static void break_worst_links(LariatWorld *world, ChainDweller *object) {
    const Chain *chain = &object->chain;
    if (chain->settings.break_stretch == INFINITY && chain->settings.break_tension == INFINITY) return;
    for (uint32_t bead = 0, link = 0; bead < chain_link_count(chain);) {
        if (lr_chain_worst_link(chain, &bead, &link)) lr_chain_snap(world, object, link);
    }
}

void lr_chains_update(LariatWorld *world, double dt) {
    State *state = &world->state;
    if (!state->first[LARIAT_CHAIN] || dt < 1e-9) return; // nothing would move, and speeds would overflow
    Update update = {state->gravity, dt};
    form_groups(world);
    Dweller **firsts = world->visited.items;
    for (uint32_t i = 0; i < world->visited.count; i++)
        ((ChainDweller *)firsts[i])->next_group =
            i + 1 < world->visited.count ? (ChainDweller *)firsts[i + 1] : NULL;
    lr_world_run_jobs(world, step_group, &update);
    FOR_EACH_SLOT(state, LARIAT_CHAIN, slot) {
        ChainDweller *object = state->slots.items[slot].object;
        if (!lr_chain_is_busy(&object->chain, state->gravity)) continue;
        lr_world_fit(world, &object->dweller, object->chain.box);
        break_worst_links(world, object);
    }
}
