// An edit of several dwellers at once, which happens to all of them or to none.
#include "world/world.h"

bool lr_world_enlist(LariatWorld *world, Dweller *dweller) {
    Memory *memory = world_memory(world);
    if (!dweller->is_enlisted && !memory->failure && array_push(memory, &world->visited, dweller))
        lr_world_begin(world, dweller);
    return !memory->failure;
}

void lr_world_begin(LariatWorld *world, Dweller *dweller) {
    dweller->is_enlisted = true;
    class_of(world, dweller)->begin(world, dweller);
}

void lr_world_report(LariatWorld *world) {
    uint32_t events = world->events.count;
    FOR_EACH_VISITED(world, dweller) {
        const DwellerClass *class = class_of(world, *dweller);
        if (!has_failed(world) && class->report) class->report(world, *dweller);
    }
    if (has_failed(world)) world->events.count = events;
}

void lr_world_finish(LariatWorld *world, bool failed) {
    FOR_EACH_VISITED(world, dweller) {
        if ((*dweller)->is_enlisted) class_of(world, *dweller)->finish(world, *dweller, failed);
        (*dweller)->is_enlisted = false;
    }
    world->visited.count = 0;
}

LariatStatus lr_world_commit(LariatWorld *world) {
    lr_world_report(world);
    lr_world_finish(world, has_failed(world));
    return conclude(world);
}
