// What a slot's object needs on its way into and out of a world.
#include "world/body.h"

void lr_slot_empty(Memory *memory, Slot *slot) {
    if (!slot->object) return;
    if (slot->type == LARIAT_OBSTACLE) {
        lr_shape_free(memory, slot->object);
    } else {
        free_object(memory, lr_classes[slot->type], slot->object);
    }
    slot->object = NULL;
}

bool lr_slot_add_caches(Memory *memory, Slot *slot) {
    const ObjectClass *class = lr_classes[slot->type];
    return !class || !class->add_caches || class->add_caches(memory, slot->object);
}

void lr_state_link(State *state, uint32_t index) {
    const Slot *slot = &state->slots.items[index];
    Shape *shape = slot_shape(slot);
    if (shape) tree_set_item(&state->solids.tree, shape->leaf, shape);
    Object *object = slot->type == LARIAT_OBSTACLE ? NULL : slot->object;
    if (object && object->leaf) tree_set_item(&state->objects, object->leaf, object);
}

void lr_lineage_release(Memory *memory, Lineage *lineage) {
    if (lineage && --lineage->holders == 0) lr_free(memory, lineage, sizeof *lineage);
}
