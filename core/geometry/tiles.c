// What a tile map answers: its faces near a place, and whether a point is in it.
#include "geometry/tiles.h"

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

// A point of the world, as if the map were not turned and had its top left at the origin.
static Vec seen_from(TileFrame frame, Vec point) {
    Vec back = mul((Vec){frame.turn.x, -frame.turn.y}, 1 / dot(frame.turn, frame.turn));
    return rotate(sub(point, frame.origin), back);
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
    center = seen_from(tiles->frame, center);
    return tiles_under(tiles, box_grown((Box){center, center}, radius));
}

// Whether a span misses all of the tiles from `low` to `high`. Its ends are in half tiles.
static bool misses(int32_t from, int32_t to, int32_t low, int32_t high) {
    return (from < 2 * low && to < 2 * low) || (from > 2 * high + 2 && to > 2 * high + 2);
}

void lr_tiles_gather(Memory *memory, const Tiles *tiles, TileFrame frame, Edge model, const Region *region,
                     Edges *edges) {
    // A slope reaches half a tile out of its block, and the rest of the margin is for rounding.
    Region local = {seen_from(frame, region->from), seen_from(frame, region->to),
                    region->reach + 0.625 * max_norm(tiles->tile_size)};
    local.reach /= norm(frame.turn);
    CellRange near = tiles_under(tiles, box_grown(box_of(local.from, local.to), local.reach));
    if (range_is_empty(near)) return;
    CellRange blocks = blocks_of(near);
    FOR_EACH_CELL(blocks, place) {
        const TileBlock *block = tiles_block(tiles, place);
        Cell first = {place.x * BLOCK_SIDE, place.y * BLOCK_SIDE};
        if (!block || !block->faces || !region_meets_box(&local, box_of_tiles(tiles, first, BLOCK_SIDE)))
            continue;
        const TileFace *face = block->faces + block->bands.first[band_of(near.low.y - first.y)],
                       *end = block->faces + block->bands.end[band_of(near.high.y - first.y)];
        for (; face < end; face++) {
            Cell from = {2 * first.x + face->from_x, 2 * first.y + face->from_y},
                 to = {2 * first.x + face->to_x, 2 * first.y + face->to_y};
            if (misses(from.y, to.y, near.low.y, near.high.y) ||
                misses(from.x, to.x, near.low.x, near.high.x))
                continue;
            TileSide side = {{first.x + face->column, first.y + face->row}, face->heading};
            Edge edge = model;
            edge.from = tiles_point(tiles, frame, from);
            edge.to = tiles_point(tiles, frame, to);
            edge.id.vertex = side_number(side);
            edge.has_corner = face->has_corner;
            if (!region_meets_box(region, box_of(edge.from, edge.to)) ||
                lr_edge_gap(&edge, region->from, region->to) > region->reach)
                continue;
            if (!array_push(memory, edges, edge)) return;
        }
    }
}

// A smooth outline differs from the tiles only in the diamond about each crossing of the grid, where the four
// tiles that meet there decide.
bool lr_tiles_enclose(const Tiles *tiles, Vec point) {
    point = seen_from(tiles->frame, point);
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
    point = seen_from(tiles->frame, point);
    double least = INFINITY;
    FOR_EACH_CELL(near, tile) {
        if (!tile_is_solid(tiles, tile)) continue;
        Box box = box_of_tiles(tiles, tile, 1);
        Vec nearest = {clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)};
        least = min_of(least, distance(point, nearest));
    }
    return least <= reach ? least : INFINITY;
}
