// The calls that make, read and change a tile map.
#include "api/checks.h"
#include "api/filter.h"
#include "dynamics/obstacle.h"

// Declares `Shape *map` and `LariatWorld *world`, or returns from the public call.
#define RESOLVE_MAP(handle)                                                                                  \
    RESOLVE(Shape, map, (handle).object, LARIAT_OBSTACLE);                                                   \
    LariatWorld *world = (handle).object.world;                                                              \
    REQUIRE(world, map->kind == LARIAT_TILES, "this obstacle is not a tile map")

LariatStatus lariat_tiles_create(LariatWorld *world, const LariatTilesDef *def,
                                 const LariatObstacleOptions *options, LariatObstacle *obstacle) {
    REQUIRE(world, world && def && obstacle, "a world, a definition and a place for the handle are needed");
    REQUIRE_PLACE(world, def->origin);
    REQUIRE(world, def->columns > 0 && def->rows > 0, "columns and rows must be 1 or more");
    if (def->columns > LARIAT_MAX_TILES_ACROSS || def->rows > LARIAT_MAX_TILES_ACROSS)
        return fail(world, LARIAT_LIMIT, "columns and rows may be at most 32,768; split the map");
    REQUIRE(world, def->tile_width > 0 && def->tile_height > 0, "tile_width and tile_height must be above 0");
    Vec size = {(double)def->columns * def->tile_width, (double)def->rows * def->tile_height};
    if (!is_place(add(def->origin, size)))
        return fail(world, LARIAT_LIMIT,
                    "the map must end within 1e9; make tile_width and tile_height smaller");
    Shape *map = lr_shape_create_tiles(world_memory(world), def);
    return map ? lr_obstacle_add(world, map, options, obstacle) : conclude(world);
}

LariatStatus lariat_tiles_state(LariatObstacle handle, LariatTilesDef *state) {
    RESOLVE_MAP(handle);
    REQUIRE(world, state, "a place for the result is needed");
    const Tiles *tiles = shape_tiles(map);
    *state = (LariatTilesDef){tiles->frame.origin, (size_t)tiles->size.x, (size_t)tiles->size.y,
                              tiles->tile_size.x,  tiles->tile_size.y,    tiles->is_smooth};
    return LARIAT_OK;
}

static bool is_on_map(const Shape *map, size_t column, size_t row) {
    return column < (size_t)shape_tiles(map)->size.x && row < (size_t)shape_tiles(map)->size.y;
}

LariatStatus lariat_tiles_get(LariatObstacle handle, size_t column, size_t row, bool *is_solid) {
    RESOLVE_MAP(handle);
    REQUIRE(world, is_solid, "a place for the result is needed");
    *is_solid =
        is_on_map(map, column, row) && tile_is_solid(shape_tiles(map), (Cell){(int32_t)column, (int32_t)row});
    return LARIAT_OK;
}

typedef struct {
    const bool *is_solid;
    Cell first;
    size_t columns;
} List;

static bool paint_list(const void *context, Cell tile, bool was_solid) {
    const List *list = context;
    (void)was_solid;
    return list
        ->is_solid[(size_t)(tile.y - list->first.y) * list->columns + (size_t)(tile.x - list->first.x)];
}

LariatStatus lariat_tiles_set(LariatObstacle handle, size_t column, size_t row, bool is_solid) {
    RESOLVE_MAP(handle);
    REQUIRE(world, is_on_map(map, column, row), "that column or row is off the map");
    List one = {&is_solid, {(int32_t)column, (int32_t)row}, 1};
    return lr_obstacle_paint(world, map, &(TileBrush){{one.first, one.first}, paint_list, &one});
}

LariatStatus lariat_tiles_set_all(LariatObstacle handle, const bool *is_solid, size_t count) {
    RESOLVE_MAP(handle);
    CellRange all = tiles_range(shape_tiles(map));
    REQUIRE(world, is_solid && count == range_area(all), "the list must have an entry for every tile");
    List list = {is_solid, all.low, (size_t)shape_tiles(map)->size.x};
    return lr_obstacle_paint(world, map, &(TileBrush){all, paint_list, &list});
}

typedef struct {
    const Tiles *tiles;
    Vec center;
    double radius;
    bool is_solid;
} Disc;

static bool paint_disc(const void *context, Cell tile, bool was_solid) {
    const Disc *disc = context;
    Vec middle = tiles_point(disc->tiles, disc->tiles->frame, (Cell){2 * tile.x + 1, 2 * tile.y + 1});
    Vec offset = sub(middle, disc->center);
    return dot(offset, offset) <= disc->radius * disc->radius ? disc->is_solid : was_solid;
}

LariatStatus lariat_tiles_set_disc(LariatObstacle handle, LariatVec center, double radius, bool is_solid) {
    RESOLVE_MAP(handle);
    REQUIRE_PLACE(world, center);
    REQUIRE(world, is_size(radius), "radius must be from 0 to 1e9");
    Disc disc = {shape_tiles(map), center, radius, is_solid};
    return lr_obstacle_paint(world, map,
                             &(TileBrush){lr_tiles_near(disc.tiles, center, radius), paint_disc, &disc});
}

LariatStatus lariat_tiles_outlines(LariatObstacle handle, LariatRings *rings) {
    RESOLVE_MAP(handle);
    REQUIRE(world, rings, "a place for the result is needed");
    lr_tiles_outlines(world_memory(world), shape_tiles(map), &world->points, &world->rings);
    *rings = (LariatRings){world->rings.items, world->rings.count};
    return conclude(world);
}
