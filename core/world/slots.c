// The registry: which object a handle names.
#include "world/world.h"

static void append(State *state, uint32_t index, LariatType type) {
    Slot *slot = slot_to_change(state, index);
    slot->type = type;
    slot->previous = state->last[type];
    slot->next = 0;
    *(slot->previous ? &slot_to_change(state, slot->previous)->next : &state->first[type]) = index;
    state->last[type] = index;
}

static void unlink_slot(State *state, uint32_t index) {
    const Slot *slot = &state->slots.items[index];
    *(slot->previous ? &slot_to_change(state, slot->previous)->next : &state->first[slot->type]) = slot->next;
    *(slot->next ? &slot_to_change(state, slot->next)->previous : &state->last[slot->type]) = slot->previous;
}

static LariatStatus add_free_slots(LariatWorld *world, uint32_t count) {
    State *state = &world->state;
    for (uint32_t slot = state->first[LARIAT_NOTHING]; slot && count > 0;
         slot = state->slots.items[slot].next)
        count--;
    if (state->slots.count + count > LARIAT_MAX_OBJECTS + 1) {
        return fail(world, LARIAT_LIMIT, "the world already has 4,000,000 objects; destroy some first");
    }
    uint32_t wanted = state->slots.count + count;
    if (!array_reserve(world_memory(world), &state->slots, wanted) ||
        !array_reserve(world_memory(world), &world->issued, wanted) || !lr_rest_make_room(world, wanted))
        return conclude(world);
    while (world->issued.count < wanted) world->issued.items[world->issued.count++] = 0;
    while (state->slots.count < wanted) {
        state->slots.items[state->slots.count] = (Slot){0};
        append(state, state->slots.count++, LARIAT_NOTHING);
    }
    return LARIAT_OK;
}

LariatStatus lr_world_make_room(LariatWorld *world, LariatType type, uint32_t count) {
    LariatStatus status = add_free_slots(world, count);
    if (status != LARIAT_OK || type == LARIAT_OBSTACLE) return status;
    for (uint32_t slot = world_next_slot(world); count-- > 0; slot = world->state.slots.items[slot].next) {
        if (lr_rest_add_mark(world, slot)) continue;
        lr_world_give_up_room(world);
        return conclude(world);
    }
    return LARIAT_OK;
}

void lr_world_give_up_room(LariatWorld *world) {
    State *state = &world->state;
    uint32_t seen = state->solids.changed_objects.is_listed.count; // a mirror never shrinks
    while (state->slots.count > seen && state->slots.count > 1 && array_last(&state->slots).generation == 0)
        unlink_slot(state, --state->slots.count);
}

LariatObject lr_world_occupy(LariatWorld *world, LariatType type, void *object) {
    State *state = &world->state;
    uint32_t index = world_next_slot(world);
    Slot *slot = &state->slots.items[index];
    unlink_slot(state, index);
    append(state, index, type);
    slot->object = object;
    slot->order = ++state->last_order;
    slot->generation = ++world->issued.items[index];
    lr_rest_rouse(world, index);
    world_stir(world, index);
    return world_handle(world, index);
}

void lr_state_drop_pairs(State *state, Pairs *pairs, uint32_t slot) {
    uint32_t kept = 0;
    FOR_EACH_IN(const Pair, pair, *pairs) {
        if (pair->first == slot || pair->second == slot) {
            slot_to_change(state, pair->first);
        } else {
            pairs->items[kept++] = *pair;
        }
    }
    pairs->count = kept;
}

void lr_state_clear_filter(State *state, uint32_t slot) {
    if (state->slots.items[slot].filter.exceptions > 0) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < state->filters.exceptions.count; i++) {
            Pair exception = state->filters.exceptions.items[i];
            if (exception.first == slot || exception.second == slot) {
                slot_to_change(state, exception.first)->filter.exceptions--;
                slot_to_change(state, exception.second)->filter.exceptions--;
            } else {
                state->filters.exceptions.items[kept++] = exception;
            }
        }
        state->filters.exceptions.count = kept;
    }
    lr_state_drop_pairs(state, &state->filters.passing, slot);
    slot_to_change(state, slot)->filter = (Filter){0};
}

void lr_world_vacate(LariatWorld *world, uint32_t slot) {
    State *state = &world->state;
    lr_rest_rouse(world, slot);
    lr_rest_forget(world, slot);
    lr_state_clear_filter(state, slot);
    unlink_slot(state, slot);
    append(state, slot, LARIAT_NOTHING);
    state->slots.items[slot].object = NULL;
}

// Room to move in, so that most moves leave the tree alone.
static Box roomy(Box box) {
    return box_grown(box, 0.125 * max_norm(sub(box.high, box.low)));
}

LariatStatus lr_world_add(LariatWorld *world, LariatType type, Object *object, Box box,
                          LariatObject *handle) {
    LariatStatus status = conclude(world);
    if (status == LARIAT_OK) status = lr_world_make_room(world, type, 1);
    if (status == LARIAT_OK) {
        object->leaf = lr_tree_insert(world_memory(world), &world->state.objects, roomy(box), object);
        status = conclude(world);
    }
    if (status != LARIAT_OK) {
        free_object(world_memory(world), world->classes[type], object);
        return status;
    }
    *handle = lr_world_occupy(world, type, object);
    object->slot = handle->slot;
    if (type <= LARIAT_CHAIN) mark_unsensed(world, object);
    return LARIAT_OK;
}

void lr_world_remove(LariatWorld *world, Object *object) {
    LariatType type = world->state.slots.items[object->slot].type;
    if (object->leaf) lr_tree_remove(&world->state.objects, object->leaf);
    lr_sensors_remove(world, object->slot);
    lr_world_vacate(world, object->slot);
    free_object(world_memory(world), world->classes[type], object);
}

void lr_world_search_objects(const LariatWorld *world, TreeSearch *search, Region region) {
    region.reach +=
        4 * END_SKIN * lr_tolerance(world->state.solids.extent + max_norm(region.to) + region.reach);
    lr_tree_search(search, &world->state.objects, region);
}

void lr_world_fit(LariatWorld *world, const Object *object, Box box) {
    Box held = tree_box(&world->state.objects, object->leaf);
    if (box_holds(held, box) && max_norm(sub(held.high, held.low)) <= 4 * max_norm(sub(box.high, box.low)))
        return;
    lr_tree_move(&world->state.objects, object->leaf, roomy(box));
}
