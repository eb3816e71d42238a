#include "world/solid_body.h"

#include "world/grip.h"

// Enlists the lines that see the shape and may reach into the box, and lists them in world->lines.
static void find_lines(LariatWorld *world, const Shape *shape, Box box) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(box));
    world->lines.count = 0;
    for (Object *object; (object = lr_tree_next(&search));) {
        if (lr_slot_sees(world, object_viewer(world, object), shape) && lr_world_enlist(world, object))
            (void)array_push(world_memory(world), &world->lines, object);
    }
}

static void adapt_lines(LariatWorld *world, const Shape *shape, const Change *change) {
    find_lines(world, shape, change->box);
    for (uint32_t i = 0; i < world->lines.count && !has_failed(world); i++)
        class_of(world, world->lines.items[i])->adapt(world, world->lines.items[i], change);
}

bool lr_solid_body_add(LariatWorld *world, Body *body) {
    LariatShape circle = {
        .kind = LARIAT_CIRCLE, .points = &body->now.position, .count = 1, .radius = body->radius};
    body->shape = lr_shape_create(world_memory(world), &circle);
    if (!body->shape) return false;
    body->shape->obstacle = body->base.slot;
    body->shape->friction_scale = 1;
    if (!lr_solids_add(world_memory(world), &world->state.solids, body->shape)) return false;
    world->state.solid_bodies++;
    return true;
}

void lr_solid_body_sweep(LariatWorld *world, Body *body) {
    Solids *solids = &world->state.solids;
    Motion motion = lr_motion(body->shape, (Pose){body->now.position, 0});
    if (motion.travel == 0) return;
    solids->extent = max_of(solids->extent, max_norm(body->now.position) + body->radius);
    find_lines(world, body->shape, motion.box);
    for (uint32_t i = 0; i < world->lines.count && !has_failed(world); i++) {
        Object *line = world->lines.items[i];
        class_of(world, line)->sweep_obstacle(world, line, &motion);
        // The next sweep must find it where it now is.
        if (object_type(world, line) != LARIAT_CHAIN && !has_failed(world)) lr_rope_fit(world, (Rope *)line);
    }
    // A cache must list its edges in the order that a fresh search would, or a restore could change a result.
    uint32_t rotations = solids->tree.rotations;
    lr_solids_place(solids, body->shape, motion.end);
    if (solids->tree.rotations == rotations) world->body_sweeps++;
    if (world->lines.count == 0) return;
    body->swept_box = body->has_swept ? box_union(body->swept_box, motion.box) : motion.box;
    body->has_swept = true;
}

void lr_solid_body_settle(LariatWorld *world, Body *body) {
    if (body->has_swept)
        adapt_lines(world, body->shape,
                    &(Change){.obstacle = body->base.slot, .moved = body->shape, .box = body->swept_box});
    body->has_swept = false;
}

void lr_solid_body_announce(LariatWorld *world, const Shape *gone, const Shape *fresh) {
    const Shape *shape = fresh ? fresh : gone;
    adapt_lines(
        world, shape,
        &(Change){.obstacle = shape->obstacle, .gone = gone, .fresh = fresh, .box = lr_shape_box(shape)});
}

void lr_solid_body_teleport(LariatWorld *world, Body *body) {
    Solids *solids = &world->state.solids;
    lr_solids_remove(solids, body->shape);
    lr_solid_body_announce(world, body->shape, NULL);
    lr_shape_place(body->shape, (Pose){body->now.position, 0});
    lr_solids_add(world_memory(world), solids, body->shape); // takes the room that it just left
    lr_solid_body_announce(world, NULL, body->shape);
}

void lr_solid_bodies_follow(LariatWorld *world) {
    if (world->state.solid_bodies == 0 || has_failed(world)) return;
    FOR_EACH_EDITED(world, object) {
        if (class_of(world, *object) == &lr_rope_class)
            lr_rope_fit(world, (Rope *)*object); // they have been pushed too
    }
    for (uint32_t i = 0, count = world->edit.count; i < count && !has_failed(world); i++) {
        Body *body = (Body *)world->edit.items[i];
        if (object_type(world, &body->base) != LARIAT_BODY || !body->shape ||
            same_point(body->shape->pose.position, body->now.position))
            continue;
        if (body->is_crushed) {
            lr_solid_body_teleport(world, body);
        } else {
            lr_solid_body_sweep(world, body);
            lr_solid_body_settle(world, body);
        }
    }
}
