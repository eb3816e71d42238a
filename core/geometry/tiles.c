// What a tile map answers: its faces near a place, and whether a point is in it.
#include "geometry/tiles.h"

#include <stdlib.h>

#define ROUNDING 1e-14 // of a coordinate, in taking it to the map's frame

void lr_tiles_share(Tiles *tiles) {
    for (size_t i = range_area(tiles->window); i-- > 0;) {
        if (tiles->blocks[i]) tiles->blocks[i]->holders++;
    }
}

void lr_block_release(Memory *memory, TileBlock *block) {
    if (!block || --block->holders > 0) return;
    lr_free(memory, block->faces, block->face_count * sizeof(TileFace));
    lr_free(memory, block, sizeof *block);
}

void lr_tiles_release(Memory *memory, Tiles *tiles) {
    for (size_t i = range_area(tiles->window); i-- > 0;) lr_block_release(memory, tiles->blocks[i]);
}

// The tiles of the map under a box that is seen from its frame.
static CellRange tiles_under(const Tiles *tiles, Box box) {
    Vec size = tiles->tile_size;
    return (CellRange){{(int32_t)clamp(floor(box.low.x / size.x), 0, tiles->size.x),
                        (int32_t)clamp(floor(box.low.y / size.y), 0, tiles->size.y)},
                       {(int32_t)clamp(floor(box.high.x / size.x), -1, tiles->size.x - 1),
                        (int32_t)clamp(floor(box.high.y / size.y), -1, tiles->size.y - 1)}};
}

static Box box_of_tiles(const Tiles *tiles, Cell first, int32_t side) {
    Vec size = tiles->tile_size;
    return (Box){{first.x * size.x, first.y * size.y},
                 {(first.x + side) * size.x, (first.y + side) * size.y}};
}

CellRange lr_tiles_near(const Tiles *tiles, Vec center, double radius) {
    center = tiles_seen_from(tiles->frame, center);
    return tiles_under(tiles, box_grown((Box){center, center}, radius));
}

// A search of a map, in the map's own frame.
typedef struct {
    const Tiles *tiles;
    TileFrame frame;
    Region region;
    CellRange bounds; // of the region, in half tiles
} FaceSearch;

// Whether a span lies wholly before `low` or beyond `high`.
static bool misses(int32_t from, int32_t to, int32_t low, int32_t high) {
    return max_int(from, to) < low || min_int(from, to) > high;
}

static void gather_block(Memory *memory, const FaceSearch *search, Cell place, Edge edge, Edges *edges) {
    const Tiles *tiles = search->tiles;
    const TileBlock *block = tiles_block(tiles, place);
    if (!block || !block->faces) return;
    Cell first = {place.x * BLOCK_SIDE, place.y * BLOCK_SIDE};
    if (!region_meets_box(&search->region,
                          box_grown(box_of_tiles(tiles, first, BLOCK_SIDE), max_norm(tiles->tile_size))))
        return;
    Cell low = {search->bounds.low.x - 2 * first.x, search->bounds.low.y - 2 * first.y},
         high = {search->bounds.high.x - 2 * first.x, search->bounds.high.y - 2 * first.y};
    // How far a face's ends lie to one side of the region's line, times the length of that.
    Vec half = mul(tiles->tile_size, 0.5), span = sub(search->region.to, search->region.from);
    Vec slope = {-span.y * half.x, span.x * half.y};
    double base = cross(span, sub(box_of_tiles(tiles, first, 1).low, search->region.from)),
           width = search->region.reach * taxicab(span);
    const TileFace *face = block->faces + block->bands.first[band_of(low.y / 2)],
                   *end = block->faces + block->bands.end[band_of(high.y / 2)];
    for (; face < end; face++) {
        if (misses(face->from_x, face->to_x, low.x, high.x) ||
            misses(face->from_y, face->to_y, low.y, high.y))
            continue;
        double from_aside = base + dot(slope, (Vec){face->from_x, face->from_y}),
               to_aside = base + dot(slope, (Vec){face->to_x, face->to_y});
        if (min_of(from_aside, to_aside) > width || max_of(from_aside, to_aside) < -width) continue;
        Cell from = {2 * first.x + face->from_x, 2 * first.y + face->from_y},
             to = {2 * first.x + face->to_x, 2 * first.y + face->to_y};
        edge.from = tiles_point(tiles, search->frame, from);
        edge.to = tiles_point(tiles, search->frame, to);
        edge.id.vertex =
            side_number((TileSide){{first.x + face->column, first.y + face->row}, face->heading});
        edge.has_corner = face->has_corner;
        if (!tiles->is_smooth) edge.tile_sides = (uint8_t)((abs(to.x - from.x) + abs(to.y - from.y)) / 2);
        if (!array_push(memory, edges, edge)) return;
    }
}

// Those of a range that the region can meet in one row. A long diagonal meets few of the blocks in its box.
static CellRange blocks_in_row(const FaceSearch *search, CellRange blocks, int32_t row) {
    CellRange strip = {{blocks.low.x, row}, {blocks.high.x, row}};
    const Region *region = &search->region;
    if (blocks.high.x - blocks.low.x < 2 || region->from.y == region->to.y) return strip;
    Vec size = search->tiles->tile_size;
    double margin = region->reach + 2 * max_norm(size), side = BLOCK_SIDE * size.x, x[2];
    for (int i = 0; i < 2; i++) {
        double y = (row + i) * BLOCK_SIDE * size.y + (i ? margin : -margin);
        x[i] = lerp(region->from, region->to,
                    clamp((y - region->from.y) / (region->to.y - region->from.y), 0, 1))
                   .x;
    }
    strip.low.x = (int32_t)clamp(floor((min_of(x[0], x[1]) - margin) / side), blocks.low.x, blocks.high.x);
    strip.high.x = (int32_t)clamp(floor((max_of(x[0], x[1]) + margin) / side), blocks.low.x, blocks.high.x);
    return strip;
}

// The last line of the grid of half tiles that is not past a coordinate, or one just off the map.
static int32_t half_tile_at(double coordinate, double tile_size, int32_t count) {
    return (int32_t)clamp(2 * coordinate / tile_size + 2, 0, 2 * count + 4) - 2;
}

void lr_tiles_gather(Memory *memory, const Tiles *tiles, TileFrame frame, Edge model, const Region *region,
                     Edges *edges) {
    double rounding = ROUNDING * (max_norm(frame.origin) + max_norm(region->from) + max_norm(region->to));
    Region local = {tiles_seen_from(frame, region->from), tiles_seen_from(frame, region->to),
                    (region->reach + rounding) / norm(frame.turn)};
    Box box = box_grown(box_of(local.from, local.to), local.reach);
    Vec size = tiles->tile_size;
    Cell low = {half_tile_at(box.low.x, size.x, tiles->size.x),
                half_tile_at(box.low.y, size.y, tiles->size.y)},
         high = {half_tile_at(box.high.x, size.x, tiles->size.x),
                 half_tile_at(box.high.y, size.y, tiles->size.y)};
    // A slope reaches half a tile out of its block.
    CellRange near = {
        {max_int(low.x / 2 - 1, 0), max_int(low.y / 2 - 1, 0)},
        {min_int(high.x / 2 + 1, tiles->size.x - 1), min_int(high.y / 2 + 1, tiles->size.y - 1)}};
    if (range_is_empty(near)) return;
    FaceSearch search = {tiles, frame, local, {low, high}};
    CellRange blocks = blocks_of(near);
    for (int32_t row = blocks.low.y; row <= blocks.high.y; row++) {
        CellRange strip = blocks_in_row(&search, blocks, row);
        FOR_EACH_CELL(strip, place) gather_block(memory, &search, place, model, edges);
    }
}

// A smooth outline differs from the tiles only in the diamond about each crossing of the grid, where the four
// tiles that meet there decide.
bool lr_tiles_enclose(const Tiles *tiles, Vec point) {
    point = tiles_seen_from(tiles->frame, point);
    Vec place = {point.x / tiles->tile_size.x, point.y / tiles->tile_size.y};
    if (!box_holds((Box){{0, 0}, {tiles->size.x, tiles->size.y}}, (Box){place, place})) return false;
    Cell tile = {(int32_t)place.x, (int32_t)place.y};
    bool is_solid = tile_is_solid(tiles, tile);
    Vec from_center = {place.x - tile.x - 0.5, place.y - tile.y - 0.5};
    if (!tiles->is_smooth || taxicab(from_center) < 0.5) return is_solid;

    Cell opposite = {tile.x + (int32_t)sign_of(from_center.x), tile.y + (int32_t)sign_of(from_center.y)};
    bool beside = tile_is_solid(tiles, (Cell){opposite.x, tile.y}),
         above = tile_is_solid(tiles, (Cell){tile.x, opposite.y});
    return is_solid ? beside || above || tile_is_solid(tiles, opposite) : beside && above;
}

double lr_tiles_distance(const Tiles *tiles, Vec point, double reach) {
    CellRange near = lr_tiles_near(tiles, point, reach);
    point = tiles_seen_from(tiles->frame, point);
    double least = INFINITY;
    FOR_EACH_CELL(near, tile) {
        if (!tile_is_solid(tiles, tile)) continue;
        Box box = box_of_tiles(tiles, tile, 1);
        Vec nearest = {clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)};
        least = min_of(least, distance(point, nearest));
    }
    return least <= reach ? least : INFINITY;
}
