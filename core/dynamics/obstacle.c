// Each change of an obstacle is shown to the objects near it, and undone if any of them fails.
#include "dynamics/obstacle.h"

#include "dynamics/edit_projection.h"
#include "world/chain.h"
#include "world/grip.h"
#include "world/moves.h"
#include "world/solid_body.h"
#include "world/undermine.h"

static bool is_stopped_by(const LariatWorld *world, const Object *object, const Shape *shape) {
    return lr_slot_sees_tops(world, object_viewer(world, object), shape);
}

// A rope that passes through a solid still goes with an end that the solid carries or pushes.
static bool is_affected(const LariatWorld *world, const Object *object, const Shape *shape) {
    if (is_stopped_by(world, object, shape)) return true;
    if (object_type(world, object) != LARIAT_ROPE) return false;
    const Rope *rope = (const Rope *)object;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Body *body = rope_body(world, rope, end);
        if (body ? is_stopped_by(world, &body->base, shape) : rope->attachments[end].slot == shape->obstacle)
            return true;
    }
    return false;
}

static void find_objects(LariatWorld *world, Region region, const Shape *shape) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region);
    world_start_edit(world);
    for (Object *object; (object = lr_tree_next(&search));) {
        if (is_affected(world, object, shape) && !array_push(world_memory(world), &world->edit, object))
            break;
    }
}

static void begin(LariatWorld *world) {
    FOR_EACH_EDITED(world, object) {
        if (!has_failed(world)) lr_world_begin(world, *object);
    }
}

static void adapt_some(LariatWorld *world, const Change *change, uint32_t count, bool is_for_bodies) {
    for (uint32_t i = 0; i < count && !has_failed(world); i++) {
        Object *object = world->edit.items[i];
        if ((object_type(world, object) == LARIAT_BODY) == is_for_bodies)
            class_of(world, object)->adapt(world, object, change);
    }
}

// Bodies come first, because the ends of ropes go where they have gone. `travel` is the furthest that any of
// a mover went.
static void adapt(LariatWorld *world, const Change *change, double travel) {
    uint32_t count = world->edit.count;
    adapt_some(world, change, count, true);
    lr_solid_bodies_follow(world);
    adapt_some(world, change, count, false);
    if (change->moved) {
        lr_project_after_move(world, travel);
        lr_count_as_motion(world);
    } else {
        lr_project_edit(world);
    }
    lr_world_report(world);
}

static LariatStatus finish(LariatWorld *world) {
    lr_world_finish(world, has_failed(world));
    return conclude(world);
}

Box lr_solid_box(const Shape *shape) {
    const double far = 1e3 * LARIAT_MAX_COORDINATE;
    if (shape->kind == LARIAT_BOUNDARY) return (Box){{-far, -far}, {far, far}};
    return box_with(lr_shape_box(shape), shape->pose.position);
}

// A checksum could not tell a hold on an obstacle that is gone from one on the next to have its slot.
static void free_anchors(LariatWorld *world, uint32_t obstacle) {
    FOR_EACH_EDITED(world, object) {
        Rope *rope = object_type(world, *object) == LARIAT_ROPE ? (Rope *)*object : NULL;
        if (rope && rope->attachments[LARIAT_ANCHOR].slot == obstacle)
            rope->attachments[LARIAT_ANCHOR] = (Ref){0};
    }
}

LariatStatus lr_obstacle_replace(LariatWorld *world, uint32_t obstacle, Shape *gone, Shape *fresh) {
    Memory *memory = world_memory(world);
    Solids *solids = &world->state.solids;
    Change change = {
        .obstacle = obstacle, .gone = gone, .fresh = fresh, .box = lr_solid_box(gone ? gone : fresh)};
    if (fresh) change.box = box_union(change.box, lr_solid_box(fresh));
    if (fresh) fresh->obstacle = obstacle;
    if (fresh && gone) {
        fresh->friction_scale = gone->friction_scale;
        fresh->is_one_way = gone->is_one_way;
        fresh->is_sensor = gone->is_sensor;
    }
    lr_rest_rouse(world, obstacle);
    find_objects(world, region_of_box(change.box), gone ? gone : fresh);
    begin(world);

    bool is_swapped = !has_failed(world) && (!fresh || lr_solids_add(memory, solids, fresh));
    if (is_swapped) {
        if (gone) lr_solids_remove(solids, gone);
        world->state.slots.items[obstacle].object = fresh;
        adapt(world, &change, 0);
    }
    if (is_swapped && has_failed(world)) {
        if (gone) lr_solids_put_back(memory, solids, gone);
        if (fresh) lr_solids_remove(solids, fresh);
        world->state.slots.items[obstacle].object = gone;
    }
    if (!fresh && !has_failed(world)) free_anchors(world, obstacle);
    LariatStatus status = finish(world);
    if (status == LARIAT_OK && (gone ? gone : fresh)->is_sensor)
        lr_sensors_note_change(world, obstacle, gone, fresh, change.box);
    if (status == LARIAT_OK) lr_forget_move(&world->state, obstacle);
    Shape *spare = status == LARIAT_OK ? gone : fresh;
    lr_shape_free(memory, spare);
    return status;
}

LariatStatus lr_obstacle_destroy(LariatWorld *world, Shape *shape) {
    uint32_t slot = shape->obstacle;
    LariatStatus status = lr_obstacle_replace(world, slot, shape, NULL);
    if (status == LARIAT_OK) lr_world_vacate(world, slot);
    return status;
}

// The objects meet the added tiles as a solid of their own, beside a map that has lost the removed ones. That
// is the same as the map with `filled` swapped in, which it has before and after this.
static void adapt_to_tiles(LariatWorld *world, Shape *map, Shape *added, const Change *change,
                           SpareBlocks *filled) {
    Solids *solids = &world->state.solids;
    if (added) lr_patch_trace(world_memory(world), added, map);
    if (has_failed(world) || (added && !lr_solids_add(world_memory(world), solids, added))) return;
    lr_blocks_swap(map, filled);
    adapt(world, change, 0);
    lr_blocks_swap(map, filled);
    if (added) lr_solids_remove(solids, added);
}

LariatStatus lr_obstacle_paint(LariatWorld *world, Shape *map, const TileBrush *brush) {
    Memory *memory = world_memory(world);
    Shape *removed = lr_patch_create(memory, map, brush, false),
          *added = lr_patch_create(memory, map, brush, true);
    if (!removed && !added) return conclude(world);
    Change change = {.obstacle = map->obstacle,
                     .gone = removed,
                     .fresh = added,
                     .box =
                         box_union(patch_box(removed ? removed : added), patch_box(added ? added : removed)),
                     .is_patch = true};
    find_objects(world, region_of_box(change.box), map);
    begin(world);
    note_object_change(world, map->obstacle);
    SpareBlocks carved = {0}, filled = {0};
    lr_patch_apply(memory, map, removed, false, &carved);
    lr_patch_apply(memory, map, added, true, &filled);
    solids_forget(&world->state.solids);
    if (world->edit.count > 0) adapt_to_tiles(world, map, added, &change, &filled);
    if (has_failed(world)) {
        lr_blocks_swap(map, &filled);
        lr_blocks_swap(map, &carved);
        solids_forget(&world->state.solids);
    } else if (removed) {
        lr_undermine(world, map, removed);
    }
    lr_blocks_free(memory, &carved);
    lr_blocks_free(memory, &filled);
    lr_shape_free(memory, removed);
    lr_shape_free(memory, added);
    if (map->is_sensor && !has_failed(world)) lr_sensors_note_area(world, change.box);
    return finish(world);
}

void lr_obstacle_set_friction(LariatWorld *world, Shape *shape, double scale) {
    if (scale == shape->friction_scale) return;
    note_object_change(world, shape->obstacle);
    shape->friction_scale = scale;
    lr_wake_bodies_in(world, lr_solid_box(shape));
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(lr_solid_box(shape)));
    for (Object *object; (object = lr_tree_next(&search));) {
        world_stir(world, object->slot);
        if (object_type(world, object) == LARIAT_CHAIN) chain_wake(&((ChainObject *)object)->chain);
        if (object_type(world, object) == LARIAT_ROPE) slack_wake(&((Rope *)object)->slack);
    }
}

// Returns the box round all that it passed over.
static Box move_in_pieces(LariatWorld *world, Shape *shape, Pose end) {
    Pose start = shape->pose;
    Box box = lr_shape_box(shape);
    int pieces = pieces_between(start, end);
    for (int piece = 1; piece <= pieces && !has_failed(world); piece++) {
        Motion motion = lr_motion(shape, pose_between(start, end, (double)piece / pieces));
        motion.has_sequel = piece < pieces;
        box = box_union(box, motion.box);
        FOR_EACH_EDITED(world, object) {
            if (!has_failed(world)) class_of(world, *object)->sweep_obstacle(world, *object, &motion);
        }
        lr_solids_place(&world->state.solids, shape, motion.end);
    }
    return box;
}

LariatStatus lr_obstacle_move(LariatWorld *world, Shape *shape, Pose end) {
    Pose start = shape->pose;
    if (same_point(start.position, end.position) && start.angle == end.angle) return LARIAT_OK;

    double reach = lr_shape_reach(shape);
    find_objects(world, (Region){start.position, end.position, reach}, shape);
    if (shape->is_sensor) lr_sensors_watch_mover(world, shape, (Region){start.position, end.position, reach});
    bool is_alone = world->edit.count == 0 && world->sensing.watches.count == 0;
    if (!is_alone && !has_failed(world) && fabs(end.angle - start.angle) > LARIAT_MAX_TURN) {
        lr_sensors_finish(world, true);
        return fail(world, LARIAT_LIMIT,
                    "angle may change by at most 1,000 radians in one move near a rope, body or chain");
    }
    if (lr_note_move(world, shape) && is_alone && !has_failed(world)) {
        world->sensing.mover = NULL;
        lr_solids_place(&world->state.solids, shape, end);
        return LARIAT_OK;
    }
    world->state.solids.extent =
        max_of(world->state.solids.extent, max_of(max_norm(start.position), max_norm(end.position)) + reach);
    begin(world);
    Change change = {.obstacle = shape->obstacle, .moved = shape, .box = move_in_pieces(world, shape, end)};
    adapt(world, &change, distance(start.position, end.position) + reach * fabs(end.angle - start.angle));
    if (has_failed(world)) lr_solids_place(&world->state.solids, shape, start);
    return finish(world);
}
