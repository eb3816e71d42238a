// The calls on a world as a whole.
#include "api/checks.h"
#include "dynamics/gripping.h"
#include "dynamics/island/island.h"
#include "dynamics/link/link.h"
#include "dynamics/obstacle.h"
#include "dynamics/update.h"
#include "save/snapshot.h"
#include "world/chain_spans.h"

#define LONGEST_UPDATE 0.25 // s; after a longer stall the game slows down rather than leaps

// A solid body has no scale of its own.
static double friction_scale_of(const void *context, uint32_t slot) {
    const Slot *held = &((const LariatWorld *)context)->state.slots.items[slot];
    return held->type == LARIAT_OBSTACLE ? ((const Shape *)held->object)->friction_scale : 1;
}

LariatStatus lariat_world_create(const LariatWorldDef *def, LariatWorld **result) {
    const LariatWorldDef defaults = {0};
    if (!def) def = &defaults;
    if (!result || !is_place(def->gravity)) return LARIAT_INVALID;
    Memory memory = lr_memory(def->allocate, def->allocate_context);
    LariatWorld *world = *result = lr_allocate(&memory, sizeof *world);
    if (!world) return LARIAT_NO_MEMORY;
    world->work = (Workspace){.memory = memory,
                              .solids = &world->state.solids,
                              .sight = {lr_slot_sees, world, NULL},
                              .friction_scale = friction_scale_of,
                              .landing_sight = {lr_slot_sees_tops, world, &world->state.gravity}};
    world->state.gravity = def->gravity;
    world->classes = lr_classes;
    world->error = "";
    world->parallel_for = def->parallel_for;
    world->parallel_context = def->parallel_context;
    world->lineage = lr_duplicate(&memory, &(Lineage){1}, sizeof(Lineage));
    if (!world->lineage || !array_push(&memory, &world->state.slots, (Slot){0}) ||
        !lr_rest_make_room(world, 1)) {
        lariat_world_destroy(world);
        *result = NULL;
        return LARIAT_NO_MEMORY;
    }
    return LARIAT_OK;
}

void lariat_world_destroy(LariatWorld *world) {
    if (!world) return;
    lr_link_free(world);
    Memory memory = world->work.memory;
    lr_world_free_state(world);
    lr_rest_free(&memory, &world->rest);
    lr_workspace_free(&world->work);
    for (uint32_t i = 0; i < world->task_work.count; i++) lr_workspace_free(&world->task_work.items[i]);
    array_free(&memory, &world->task_work);
    array_free(&memory, &world->events);
    lr_island_free(&memory, world->island);
    array_free(&memory, &world->lines);
    array_free(&memory, &world->edit);
    array_free(&memory, &world->jobs);
    array_free(&memory, &world->sightings);
    array_free(&memory, &world->burdens);
    array_free(&memory, &world->accounts);
    lr_sensing_free(&memory, &world->sensing);
    array_free(&memory, &world->points);
    array_free(&memory, &world->rings);
    array_free(&memory, &world->numbers);
    array_free(&memory, &world->curves);
    array_free(&memory, &world->span_curves);
    array_free(&memory, &world->objects);
    array_free(&memory, &world->wraps);
    array_free(&memory, &world->lobes);
    lr_lineage_release(&memory, world->lineage);
    lr_free(&memory, world, sizeof *world);
}

const char *lariat_world_error(const LariatWorld *world) {
    return world ? world->error : "there is no world";
}

LariatVec lariat_world_gravity(const LariatWorld *world) {
    return world ? world->state.gravity : (Vec){0, 0};
}

LariatStatus lariat_world_set_gravity(LariatWorld *world, LariatVec gravity) {
    REQUIRE(world, world && is_place(gravity), "gravity.x and gravity.y must be numbers from -1e9 to 1e9");
    if (same_point(gravity, world->state.gravity)) return LARIAT_OK;
    world->state.gravity = gravity;
    FOR_EACH_SLOT(&world->state, LARIAT_ROPE, slot) {
        world_stir(world, slot);
        slack_wake(&((Rope *)world->state.slots.items[slot].object)->slack);
    }
    FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) body_wake(world, world->state.slots.items[slot].object);
    return LARIAT_OK;
}

LariatStatus lariat_world_discard_motion(LariatWorld *world) {
    REQUIRE(world, world, "a world is needed");
    lr_discard_motion(world);
    return LARIAT_OK;
}

LariatStatus lariat_world_update(LariatWorld *world, double dt) {
    REQUIRE(world, world && dt >= 0, "dt must be 0 or more");
    return dt > 0 ? lr_world_update(world, min_of(dt, LONGEST_UPDATE)) : LARIAT_OK;
}

bool lariat_world_next_event(LariatWorld *world, LariatEvent *event) {
    if (!world || !event || world->events.count == 0) return false;
    *event = world->events.items[world->next_event++];
    if (world->next_event == world->events.count) world->next_event = world->events.count = 0;
    return true;
}

LariatType lariat_type_of(LariatObject object) {
    return world_type_of(object);
}

LariatStatus lariat_destroy(LariatObject object) {
    LariatType type = world_type_of(object);
    if (type == LARIAT_NOTHING)
        return fail(object.world, LARIAT_DESTROYED, "the object has already been destroyed");
    if (type == LARIAT_OBSTACLE) return lr_obstacle_destroy(object.world, world_find(object, type));
    LariatWorld *world = object.world;
    void *found = world_find(object, type);
    world_stir(world, object.slot);
    if (type == LARIAT_GRIP) return lr_grip_destroy(world, found);
    if (!lr_sensors_make_room(world)) return conclude(world);
    if (type == LARIAT_BODY) {
        LariatStatus status = lr_body_drop_grips(world, found);
        return status == LARIAT_OK ? lr_body_destroy(world, found) : status;
    }
    if (type == LARIAT_CHAIN) {
        lr_chain_destroy(world, found);
    } else {
        lr_rope_destroy(world, found);
    }
    return LARIAT_OK;
}

LariatStatus lariat_world_objects(LariatWorld *world, LariatType type, LariatObjects *objects) {
    REQUIRE(world, world && objects && type > LARIAT_NOTHING && (int)type < TYPE_COUNT,
            "a world, a type and a list are needed");
    world->objects.count = 0;
    FOR_EACH_SLOT(&world->state, type, slot) {
        if (type == LARIAT_ROPE && span_is_hidden(world->state.slots.items[slot].object)) continue;
        if (world->state.slots.items[slot].filter.is_tie) continue;
        if (!array_push(world_memory(world), &world->objects, world_handle(world, slot))) break;
    }
    *objects = (LariatObjects){world->objects.items, world->objects.count};
    return conclude(world);
}
