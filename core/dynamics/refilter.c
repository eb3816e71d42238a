#include "dynamics/refilter.h"

#include "dynamics/edit_projection.h"
#include "dynamics/obstacle.h"
#include "world/chain_spans.h"
#include "world/solid_body.h"

static void note(LariatWorld *world, Object *object, const Shape *shape) {
    Sighting sighting = {object, shape, lr_slot_sees(world, object_viewer(world, object), shape)};
    (void)array_push(world_memory(world), &world->sightings, sighting);
}

static void note_shapes_round(LariatWorld *world, Object *object) {
    ShapeSearch search;
    lr_shape_search(&search, &world->state.solids,
                    region_of_box(tree_box(&world->state.objects, object->leaf)));
    for (const Shape *shape; (shape = lr_shape_next(&search));) note(world, object, shape);
}

static void note_objects_round(LariatWorld *world, const Shape *shape) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(lr_solid_box(shape)));
    for (Object *object; (object = lr_tree_next(&search));) note(world, object, shape);
}

// The hidden ones, and the bodies that they are tied to.
static void note_spans(LariatWorld *world, Rope *first) {
    Body *anchor = rope_body(world, first, LARIAT_ANCHOR);
    if (anchor) note_shapes_round(world, &anchor->base);
    FOR_EACH_SPAN(world, first, span) {
        Body *body = rope_body(world, span, LARIAT_HAND);
        if (span_is_hidden(span)) note_shapes_round(world, &span->base);
        if (body) note_shapes_round(world, &body->base);
    }
}

void lr_refilter_begin(LariatWorld *world, uint32_t index) {
    const Slot *slot = &world->state.slots.items[index];
    world->sightings.count = 0;
    const Object *object = slot->object;
    lr_wake_bodies_in(world, slot->type == LARIAT_OBSTACLE ? lr_solid_box(slot->object)
                                                           : tree_box(&world->state.objects, object->leaf));
    if (slot->type == LARIAT_OBSTACLE) {
        note_objects_round(world, slot->object);
        return;
    }
    note_shapes_round(world, slot->object);
    if (slot->type == LARIAT_BODY) {
        const Body *body = slot->object;
        const Shape *own = lr_solids_find(&world->state.solids, region_round(body->now.position, 0), index);
        if (own) note_objects_round(world, own);
    }
    if (slot->type == LARIAT_ROPE) note_spans(world, slot->object);
    const ChainObject *chain = slot->type == LARIAT_CHAIN ? slot->object : NULL;
    for (uint32_t i = 0; chain && i < chain->stretches.count; i++)
        note_spans(world, stretch_span(world, &chain->stretches.items[i]));
}

static void show(LariatWorld *world, Object *object, const Change *change) {
    if (lr_world_enlist(world, object)) class_of(world, object)->adapt(world, object, change);
}

// Shows the bodies, or the lines, each solid that has come into their sight, or left it.
static void show_changes(LariatWorld *world, bool to_bodies, bool is_seen) {
    for (uint32_t i = 0; i < world->sightings.count; i++) {
        Sighting old = world->sightings.items[i];
        if (old.was_seen == is_seen || (object_type(world, old.object) == LARIAT_BODY) != to_bodies ||
            lr_slot_sees(world, object_viewer(world, old.object), old.shape) != is_seen)
            continue;
        Change change = {.obstacle = old.shape->obstacle, .box = lr_solid_box(old.shape)};
        *(is_seen ? &change.fresh : &change.gone) = old.shape;
        show(world, old.object, &change);
        if (!to_bodies) continue;
        const Body *body = (Body *)old.object;
        FOR_EACH_TIE(world, body, tie) {
            Rope *rope = tie_rope(world, tie);
            if (!same_point(path_end(&rope->solver.path, tie.end), body->now.position))
                show(world, &rope->base, &change);
        }
    }
}

// Bodies come first, because the ends of ropes go where they have gone. A path is taken out of the new solids
// before it is pulled tight past the old.
void lr_refilter(LariatWorld *world) {
    solids_forget(&world->state.solids);
    show_changes(world, true, true);
    show_changes(world, true, false);
    lr_solid_bodies_follow(world);
    show_changes(world, false, true);
    show_changes(world, false, false);
    lr_project_edit(world);
}

void lr_refilter_end(LariatWorld *world) {
    for (uint32_t i = 0; i < world->sightings.count; i++) {
        Sighting sighting = world->sightings.items[i];
        if (sighting.shape->is_sensor) mark_unsensed(world, sighting.object);
        Body *owner = ref_find(world, slot_ref(world, sighting.shape->obstacle), LARIAT_BODY);
        if (owner) body_wake(world, owner);
        if (object_type(world, sighting.object) == LARIAT_BODY) body_wake(world, (Body *)sighting.object);
    }
}
