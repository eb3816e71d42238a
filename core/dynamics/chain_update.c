// The update of the chains: their pins follow what carries them, and they are stepped in groups.
#include "dynamics/chain_loads.h"
#include "dynamics/update.h"
#include "world/chain_spans.h"

// A body that was reset has not travelled, so its beads are neither stopped by walls nor flung.
static void follow_resets(LariatWorld *world, Chain *chain) {
    Workspace *work = &world->work;
    for (uint32_t i = 0; i < chain->pins.count && !work->memory.failure; i++) {
        Pin *pin = &chain->pins.items[i];
        const Body *body = ref_find(world, pin->carrier, LARIAT_BODY);
        if (!body || body->now.resets == pin->resets) continue;
        pin->resets = body->now.resets;
        if (has_sensors(world)) lr_sensors_watch(world, chain->strand.viewer);
        lr_sensors_note_jump(world, chain->strand.viewer);
        if (world->state.solid_bodies > 0) lr_wake_bodies_in(world, chain->box); // they may stand on it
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

typedef struct {
    ChainObject *last;
    int room;
} OpenGroup;

// A loaded chain sits out an update that the bodies have saved up. Its held beads would cover their whole way
// in that instant.
static bool waits_for_bodies(const LariatWorld *world) {
    return world->state.saved_time > 0;
}

// Lists the first chain of each group in world->jobs.
static void form_groups(LariatWorld *world) {
    OpenGroup waiting[2][SIZE_CLASSES] = {0};
    State *state = &world->state;
    world->jobs.count = 0;
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) {
        ChainObject *object = state->slots.items[slot].object;
        if (object->stretches.count > 0 && !chain_may_be_loaded(world, object))
            lr_chain_drop_spans(world, object);
        if (chain_is_loaded(world, object)) {
            if (waits_for_bodies(world)) continue;
            lr_chain_hold_beads(world, object);
        }
        lr_chain_follow_carriers(world, &object->chain);
        follow_resets(world, &object->chain);
        if (!lr_chain_is_busy(&object->chain, state->gravity)) continue;
        world_stir(world, slot);
        if (has_sensors(world)) lr_sensors_watch(world, slot);
        object->mate = NULL;
        int size = object->chain.is_touching ? SIZE_CLASSES : size_class(&object->chain);
        OpenGroup *open = waiting[object->chain.is_smooth];
        if (size < SIZE_CLASSES && open[size].room > 0) {
            open[size].last = open[size].last->mate = object;
            open[size].room--;
        } else if (array_push(world_memory(world), &world->jobs, &object->base) && size < SIZE_CLASSES) {
            open[size].last = object;
            open[size].room = lr_chain_group_size() - 1;
        }
    }
}

typedef struct {
    Vec gravity;
    double dt;
} Update;

static Group group_of(ChainObject *first) {
    Group group = {0};
    for (ChainObject *object = first; object; object = object->mate)
        group.chains[group.count++] = &object->chain;
    return group;
}

static void step_group(Workspace *work, Object *object, void *data) {
    const Update *update = data;
    ChainObject *first = (ChainObject *)object;
    Group group = group_of(first), next = group_of(first->next_group);
    lr_chains_step(work, &group, &next, update->gravity, update->dt);
}

static void break_worst_links(LariatWorld *world, ChainObject *object) {
    const Chain *chain = &object->chain;
    if (chain->settings.break_stretch == INFINITY && chain->settings.break_tension == INFINITY) return;
    for (uint32_t bead = 0, link = 0; bead < chain_link_count(chain);) {
        if (lr_chain_worst_link(chain, &bead, &link)) lr_chain_snap(world, object, link);
    }
}

void lr_chains_update(LariatWorld *world, double dt) {
    State *state = &world->state;
    if (!state->first[LARIAT_CHAIN] || dt < SHORTEST_BEAD_UPDATE) return;
    Update update = {state->gravity, dt};
    form_groups(world);
    Object **firsts = world->jobs.items;
    for (uint32_t i = 0; i < world->jobs.count; i++)
        ((ChainObject *)firsts[i])->next_group =
            i + 1 < world->jobs.count ? (ChainObject *)firsts[i + 1] : NULL;
    lr_world_run_jobs(world, step_group, &update);
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) {
        ChainObject *object = state->slots.items[slot].object;
        if (chain_is_loaded(world, object)) {
            if (waits_for_bodies(world)) continue;
            lr_chain_release_beads(world, object);
            lr_chain_take_tensions(world, object);
        }
        if (!lr_chain_is_busy(&object->chain, state->gravity)) continue;
        lr_world_fit(world, &object->base, object->chain.box);
        break_worst_links(world, object);
    }
}
