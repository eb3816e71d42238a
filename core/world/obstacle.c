// Obstacles. Each change of one is shown to the dwellers near it, and undone if any of them fails.
#include "world/rope.h"

static void find_dwellers(LariatWorld *world, Region region) {
    TreeSearch search;
    region.reach +=
        4 * END_HAIR * lr_tolerance(world->state.solids.extent + magnitude(region.to) + region.reach);
    lr_tree_search(&search, &world->state.dwellers, region);
    world->visited.count = 0;
    for (Dweller *dweller;
         (dweller = lr_tree_next(&search)) && array_push(world_memory(world), &world->visited, dweller);) {
    }
}

static void begin(LariatWorld *world) {
    FOR_EACH_VISITED(world, dweller) {
        if (!has_failed(world)) lr_world_begin(world, *dweller);
    }
}

// Bodies come first, because the ends of ropes go where they have gone.
static void adapt(LariatWorld *world, const Change *change) {
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_VISITED(world, dweller) {
            if (!has_failed(world) && (dweller_type(world, *dweller) == LARIAT_BODY) == (pass == 0))
                class_of(world, *dweller)->adapt(world, *dweller, change);
        }
    }
    lr_ropes_haul(world);
    if (change->moved) lr_count_as_motion(world);
    lr_world_report(world);
}

static LariatStatus finish(LariatWorld *world) {
    lr_world_finish(world, has_failed(world));
    return conclude(world);
}

// All that is solid of a shape, and its pivot, by which the ropes that it carries are found.
static Box solid_box(const Shape *shape) {
    const double far = 1e3 * LARIAT_MAX_COORDINATE;
    if (shape->kind == LARIAT_BOUNDARY) return (Box){{-far, -far}, {far, far}};
    return box_with(lr_shape_box(shape), shape->pose.position);
}

// Swaps the shape in an obstacle's slot. Either may be null; the one that is left over is freed.
static LariatStatus replace(LariatWorld *world, uint32_t obstacle, Shape *gone, Shape *fresh) {
    Memory *memory = world_memory(world);
    Solids *solids = &world->state.solids;
    Change change = {obstacle, NULL, gone, fresh, solid_box(gone ? gone : fresh)};
    if (fresh) change.box = box_union(change.box, solid_box(fresh));
    find_dwellers(world, region_of_box(change.box));
    begin(world);

    if (fresh) fresh->obstacle = obstacle;
    bool is_swapped = !has_failed(world) && (!fresh || lr_solids_add(memory, solids, fresh));
    if (is_swapped) {
        if (gone) lr_solids_remove(solids, gone);
        world->state.slots.items[obstacle].object = fresh;
        adapt(world, &change);
    }
    if (is_swapped && has_failed(world)) {
        if (gone) {
            uint64_t birth = gone->birth;
            lr_solids_add(memory, solids, gone); // takes the room that it just left
            gone->birth = birth;
        }
        if (fresh) lr_solids_remove(solids, fresh);
        world->state.slots.items[obstacle].object = gone;
    }
    LariatStatus status = finish(world);
    Shape *spare = status == LARIAT_OK ? gone : fresh;
    if (spare) lr_free(memory, spare, lr_shape_size(spare));
    return status;
}

static LariatStatus check_shape(LariatWorld *world, const LariatShape *def) {
    static const size_t counts[] = {
        [LARIAT_CIRCLE] = 1, [LARIAT_RECTANGLE] = 2, [LARIAT_CAPSULE] = 2, [LARIAT_BOUNDARY] = 0};
    REQUIRE(world, def && (unsigned)def->kind <= LARIAT_BOUNDARY, "a shape of a known kind is needed");
    if (counts[def->kind]) {
        REQUIRE(world, def->points && def->count == counts[def->kind],
                "a circle takes one point, a rectangle or a capsule two");
    } else {
        REQUIRE(world, def->points && def->count >= 3, "points must hold at least 3 vertices");
        if (def->count > LARIAT_MAX_VERTICES)
            return fail(world, LARIAT_LIMIT, "points may hold at most 1,000,000 vertices; split the shape");
    }
    for (size_t i = 0; i < def->count; i++) REQUIRE_PLACE(world, def->points[i]);
    if (def->pivot) REQUIRE_PLACE(world, *def->pivot);
    if (def->kind == LARIAT_RECTANGLE) {
        REQUIRE(world, def->points[1].x > def->points[0].x && def->points[1].y > def->points[0].y,
                "width and height must be above 0; for a thin wall use a capsule of radius 0");
    }
    REQUIRE(world, is_size(def->radius), "radius must be from 0 to 1e9");
    return LARIAT_OK;
}

static LariatStatus build_shape(LariatWorld *world, const LariatShape *def, Shape **shape) {
    LariatStatus status = check_shape(world, def);
    if (status != LARIAT_OK) return status;
    *shape = lr_shape_create(world_memory(world), def);
    if (!*shape) return conclude(world);
    const char *flaw = lr_shape_flaw(*shape);
    if (!flaw) return LARIAT_OK;
    lr_free(world_memory(world), *shape, lr_shape_size(*shape));
    return fail(world, LARIAT_INVALID, flaw);
}

LariatStatus lariat_obstacle_create(LariatWorld *world, const LariatShape *def, LariatObstacle *obstacle) {
    REQUIRE(world, world && obstacle, "a world and a place for the handle are needed");
    Shape *shape = NULL;
    LariatStatus status = lr_world_make_room(world, 1);
    if (status == LARIAT_OK) status = build_shape(world, def, &shape);
    if (status != LARIAT_OK) return status;
    LariatObject handle = lr_world_occupy(world, LARIAT_OBSTACLE, NULL);
    status = replace(world, handle.slot, NULL, shape);
    if (status == LARIAT_OK) {
        obstacle->object = handle;
    } else {
        lr_world_vacate(&world->state, handle.slot);
    }
    return status;
}

LariatStatus lariat_obstacle_set_shape(LariatObstacle obstacle, const LariatShape *def) {
    RESOLVE(Shape, gone, obstacle.object, LARIAT_OBSTACLE);
    Shape *fresh = NULL;
    LariatStatus status = build_shape(obstacle.object.world, def, &fresh);
    return status == LARIAT_OK ? replace(obstacle.object.world, obstacle.object.slot, gone, fresh) : status;
}

LariatStatus lr_obstacle_destroy(LariatWorld *world, Shape *shape) {
    uint32_t slot = shape->obstacle;
    LariatStatus status = replace(world, slot, shape, NULL);
    if (status == LARIAT_OK) lr_world_vacate(&world->state, slot);
    return status;
}

// Returns the box round all that it passed over.
static Box move_in_pieces(LariatWorld *world, Shape *shape, Pose end) {
    Pose start = shape->pose;
    Box box = lr_shape_box(shape);
    int pieces = pieces_between(start, end);
    for (int piece = 1; piece <= pieces && !has_failed(world); piece++) {
        Motion motion = lr_motion(shape, pose_between(start, end, (double)piece / pieces));
        box = box_union(box, motion.box);
        FOR_EACH_VISITED(world, dweller) {
            if (!has_failed(world)) class_of(world, *dweller)->ride(world, *dweller, &motion);
        }
        lr_solids_place(&world->state.solids, shape, motion.end);
    }
    return box;
}

// The next update takes the obstacle's velocity from this.
static void note_start(State *state, Shape *shape) {
    if (shape->moved_in != state->period) shape->moved_from = shape->pose;
    shape->moved_at = state->solids.revision;
    shape->moved_in = state->last_move = state->period;
}

LariatStatus lariat_obstacle_move_to(LariatObstacle obstacle, LariatVec position, double angle) {
    RESOLVE(Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    LariatWorld *world = obstacle.object.world;
    REQUIRE_PLACE(world, position);
    REQUIRE(world, fabs(angle) <= LARIAT_MAX_COORDINATE, "angle must be a number from -1e9 to 1e9");
    Pose start = shape->pose, end = {position, angle};
    if (same_point(start.position, position) && start.angle == angle) return LARIAT_OK;

    note_start(&world->state, shape);
    double reach = lr_shape_reach(shape);
    find_dwellers(world, (Region){start.position, position, reach});
    if (world->visited.count == 0 && !has_failed(world)) {
        lr_solids_place(&world->state.solids, shape, end);
        return LARIAT_OK;
    }
    if (!has_failed(world) && fabs(angle - start.angle) > LARIAT_MAX_TURN) {
        return fail(world, LARIAT_LIMIT,
                    "angle may change by at most 1,000 radians in one move near a rope, body or chain");
    }
    world->state.solids.extent =
        max_of(world->state.solids.extent, max_of(magnitude(start.position), magnitude(position)) + reach);
    begin(world);
    Change change = {.obstacle = shape->obstacle, .moved = shape, .box = move_in_pieces(world, shape, end)};
    adapt(world, &change);
    if (has_failed(world)) lr_solids_place(&world->state.solids, shape, start);
    return finish(world);
}

LariatStatus lariat_obstacle_state(LariatObstacle obstacle, LariatObstacleState *state) {
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    REQUIRE(obstacle.object.world, state, "a place for the result is needed");
    *state = (LariatObstacleState){shape->kind, shape->pose.position, shape->pose.angle, shape->radius};
    return LARIAT_OK;
}

LariatStatus lariat_obstacle_points(LariatObstacle obstacle, LariatPoints *points) {
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    REQUIRE(obstacle.object.world, points, "a place for the result is needed");
    *points = (LariatPoints){shape->points, shape->count};
    return LARIAT_OK;
}
