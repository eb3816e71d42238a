#include "save/shape_view.h"

#include <string.h>

static void *copy(Memory *memory, const void *shape) {
    return lr_shape_copy(memory, shape);
}

static void release(Memory *memory, void *shape) {
    lr_shape_free(memory, shape);
}

static void show(const void *block, void *result) {
    Shape *shape = (Shape *)block;
    ShapeView view = {.head = shape,
                      .points = {shape->points, 2 * shape->count, 0},
                      .corners = {lr_shape_corners(shape), shape->count, 0}};
    if (shape->kind == LARIAT_TILES) {
        view.tiles = shape_tiles(shape);
        view.blocks.items = (BlockLink *)view.tiles->blocks;
        view.blocks.count = (uint32_t)range_area(view.tiles->window);
    }
    memcpy(result, &view, sizeof view);
}

static bool has_fitting_count(const Shape *head) {
    switch (head->kind) {
    case LARIAT_CIRCLE:
        return head->count == 1;
    case LARIAT_CAPSULE:
        return head->count == 2;
    case LARIAT_RECTANGLE:
    case LARIAT_TILES:
        return head->count == 4 && head->radius == 0;
    case LARIAT_POLYGON:
    case LARIAT_BOUNDARY:
        return head->count >= 3 && head->count <= LARIAT_MAX_VERTICES && head->radius == 0;
    case LARIAT_POLYLINE:
        return head->count >= 2 && head->count <= LARIAT_MAX_VERTICES;
    }
    return false;
}

// It must have a solid tile, and none beyond the map's edge.
static bool is_block_of(const Tiles *tiles, Cell place, const TileBlock *block) {
    int32_t columns = tiles->size.x - place.x * BLOCK_SIDE, rows = tiles->size.y - place.y * BLOCK_SIDE;
    uint32_t any = 0;
    for (int32_t row = 0; row < BLOCK_SIDE; row++) {
        if (row >= rows && block->rows[row]) return false;
        any |= block->rows[row];
    }
    return any && (columns >= BLOCK_SIDE || any >> columns == 0);
}

static Shape *build_map(Memory *memory, const ShapeView *view) {
    Cell size = view->tiles->size;
    if (size.x < 1 || size.y < 1 || size.x > LARIAT_MAX_TILES_ACROSS || size.y > LARIAT_MAX_TILES_ACROSS)
        return NULL;
    CellRange window = blocks_of(tiles_range(view->tiles));
    if (view->blocks.count != range_area(window)) return NULL;
    Shape *map =
        lr_shape_create_tiles(memory, &(LariatTilesDef){.columns = (size_t)size.x, .rows = (size_t)size.y});
    if (!map) return NULL;
    Tiles *tiles = shape_tiles(map);
    *tiles = *view->tiles;
    tiles->window = window;
    bool fits = true;
    FOR_EACH_CELL(window, place) {
        const TileBlock *given = view->blocks.items[block_index(tiles, place)].block;
        fits = fits && (!given || is_block_of(tiles, place, given));
        TileBlock *block = given && fits ? lr_duplicate(memory, given, sizeof *given) : NULL;
        if (block) block->holders = 1;
        tiles->blocks[block_index(tiles, place)] = block;
    }
    FOR_EACH_CELL(window, place) lr_tiles_trace(memory, tiles, place);
    if (fits && !memory->failure) return map;
    lr_shape_free(memory, map);
    return NULL;
}

static void *build(Memory *memory, const void *given) {
    const ShapeView *view = given;
    const Shape *head = view->head;
    if (!head || !has_fitting_count(head) || view->points.count != 2 * head->count ||
        view->corners.count != head->count || (head->kind == LARIAT_TILES) != (view->tiles != NULL))
        return NULL;
    Shape *shape = view->tiles ? build_map(memory, view) : lr_allocate(memory, lr_shape_size(head));
    if (!shape) return NULL;
    *shape = *head;
    memcpy(shape->points, view->points.items, view->points.count * sizeof(Vec));
    memcpy(lr_shape_corners(shape), view->corners.items, view->corners.count * sizeof(bool));
    lr_shape_refit(shape);
    return shape;
}

const BlockClass lr_shape_block = {copy, release, show, build};
