// Copying and freeing the whole state. A copy leaves out the caches, on which no result depends.
#include "world/world.h"

void lr_state_free(Memory *memory, State *state) {
    for (uint32_t i = 0; i < state->slots.count; i++) {
        Slot *slot = &state->slots.items[i];
        if (!slot->object) continue;
        if (slot->type == LARIAT_OBSTACLE) {
            lr_shape_free(memory, slot->object);
        } else {
            free_object(memory, lr_classes[slot->type], slot->object);
        }
    }
    array_free(memory, &state->slots);
    array_free(memory, &state->filters.exceptions);
    array_free(memory, &state->filters.names);
    array_free(memory, &state->sensors.overlaps);
    array_free(memory, &state->objects.nodes);
    lr_solids_free(memory, &state->solids);
}

static bool copy_object(Memory *memory, State *state, Slot *slot) {
    if (slot->type == LARIAT_OBSTACLE) {
        Shape *shape = slot->object = lr_shape_copy(memory, slot->object);
        if (shape) tree_set_item(&state->solids.tree, shape->leaf, shape);
        return shape != NULL;
    }
    const ObjectClass *class = lr_classes[slot->type];
    Object *object = slot->object = lr_duplicate(memory, slot->object, class->size);
    if (object && object->leaf) tree_set_item(&state->objects, object->leaf, object);
    return object && class->unshare(memory, object);
}

bool lr_state_copy(Memory *memory, State *state, const State *source) {
    *state = *source;
    bool done = array_unshare(memory, &state->slots);
    done &= array_unshare(memory, &state->filters.exceptions);
    done &= array_unshare(memory, &state->filters.names);
    done &= array_unshare(memory, &state->sensors.overlaps);
    done &= array_unshare(memory, &state->objects.nodes);
    done &= array_unshare(memory, &state->solids.tree.nodes);
    done &= array_unshare(memory, &state->solids.boundaries);
    for (uint32_t i = 0; i < state->slots.count; i++) {
        Slot *slot = &state->slots.items[i];
        if (!done) slot->object = NULL;
        if (slot->object) done = copy_object(memory, state, slot);
    }
    for (uint32_t i = 0; done && i < state->solids.boundaries.count; i++) {
        Shape **boundary = &state->solids.boundaries.items[i];
        *boundary = state->slots.items[(*boundary)->obstacle].object;
    }
    if (!done) lr_state_free(memory, state);
    return done;
}

void lr_lineage_release(Memory *memory, Lineage *lineage) {
    if (lineage && --lineage->holders == 0) lr_free(memory, lineage, sizeof *lineage);
}
