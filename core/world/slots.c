// The registry: which object a handle names.
#include "world/chain.h"
#include "world/rope.h"

static void append(State *state, uint32_t index, LariatType type) {
    Slot *slot = &state->slots.items[index];
    slot->type = type;
    slot->previous = state->last[type];
    slot->next = 0;
    *(slot->previous ? &state->slots.items[slot->previous].next : &state->first[type]) = index;
    state->last[type] = index;
}

static void unlink_slot(State *state, uint32_t index) {
    Slot *slots = state->slots.items, *slot = &slots[index];
    *(slot->previous ? &slots[slot->previous].next : &state->first[slot->type]) = slot->next;
    *(slot->next ? &slots[slot->next].previous : &state->last[slot->type]) = slot->previous;
}

void lr_state_add_free_slot(State *state, uint32_t issued) {
    uint32_t index = state->slots.count++;
    state->slots.items[index] = (Slot){.issued = issued};
    if (index > 0) append(state, index, LARIAT_NOTHING);
}

LariatStatus lr_world_make_room(LariatWorld *world, uint32_t count) {
    State *state = &world->state;
    for (uint32_t slot = state->first[LARIAT_NOTHING]; slot && count > 0;
         slot = state->slots.items[slot].next)
        count--;
    if (state->slots.count + count > LARIAT_MAX_OBJECTS + 1) {
        return fail(world, LARIAT_LIMIT, "the world already has 4,000,000 objects; destroy some first");
    }
    if (!array_reserve(world_memory(world), &state->slots, state->slots.count + count))
        return conclude(world);
    for (; count > 0; count--) lr_state_add_free_slot(state, 0);
    return LARIAT_OK;
}

LariatObject lr_world_occupy(LariatWorld *world, LariatType type, void *object) {
    State *state = &world->state;
    uint32_t index = world_next_slot(world);
    Slot *slot = &state->slots.items[index];
    unlink_slot(state, index);
    append(state, index, type);
    slot->object = object;
    slot->generation = ++slot->issued;
    return world_handle(world, index);
}

void lr_world_vacate(State *state, uint32_t slot) {
    unlink_slot(state, slot);
    append(state, slot, LARIAT_NOTHING);
    state->slots.items[slot].object = NULL;
}

const DwellerClass *lr_class_of(LariatType type) {
    static const DwellerClass *const classes[TYPE_COUNT] = {
        [LARIAT_SOLVER] = &lr_rope_class,
        [LARIAT_ROPE] = &lr_rope_class,
        [LARIAT_BODY] = &lr_body_class,
        [LARIAT_CHAIN] = &lr_chain_class,
    };
    return classes[type];
}

static void free_dweller(Memory *memory, LariatType type, void *object) {
    lr_class_of(type)->release(memory, object);
    lr_free(memory, object, lr_class_of(type)->size);
}

// Room to move in, so that most moves leave the tree alone.
static Box roomy(Box box) {
    return box_grown(box, 0.125 * magnitude(sub(box.high, box.low)));
}

LariatStatus lr_world_admit(LariatWorld *world, LariatType type, Dweller *dweller, Box box,
                            LariatObject *handle) {
    LariatStatus status = conclude(world);
    if (status == LARIAT_OK) status = lr_world_make_room(world, 1);
    if (status == LARIAT_OK) {
        dweller->leaf = lr_tree_insert(world_memory(world), &world->state.dwellers, roomy(box), dweller);
        status = conclude(world);
    }
    if (status != LARIAT_OK) {
        free_dweller(world_memory(world), type, dweller);
        return status;
    }
    *handle = lr_world_occupy(world, type, dweller);
    dweller->slot = handle->slot;
    return LARIAT_OK;
}

void lr_world_evict(LariatWorld *world, Dweller *dweller) {
    LariatType type = world->state.slots.items[dweller->slot].type;
    if (type == LARIAT_ROPE) lr_rope_untie(world, (Rope *)dweller);
    lr_tree_remove(&world->state.dwellers, dweller->leaf);
    lr_world_vacate(&world->state, dweller->slot);
    free_dweller(world_memory(world), type, dweller);
}

void lr_world_fit(LariatWorld *world, const Dweller *dweller, Box box) {
    Box held = tree_box(&world->state.dwellers, dweller->leaf);
    if (box_holds(held, box) && magnitude(sub(held.high, held.low)) <= 4 * magnitude(sub(box.high, box.low)))
        return;
    lr_tree_move(&world->state.dwellers, dweller->leaf, roomy(box));
}

void lr_state_free(Memory *memory, State *state) {
    for (uint32_t i = 0; i < state->slots.count; i++) {
        Slot *slot = &state->slots.items[i];
        if (!slot->object) continue;
        if (slot->type == LARIAT_OBSTACLE) {
            lr_free(memory, slot->object, lr_shape_size(slot->object));
        } else {
            free_dweller(memory, slot->type, slot->object);
        }
    }
    array_free(memory, &state->slots);
    array_free(memory, &state->dwellers.nodes);
    lr_solids_free(memory, &state->solids);
}

LariatType lariat_type_of(LariatObject object) {
    return world_type_of(object);
}

LariatStatus lariat_destroy(LariatObject object) {
    LariatType type = world_type_of(object);
    if (type == LARIAT_NOTHING)
        return fail(object.world, LARIAT_DESTROYED, "the object has already been destroyed");
    if (type == LARIAT_OBSTACLE) return lr_obstacle_destroy(object.world, world_find(object, type));
    if (type == LARIAT_BODY) return lr_body_destroy(object.world, world_find(object, type));
    lr_world_evict(object.world, world_find(object, type));
    return LARIAT_OK;
}

LariatStatus lariat_world_objects(LariatWorld *world, LariatType type, LariatObjects *objects) {
    REQUIRE(world, world && objects && type > LARIAT_NOTHING && (int)type < TYPE_COUNT,
            "a world, a type and a list are needed");
    world->objects.count = 0;
    FOR_EACH_SLOT(&world->state, type, slot) {
        if (!array_push(world_memory(world), &world->objects, world_handle(world, slot))) break;
    }
    *objects = (LariatObjects){world->objects.items, world->objects.count};
    return conclude(world);
}
