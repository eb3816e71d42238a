#include "geometry/tile_space.h"

#include "base/bits.h"

static bool share_a_grid(const Tiles *a, const Tiles *b) {
    return same_point(a->frame.origin, b->frame.origin) && same_point(a->frame.turn, b->frame.turn) &&
           same_point(a->tile_size, b->tile_size);
}

static const Shape *next_map(const Probe *probe, TreeSearch *search) {
    const Shape *shape;
    while ((shape = lr_tree_next(search)) && !(shape->kind == LARIAT_TILES && probe_meets(probe, shape))) {
    }
    return shape;
}

static const Shape *largest_map(const Probe *probe, Region near) {
    const Shape *largest = NULL;
    TreeSearch search;
    lr_tree_search(&search, &probe->solids->tree, near);
    for (const Shape *map; (map = next_map(probe, &search));) {
        if (!region_meets_box(&near, lr_shape_box(map))) continue; // the tree's own box may be looser
        double lead = largest ? fabs(lr_shape_area(map)) - fabs(lr_shape_area(largest)) : 1;
        if (lead > 0 || (lead == 0 && map->birth < largest->birth)) largest = map;
    }
    return largest;
}

// In cells, whose centres are at whole numbers.
static Vec place_of(const TileSpace *space, Vec point) {
    const Tiles *grid = space->maps.items[0];
    point = tiles_seen_from(grid->frame, point);
    return (Vec){point.x / grid->tile_size.x - 0.5 * space->footprint.x,
                 point.y / grid->tile_size.y - 0.5 * space->footprint.y};
}

static Cell nearest_cell(CellRange range, Vec place) {
    return (Cell){(int32_t)clamp(floor(place.x + 0.5), range.low.x, range.high.x),
                  (int32_t)clamp(floor(place.y + 0.5), range.low.y, range.high.y)};
}

static void keep_within(TileSpace *space, Box box) {
    Box places = box_of(place_of(space, box.low), place_of(space, box.high));
    places = box_with(places, place_of(space, (Vec){box.low.x, box.high.y}));
    places = box_with(places, place_of(space, (Vec){box.high.x, box.low.y}));
    space->range =
        (CellRange){nearest_cell(space->range, places.low), nearest_cell(space->range, places.high)};
}

bool lr_tile_space_open(TileSpace *space, const Probe *probe, Region near) {
    *space = (TileSpace){0};
    const Shape *largest = largest_map(probe, near);
    if (!largest) return false;
    const Tiles *grid = shape_tiles(largest);
    Vec width = {ceil(2 * near.reach / grid->tile_size.x), ceil(2 * near.reach / grid->tile_size.y)};
    if (max_norm(width) > BLOCK_SIDE) return false;
    space->footprint = (Cell){max_int((int32_t)width.x, 1), max_int((int32_t)width.y, 1)};
    space->range.low = (Cell){-space->footprint.x, -space->footprint.y};

    TreeSearch search;
    lr_tree_search(&search, &probe->solids->tree, near);
    for (const Shape *map; (map = next_map(probe, &search));) {
        const Tiles *tiles = shape_tiles(map);
        if (!share_a_grid(tiles, grid) || !region_meets_box(&near, lr_shape_box(map))) continue;
        if (!array_push(probe->memory, &space->maps, tiles)) return false;
        Cell high = space->range.high;
        space->range.high = (Cell){max_int(high.x, tiles->size.x), max_int(high.y, tiles->size.y)};
    }
    double clearance = max_of(near.reach - probe->tolerance, ROPE_SKIN * probe->tolerance);
    for (uint32_t i = 0; i < probe->solids->boundaries.count; i++) {
        const Shape *boundary = solids_boundary(probe->solids, i);
        if (probe_meets(probe, boundary)) keep_within(space, box_grown(lr_shape_box(boundary), -clearance));
    }
    return true;
}

Vec lr_tile_space_center(const TileSpace *space, Cell cell) {
    const Tiles *grid = space->maps.items[0];
    return tiles_point(grid, grid->frame,
                       (Cell){2 * cell.x + space->footprint.x, 2 * cell.y + space->footprint.y});
}

static inline uint64_t solid_bits(const Tiles *tiles, int32_t word, int32_t row) {
    const TileBlock *block = row < 0 ? NULL : tiles_block(tiles, (Cell){word, row / BLOCK_SIDE});
    return block ? block->rows[row % BLOCK_SIDE] : 0;
}

// A bit for each shut cell, of those in a row that start at a multiple of BLOCK_SIDE.
static inline uint32_t shut_bits(const TileSpace *space, int32_t first, int32_t row) {
    int32_t word = first / BLOCK_SIDE;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < space->maps.count; i++) {
        for (int32_t y = row; y < row + space->footprint.y; y++) {
            bits |= solid_bits(space->maps.items[i], word, y);
            if (space->footprint.x > 1) bits |= solid_bits(space->maps.items[i], word + 1, y) << BLOCK_SIDE;
        }
    }
    for (int32_t x = 1; x < space->footprint.x; x++) bits |= bits >> 1;
    return (uint32_t)bits;
}

// The rim reaches no further than a block to the left of column 0.
static int32_t place_in_word(int32_t column) {
    return (column + BLOCK_SIDE) % BLOCK_SIDE;
}

int32_t lr_tile_space_find(const TileSpace *space, Cell cell, int32_t last, bool is_shut) {
    for (int32_t x = cell.x; x <= last;) {
        int32_t skipped = place_in_word(x);
        uint32_t bits = shut_bits(space, x - skipped, cell.y);
        bits = (is_shut ? bits : ~bits) >> skipped;
        if (bits) return min_int(x + lowest_bit(bits), last + 1);
        x += BLOCK_SIDE - skipped;
    }
    return last + 1;
}

int32_t lr_tile_space_run_start(const TileSpace *space, Cell cell) {
    for (int32_t x = cell.x; x >= space->range.low.x;) {
        int32_t first = x - place_in_word(x);
        uint32_t bits = shut_bits(space, first, cell.y) & UINT32_MAX >> (first + BLOCK_SIDE - 1 - x);
        if (bits) return max_int(first + highest_bit(bits) + 1, space->range.low.x);
        x = first - 1;
    }
    return space->range.low.x;
}

static bool is_open(const TileSpace *space, Cell cell) {
    return lr_tile_space_find(space, cell, cell.x, false) == cell.x;
}

bool lr_tile_space_locate(const TileSpace *space, Vec point, Cell *cell, bool *is_exact) {
    Vec place = place_of(space, point);
    *cell = nearest_cell(space->range, place);
    bool is_found = is_open(space, *cell);
    *is_exact &= is_found && tile_space_is_exact(space);
    if (is_found) return true;
    CellRange near = {nearest_cell(space->range, sub(place, (Vec){1, 1})),
                      nearest_cell(space->range, add(place, (Vec){1, 1}))};
    double least = INFINITY;
    FOR_EACH_CELL(near, other) {
        double away = distance(place, (Vec){other.x, other.y});
        if (away >= least || !is_open(space, other)) continue;
        least = away;
        *cell = other;
    }
    return least < INFINITY;
}
