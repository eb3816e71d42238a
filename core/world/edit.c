// An edit of several objects at once, which happens to all of them or to none.
#include "world/grip.h"

bool lr_world_enlist(LariatWorld *world, Object *object) {
    Memory *memory = world_memory(world);
    if (!object->is_enlisted && !memory->failure && array_push(memory, &world->edit, object))
        lr_world_begin(world, object);
    return !memory->failure;
}

void lr_world_begin(LariatWorld *world, Object *object) {
    world_stir(world, object->slot);
    object->is_enlisted = true;
    class_of(world, object)->begin(world, object);
    if (has_sensors(world)) lr_sensors_watch(world, object_viewer(world, object));
}

void lr_world_report(LariatWorld *world) {
    uint32_t events = world->events.count;
    FOR_EACH_EDITED(world, object) {
        const ObjectClass *class = class_of(world, *object);
        if (!has_failed(world) && class->report) class->report(world, *object);
    }
    if (has_sensors(world)) lr_sensors_report(world);
    if (has_failed(world)) world->events.count = events;
}

void lr_world_finish(LariatWorld *world, bool failed) {
    FOR_EACH_EDITED(world, object) {
        if ((*object)->is_enlisted) class_of(world, *object)->finish(world, *object, failed);
        (*object)->is_enlisted = false;
    }
    world_start_edit(world);
    if (has_sensors(world)) lr_sensors_finish(world, failed);
}

LariatStatus lr_world_commit(LariatWorld *world) {
    lr_world_report(world);
    lr_world_finish(world, has_failed(world));
    return conclude(world);
}
