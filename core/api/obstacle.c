// The calls that make, read and change an obstacle.
#include "dynamics/obstacle.h"
#include "api/checks.h"
#include "api/filter.h"
#include "geometry/simple_ring.h"
#include "world/rope.h"

#include <stdio.h>

static LariatStatus check_shape(LariatWorld *world, const LariatShape *def) {
    static const size_t counts[] = {
        [LARIAT_CIRCLE] = 1, [LARIAT_RECTANGLE] = 2, [LARIAT_CAPSULE] = 2, [LARIAT_POLYLINE] = 0};
    REQUIRE(world, def && (unsigned)def->kind <= LARIAT_POLYLINE, "a shape of a known kind is needed");
    if (counts[def->kind]) {
        REQUIRE(world, def->points && def->count == counts[def->kind],
                "a circle takes one point, a rectangle or a capsule two");
    } else {
        bool is_open = def->kind == LARIAT_POLYLINE;
        REQUIRE(world, def->points && def->count >= (is_open ? 2u : 3u),
                is_open ? "points must hold at least 2 vertices" : "points must hold at least 3 vertices");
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

static LariatStatus check_ring(LariatWorld *world, const Shape *shape) {
    if (shape->kind != LARIAT_POLYGON && shape->kind != LARIAT_BOUNDARY) return LARIAT_OK;
    Vec place;
    if (lr_ring_crosses_itself(world_memory(world), shape, &place)) {
        (void)snprintf(
            world->error_text, sizeof world->error_text,
            "points must not cross their own outline, as they do at (%.9g, %.9g); split the shape, or "
            "reorder its vertices",
            place.x, place.y);
        return fail(world, LARIAT_INVALID, world->error_text);
    }
    if (has_failed(world)) return conclude(world);
    REQUIRE(world, lr_shape_area(shape) != 0,
            "the shape has no area; for a thin wall use a capsule of radius 0");
    return LARIAT_OK;
}

static LariatStatus build_shape(LariatWorld *world, const LariatShape *def, Shape **shape) {
    LariatStatus status = check_shape(world, def);
    if (status != LARIAT_OK) return status;
    *shape = lr_shape_create(world_memory(world), def);
    if (!*shape) return conclude(world);
    status = check_ring(world, *shape);
    if (status != LARIAT_OK) lr_shape_free(world_memory(world), *shape);
    return status;
}

static LariatStatus check_settings(LariatWorld *world, const LariatObstacleSettings *settings) {
    REQUIRE(world, settings && is_size(settings->friction_scale), "friction_scale must be from 0 to 1e9");
    return LARIAT_OK;
}

static LariatStatus apply_options(LariatWorld *world, Shape *shape, const LariatObstacleOptions *options) {
    REQUIRE(world, is_size(fabs(options->angle)), "angle must be a number from -1e9 to 1e9");
    REQUIRE(world, !options->is_one_way || !options->is_sensor,
            "a sensor stops nothing, so it cannot be one-way; make two obstacles");
    REQUIRE(world, !options->is_one_way || shape->kind != LARIAT_BOUNDARY,
            "a boundary cannot be one-way; use a rectangle or a capsule for its floor");
    shape->is_one_way = options->is_one_way;
    shape->is_sensor = options->is_sensor;
    shape->friction_scale = options->settings ? options->settings->friction_scale : 1;
    if (options->angle != 0) lr_shape_place(shape, (Pose){shape->pose.position, options->angle});
    return options->settings ? check_settings(world, options->settings) : LARIAT_OK;
}

LariatStatus lr_obstacle_add(LariatWorld *world, Shape *shape, const LariatObstacleOptions *options,
                             LariatObstacle *obstacle) {
    const LariatObstacleOptions defaults = {0};
    if (!options) options = &defaults;
    Draft draft;
    LariatStatus status = apply_options(world, shape, options);
    if (status == LARIAT_OK) status = lr_draft_begin(world, LARIAT_OBSTACLE, options->filter, &draft);
    if (status != LARIAT_OK) {
        lr_shape_free(world_memory(world), shape);
        return status;
    }
    LariatObject handle = lr_world_occupy(world, LARIAT_OBSTACLE, NULL);
    status = lr_obstacle_replace(world, handle.slot, NULL, shape);
    if (status == LARIAT_OK) {
        obstacle->object = handle;
    } else {
        lr_world_vacate(world, handle.slot);
    }
    return lr_draft_end(world, draft, status);
}

LariatStatus lariat_obstacle_create(LariatWorld *world, const LariatShape *def, LariatObstacle *obstacle) {
    return lariat_obstacle_create_with(world, def, NULL, obstacle);
}

LariatStatus lariat_obstacle_create_with(LariatWorld *world, const LariatShape *def,
                                         const LariatObstacleOptions *options, LariatObstacle *obstacle) {
    REQUIRE(world, world && obstacle, "a world and a place for the handle are needed");
    Shape *shape = NULL;
    LariatStatus status = build_shape(world, def, &shape);
    return status == LARIAT_OK ? lr_obstacle_add(world, shape, options, obstacle) : status;
}

LariatStatus lariat_obstacle_configure(LariatObstacle obstacle, const LariatObstacleSettings *settings) {
    RESOLVE(Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    LariatStatus status = check_settings(obstacle.object.world, settings);
    if (status == LARIAT_OK) lr_obstacle_set_friction(obstacle.object.world, shape, settings->friction_scale);
    return status;
}

LariatStatus lariat_obstacle_set_shape(LariatObstacle obstacle, const LariatShape *def) {
    RESOLVE(Shape, gone, obstacle.object, LARIAT_OBSTACLE);
    Shape *fresh = NULL;
    LariatStatus status = build_shape(obstacle.object.world, def, &fresh);
    return status == LARIAT_OK ? lr_obstacle_replace(obstacle.object.world, obstacle.object.slot, gone, fresh)
                               : status;
}

LariatStatus lariat_obstacle_move_to(LariatObstacle obstacle, LariatVec position, double angle) {
    RESOLVE(Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    LariatWorld *world = obstacle.object.world;
    REQUIRE_PLACE(world, position);
    REQUIRE(world, fabs(angle) <= LARIAT_MAX_COORDINATE, "angle must be a number from -1e9 to 1e9");
    return lr_obstacle_move(world, shape, (Pose){position, angle});
}

LariatStatus lariat_obstacle_state(LariatObstacle obstacle, LariatObstacleState *state) {
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    REQUIRE(obstacle.object.world, state, "a place for the result is needed");
    *state =
        (LariatObstacleState){shape->kind,       shape->pose.position, shape->pose.angle,      shape->radius,
                              shape->is_one_way, shape->is_sensor,     {shape->friction_scale}};
    return LARIAT_OK;
}

LariatStatus lariat_obstacle_points(LariatObstacle obstacle, LariatPoints *points) {
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    REQUIRE(obstacle.object.world, points, "a place for the result is needed");
    *points = (LariatPoints){shape->points, shape->count};
    return LARIAT_OK;
}

LariatStatus lariat_obstacle_force(LariatObstacle obstacle, LariatVec *force, double *torque) {
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    const LariatWorld *world = obstacle.object.world;
    Vec sum = {0, 0};
    double moment = 0;
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(lr_solid_box(shape)));
    for (const Object *object; (object = lr_tree_next(&search));) {
        if (object_type(world, object) == LARIAT_ROPE)
            lr_rope_add_force(world, (const Rope *)object, shape, &sum, &moment);
    }
    if (force) *force = sum;
    if (torque) *torque = moment;
    return LARIAT_OK;
}
