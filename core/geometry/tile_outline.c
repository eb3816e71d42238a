// The outline of a tile map goes from side to side of its solid tiles. A plain one has a vertex where each
// side starts. A smooth one has it in the middle of the side, which is marching squares: steps become slopes.
#include "geometry/tiles.h"

enum { MOST_FACES = 2 * BLOCK_SIDE * (BLOCK_SIDE + 1) }; // one for each side in a block's grid

static Cell along(uint32_t heading) {
    static const Cell directions[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return directions[heading % 4];
}

static Cell outward(uint32_t heading) {
    return along(heading + 3);
}

static Cell plus(Cell a, Cell b) {
    return (Cell){a.x + b.x, a.y + b.y};
}

static bool same_cell(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y;
}

// The side that follows (`way` 1) or comes before (3, which is -1). Tiles that touch at a corner keep their
// own rings, as rectangles would, but a smooth outline must join them or it would open a gap.
static TileSide neighbour(const Tiles *tiles, TileSide side, uint32_t way) {
    Cell ahead = plus(side.tile, along(side.heading + way - 1)), beyond = plus(ahead, outward(side.heading));
    bool goes_on = tile_is_solid(tiles, ahead);
    if ((goes_on || tiles->is_smooth) && tile_is_solid(tiles, beyond))
        return (TileSide){beyond, (side.heading + 4 - way) % 4};
    return goes_on ? (TileSide){ahead, side.heading} : (TileSide){side.tile, (side.heading + way) % 4};
}

static TileSide next_side(const Tiles *tiles, TileSide side) {
    return neighbour(tiles, side, 1);
}

static TileSide previous_side(const Tiles *tiles, TileSide side) {
    return neighbour(tiles, side, 3);
}

Cell lr_side_vertex(const Tiles *tiles, TileSide side) {
    Cell middle = plus((Cell){2 * side.tile.x + 1, 2 * side.tile.y + 1}, outward(side.heading));
    return tiles->is_smooth ? middle : plus(middle, along(side.heading + 2));
}

// From one side's vertex to the next's, in half tiles.
static Cell step_between(const Tiles *tiles, TileSide side, TileSide next) {
    return plus(along(side.heading), along(tiles->is_smooth ? next.heading : side.heading));
}

static bool is_side(const Tiles *tiles, TileSide side) {
    return !tile_is_solid(tiles, plus(side.tile, outward(side.heading)));
}

// The tiles of a block's row that may have a side: the solid ones, but for those with solid all round.
static uint32_t exposed_in_row(const Tiles *tiles, Cell place, int row) {
    const TileBlock *block = tiles_block(tiles, place);
    const TileBlock *above = row > 0 ? block : tiles_block(tiles, (Cell){place.x, place.y - 1}),
                    *below = row < BLOCK_SIDE - 1 ? block : tiles_block(tiles, (Cell){place.x, place.y + 1});
    uint32_t solid = block->rows[row], buried = solid << 1 & solid >> 1;
    buried &= above ? above->rows[(row + BLOCK_SIDE - 1) % BLOCK_SIDE] : 0;
    buried &= below ? below->rows[(row + 1) % BLOCK_SIDE] : 0;
    return solid & ~buried;
}

// False if the side only continues a face of the same block.
static bool face_from(const Tiles *tiles, Cell first, TileSide side, TileFace *face) {
    CellRange block = {first, {first.x + BLOCK_SIDE - 1, first.y + BLOCK_SIDE - 1}};
    TileSide before = previous_side(tiles, side), last = next_side(tiles, side);
    Cell arriving = step_between(tiles, before, side), leaving = step_between(tiles, side, last);
    if (same_cell(arriving, leaving) && range_holds(block, before.tile)) return false;
    while (range_holds(block, last.tile)) {
        TileSide next = next_side(tiles, last);
        if (!same_cell(step_between(tiles, last, next), leaving)) break;
        last = next;
    }
    Cell from = lr_side_vertex(tiles, side), to = lr_side_vertex(tiles, last);
    *face = (TileFace){.from_x = (int8_t)(from.x - 2 * first.x),
                       .from_y = (int8_t)(from.y - 2 * first.y),
                       .to_x = (int8_t)(to.x - 2 * first.x),
                       .to_y = (int8_t)(to.y - 2 * first.y),
                       .column = (uint8_t)(side.tile.x - first.x),
                       .row = (uint8_t)(side.tile.y - first.y),
                       .heading = (uint8_t)side.heading,
                       .has_corner = arriving.x * leaving.y > arriving.y * leaving.x};
    return true;
}

// A face on the line between two rows counts in both.
static TileBands bands_of(const TileFace *faces, uint16_t count) {
    TileBands bands = {0};
    for (int band = 0; band < BLOCK_BANDS; band++) bands.first[band] = count;
    for (uint16_t i = 0; i < count; i++) {
        int top = band_of((min_int(faces[i].from_y, faces[i].to_y) - 1) / 2),
            bottom = band_of(max_int(faces[i].from_y, faces[i].to_y) / 2);
        bands.end[top] = i + 1;
        for (; bottom >= 0 && bands.first[bottom] > i; bottom--) bands.first[bottom] = i;
    }
    for (int band = 1; band < BLOCK_BANDS; band++)
        bands.end[band] = (uint16_t)max_int(bands.end[band], bands.end[band - 1]);
    return bands;
}

void lr_tiles_trace(Memory *memory, Tiles *tiles, Cell place) {
    TileBlock *block = tiles->blocks[block_index(tiles, place)];
    if (!block) return;
    Cell first = {place.x * BLOCK_SIDE, place.y * BLOCK_SIDE};
    TileFace faces[MOST_FACES];
    uint32_t count = 0;
    for (int row = 0; row < BLOCK_SIDE; row++) {
        TileSide side = {{first.x, first.y + row}, 0};
        for (uint32_t exposed = exposed_in_row(tiles, place, row); exposed; exposed >>= 1, side.tile.x++) {
            for (side.heading = 0; (exposed & 1) && side.heading < 4; side.heading++)
                count += is_side(tiles, side) && face_from(tiles, first, side, &faces[count]);
        }
    }
    if (count > 0) block->faces = lr_duplicate(memory, faces, count * sizeof *faces);
    if (block->faces) block->face_count = count;
    block->bands = bands_of(faces, (uint16_t)block->face_count);
}

// Every ring has a top side, so one bit for each tile tells which rings have been walked.
static uint32_t *mark_word(const Tiles *tiles, uint32_t *marks, Cell tile) {
    return &marks[block_index(tiles, block_of(tile)) * BLOCK_SIDE + (size_t)(tile.y % BLOCK_SIDE)];
}

static void walk_ring(Memory *memory, const Tiles *tiles, TileSide start, uint32_t *marks, Points *points) {
    TileSide side = start;
    Cell arriving = step_between(tiles, previous_side(tiles, side), side);
    do {
        if (side.heading == 0) *mark_word(tiles, marks, side.tile) |= 1u << side.tile.x % BLOCK_SIDE;
        TileSide next = next_side(tiles, side);
        Cell leaving = step_between(tiles, side, next);
        if (!same_cell(arriving, leaving) &&
            !array_push(memory, points, tiles_point(tiles, tiles->frame, lr_side_vertex(tiles, side))))
            return;
        arriving = leaving;
        side = next;
    } while (side_number(side) != side_number(start));
}

void lr_tiles_outlines(Memory *memory, const Tiles *tiles, Points *points, Rings *rings) {
    points->count = rings->count = 0;
    size_t size = range_area(tiles->window) * BLOCK_SIDE * sizeof(uint32_t);
    uint32_t *marks = lr_allocate(memory, size);
    FOR_EACH_CELL(tiles->window, place) {
        for (int row = 0; tiles_block(tiles, place) && row < BLOCK_SIDE && !memory->failure; row++) {
            TileSide top = {{place.x * BLOCK_SIDE, place.y * BLOCK_SIDE + row}, 0};
            for (uint32_t bits = exposed_in_row(tiles, place, row); bits; bits >>= 1, top.tile.x++) {
                bool is_walked = *mark_word(tiles, marks, top.tile) >> top.tile.x % BLOCK_SIDE & 1;
                if (!(bits & 1) || is_walked || !is_side(tiles, top)) continue;
                uint32_t before = points->count;
                walk_ring(memory, tiles, top, marks, points);
                (void)array_push(memory, rings, (LariatPoints){NULL, points->count - before});
            }
        }
    }
    lr_free(memory, marks, size);
    if (memory->failure) rings->count = 0;
    for (size_t i = 0, first = 0; i < rings->count; first += rings->items[i++].count)
        rings->items[i].items = points->items + first;
}
