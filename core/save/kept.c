#include "save/kept.h"

void lr_kept_release(Memory *memory, Kept *kept) {
    if (!kept || --kept->holders > 0) return;
    lr_slot_empty(memory, &kept->slot);
    lr_free(memory, kept, sizeof *kept);
}

bool lr_kept_is_current(const LariatWorld *world, const Kept *kept) {
    const Slot *slot = kept->index < world->state.slots.count ? &world->state.slots.items[kept->index] : NULL;
    return slot && slot->type == kept->slot.type &&
           lr_record_is_same(lr_object_record(slot->type), slot->object, kept->slot.object);
}

void lr_kept_adopt(LariatWorld *world, Kept *kept) {
    kept->holders++;
    lr_kept_release(world_memory(world), world->kept.items[kept->index]);
    world->kept.items[kept->index] = kept;
}

Kept *lr_keep(LariatWorld *world, uint32_t index) {
    Memory *memory = world_memory(world);
    if (!array_reserve(memory, &world->kept, index + 1)) return NULL;
    while (world->kept.count <= index) world->kept.items[world->kept.count++] = NULL;
    Kept *kept = world->kept.items[index];
    if (kept && lr_kept_is_current(world, kept)) return kept;

    kept = lr_allocate(memory, sizeof *kept);
    if (!kept) return NULL;
    const Slot *slot = &world->state.slots.items[index];
    *kept = (Kept){.holders = 1, .index = index, .slot = {.object = slot->object, .type = slot->type}};
    bool is_whole = lr_record_unshare(memory, lr_slot_record(), &kept->slot);
    if (is_whole) lr_kept_adopt(world, kept);
    lr_kept_release(memory, kept);
    return is_whole ? kept : NULL;
}
