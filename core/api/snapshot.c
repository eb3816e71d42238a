// The calls that take and restore a snapshot, save and load a world, and name its objects by number.
#include "save/snapshot.h"

#include "api/checks.h"
#include "save/check.h"
#include "save/file.h"
#include "world/grip.h"

enum { SLOT_BITS = 22 }; // the low ones of an id
_Static_assert(LARIAT_MAX_OBJECTS < 1 << SLOT_BITS, "an id must hold any slot");

LariatStatus lariat_world_snapshot(LariatWorld *world, LariatSnapshot **result) {
    REQUIRE(world, world && result, "a world and a place for the snapshot are needed");
    LariatSnapshot *snapshot = lr_snapshot_take(world);
    if (snapshot) *result = snapshot;
    return conclude(world);
}

LariatStatus lariat_world_restore(LariatWorld *world, const LariatSnapshot *snapshot) {
    REQUIRE(world, world && snapshot && lr_snapshot_is_of(snapshot, world),
            "the snapshot is of another world; restore it in the world that took it");
    lr_snapshot_restore(world, snapshot);
    if (!has_failed(world)) world->events.count = world->next_event = 0;
    return conclude(world);
}

void lariat_snapshot_destroy(LariatSnapshot *snapshot) {
    if (snapshot) lr_snapshot_free(snapshot);
}

LariatStatus lariat_world_checksum(LariatWorld *world, uint64_t *checksum) {
    REQUIRE(world, world && checksum, "a world and a place for the checksum are needed");
    *checksum = lr_world_checksum(world);
    return conclude(world);
}

LariatStatus lariat_world_save(LariatWorld *world, void *buffer, size_t capacity, size_t *size) {
    REQUIRE(world, world && size, "a world and a place for the size are needed");
    if (lr_world_has_too_many_laps(world))
        return fail(world, LARIAT_LIMIT, "the world cannot be saved: " TOO_MANY_LAPS "; unwind them first");
    *size = lr_world_write(world, buffer, buffer ? capacity : 0);
    if (*size == 0)
        return fail(world, LARIAT_LIMIT,
                    "the world cannot be saved: a number in it has overflowed; destroy what has an extreme "
                    "size or speed");
    if (buffer && *size > capacity)
        return fail(world, LARIAT_LIMIT, "the buffer is too small for the saved world");
    return LARIAT_OK;
}

LariatStatus lariat_world_load(const LariatWorldDef *def, const void *bytes, size_t size,
                               LariatWorld **result, const char **error) {
    const char *unwanted;
    if (!error) error = &unwanted;
    *error = "bytes and a place for the world are needed";
    if (!result || (!bytes && size > 0)) return LARIAT_INVALID;
    *result = NULL;
    LariatWorldDef own = def ? *def : (LariatWorldDef){0};
    own.gravity = (Vec){0, 0};
    LariatWorld *world;
    *error = "out of memory";
    if (lariat_world_create(&own, &world) != LARIAT_OK) return LARIAT_NO_MEMORY;
    LariatStatus status = lr_world_read(world, bytes, size);
    *error = world->error;
    if (status == LARIAT_OK) {
        *result = world;
    } else {
        lariat_world_destroy(world);
    }
    return status;
}

// So a world's first objects are 1, 2, 3.
uint64_t lariat_id_of(LariatObject object) {
    return object.generation > 0 ? (uint64_t)(object.generation - 1) << SLOT_BITS | object.slot : 0;
}

LariatObject lariat_world_object(LariatWorld *world, uint64_t id) {
    LariatObject object = {world, id % (1U << SLOT_BITS), (uint32_t)(id >> SLOT_BITS) + 1};
    LariatType type = lariat_id_of(object) == id ? world_type_of(object) : LARIAT_NOTHING;
    bool is_hidden = type == LARIAT_ROPE && span_is_hidden(world_find(object, type));
    return type == LARIAT_NOTHING || is_hidden ? (LariatObject){0} : object;
}
