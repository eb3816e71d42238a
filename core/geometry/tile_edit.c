#include "geometry/tile_edit.h"

#include <string.h>

static CellRange range_with(CellRange range, Cell cell) {
    return (CellRange){{min_int(range.low.x, cell.x), min_int(range.low.y, cell.y)},
                       {max_int(range.high.x, cell.x), max_int(range.high.y, cell.y)}};
}

// With the tiles that touch it, which are all those whose faces it can change.
static CellRange with_neighbours(const Tiles *tiles, CellRange range) {
    return (CellRange){
        {max_int(range.low.x - 1, 0), max_int(range.low.y - 1, 0)},
        {min_int(range.high.x + 1, tiles->size.x - 1), min_int(range.high.y + 1, tiles->size.y - 1)}};
}

// Only for a patch, whose blocks are its own.
static bool mark(Memory *memory, Tiles *patch, Cell tile) {
    TileBlock **block = &patch->blocks[block_index(patch, block_of(tile))];
    if (!*block) *block = lr_duplicate(memory, &(TileBlock){.holders = 1}, sizeof **block);
    if (*block) (*block)->rows[tile.y % BLOCK_SIDE] |= 1u << tile.x % BLOCK_SIDE;
    return *block != NULL;
}

Shape *lr_patch_create(Memory *memory, const Shape *map, const TileBrush *brush, bool is_solid) {
    const Tiles *tiles = shape_tiles(map);
    Shape *patch = NULL;
    CellRange changed = {tiles->size, {-1, -1}};
    FOR_EACH_CELL(brush->range, tile) {
        if (tile_is_solid(tiles, tile) == is_solid ||
            brush->paint(brush->context, tile, !is_solid) != is_solid)
            continue;
        if (!patch) patch = lr_shape_like(memory, map, blocks_of(with_neighbours(tiles, brush->range)));
        if (!patch || !mark(memory, shape_tiles(patch), tile)) break;
        changed = range_with(changed, tile);
    }
    if (memory->failure) {
        lr_shape_free(memory, patch);
        return NULL;
    }
    if (patch) lr_shape_span_tiles(patch, tiles->is_smooth ? with_neighbours(tiles, changed) : changed);
    return patch;
}

// A slope runs between two tiles, so a smooth patch also needs the solid neighbours of its own.
static void add_neighbours(Memory *memory, Tiles *patch, const Tiles *map) {
    Array(Cell) found = {0};
    FOR_EACH_CELL(patch->window, place) {
        CellRange block = {{place.x * BLOCK_SIDE, place.y * BLOCK_SIDE},
                           {(place.x + 1) * BLOCK_SIDE - 1, (place.y + 1) * BLOCK_SIDE - 1}};
        if (!tiles_block(patch, place)) continue;
        FOR_EACH_CELL(block, tile) {
            if (!tile_is_solid(patch, tile)) continue;
            CellRange around = with_neighbours(map, (CellRange){tile, tile});
            FOR_EACH_CELL(around, other) {
                if (tile_is_solid(map, other) && !tile_is_solid(patch, other))
                    (void)array_push(memory, &found, other);
            }
        }
    }
    for (uint32_t i = 0; i < found.count; i++) mark(memory, patch, found.items[i]);
    array_free(memory, &found);
}

void lr_patch_trace(Memory *memory, Shape *patch, const Shape *map) {
    Tiles *tiles = shape_tiles(patch);
    if (tiles->is_smooth) add_neighbours(memory, tiles, shape_tiles(map));
    FOR_EACH_CELL(tiles->window, place) lr_tiles_trace(memory, tiles, place);
}

// Whether the patch has a tile in the block, or one that touches it.
static bool reaches(const Tiles *patch, Cell place) {
    if (tiles_block(patch, place)) return true;
    Cell before = {place.x * BLOCK_SIDE - 1, place.y * BLOCK_SIDE - 1},
         after = {(place.x + 1) * BLOCK_SIDE, (place.y + 1) * BLOCK_SIDE};
    for (int32_t i = 0; i < BLOCK_SIDE + 2; i++) {
        if (tile_is_solid(patch, (Cell){before.x + i, before.y}) ||
            tile_is_solid(patch, (Cell){before.x + i, after.y}) ||
            tile_is_solid(patch, (Cell){before.x, before.y + i}) ||
            tile_is_solid(patch, (Cell){after.x, before.y + i}))
            return true;
    }
    return false;
}

// Null if it is left with no solid tile. Either block may be null.
static TileBlock *painted(Memory *memory, const TileBlock *old, const TileBlock *changes, bool is_solid) {
    TileBlock block = {.holders = 1};
    if (old) memcpy(block.rows, old->rows, sizeof block.rows);
    uint32_t any = 0;
    for (int row = 0; row < BLOCK_SIDE; row++) {
        uint32_t bits = changes ? changes->rows[row] : 0;
        any |= block.rows[row] = is_solid ? block.rows[row] | bits : block.rows[row] & ~bits;
    }
    return any ? lr_duplicate(memory, &block, sizeof block) : NULL;
}

void lr_patch_apply(Memory *memory, Shape *map, const Shape *patch, bool is_solid, SpareBlocks *spare) {
    if (!patch) return;
    Tiles *tiles = shape_tiles(map);
    const Tiles *changes = shape_tiles(patch);
    FOR_EACH_CELL(changes->window, place) {
        if (!reaches(changes, place) || !array_reserve(memory, spare, spare->count + 1u)) continue;
        TileBlock *block = painted(memory, tiles_block(tiles, place), tiles_block(changes, place), is_solid);
        spare->items[spare->count++] = (SpareBlock){place, block};
    }
    lr_blocks_swap(map, spare);
    for (uint32_t i = 0; i < spare->count; i++) lr_tiles_trace(memory, tiles, spare->items[i].place);
}

void lr_blocks_swap(Shape *map, SpareBlocks *spare) {
    Tiles *tiles = shape_tiles(map);
    for (uint32_t i = 0; i < spare->count; i++) {
        TileBlock **listed = &tiles->blocks[block_index(tiles, spare->items[i].place)], *block = *listed;
        *listed = spare->items[i].block;
        spare->items[i].block = block;
    }
}

void lr_blocks_free(Memory *memory, SpareBlocks *spare) {
    for (uint32_t i = 0; i < spare->count; i++) lr_block_release(memory, spare->items[i].block);
    array_free(memory, spare);
}
