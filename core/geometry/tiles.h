// A tile map: one bit for each tile, in square blocks that also list the faces round their solid tiles. A
// block never changes once it is in use. An edit swaps in new ones, so copies of a map share the rest.
#pragma once

#include "geometry/edge.h"
#include "geometry/region.h"

enum {
    BLOCK_SIDE = 32, // tiles; a row of a block is one word
    BAND_ROWS = 2,   // a search skips the faces of a block's other bands
    BLOCK_BANDS = BLOCK_SIDE / BAND_ROWS,
};

// A place on the grid, in tiles or in half tiles from the map's top left.
typedef struct {
    int32_t x, y;
} Cell;

// From `low` to `high`, both included. Empty if `low` is beyond `high`.
typedef struct {
    Cell low, high;
} CellRange;

// A side of a solid tile that has an empty one beyond it. Outlines run clockwise on screen round the solid,
// so the headings 0 to 3 are those of a tile's top, right, bottom and left.
typedef struct {
    Cell tile;
    uint32_t heading;
} TileSide;

// A straight run of the outline, as far as it stays with one block's tiles.
typedef struct {
    int8_t from_x, from_y, to_x, to_y; // in half tiles from the block's top left
    uint8_t column, row, heading;      // its first side
    bool has_corner;
} TileFace;

// The faces before a band's `first` lie wholly above it, and those from its `end` on wholly below.
typedef struct {
    uint16_t first[BLOCK_BANDS], end[BLOCK_BANDS];
} TileBands;

typedef struct {
    uint32_t rows[BLOCK_SIDE]; // the first column is the lowest bit
    uint32_t holders, face_count;
    TileFace *faces;
    TileBands bands;
    uint64_t hash; // 0 until a checksum asks for it
} TileBlock;

// Where a map lies: its top left, and the unit vector along its rows.
typedef struct {
    Vec origin, turn;
} TileFrame;

typedef struct {
    TileFrame frame;
    Vec tile_size;
    Cell size;
    bool is_smooth;
    CellRange window;    // the blocks that are listed: all of a map's, and few of a patch's
    TileBlock *blocks[]; // row by row; null for one with no solid tile
} Tiles;

#define FOR_EACH_CELL(range, cell)                                                                           \
    for (Cell cell = (range).low; (cell).x <= (range).high.x && (cell).y <= (range).high.y;                  \
         (cell) = (cell).x < (range).high.x ? (Cell){(cell).x + 1, (cell).y}                                 \
                                            : (Cell){(range).low.x, (cell).y + 1})

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline bool range_holds(CellRange range, Cell cell) {
    return cell.x >= range.low.x && cell.x <= range.high.x && cell.y >= range.low.y && cell.y <= range.high.y;
}

// The band that holds a row, counted from the block's top, or the nearest.
static inline int32_t band_of(int32_t row) {
    return row < 0 ? 0 : row < BLOCK_SIDE ? row / BAND_ROWS : BLOCK_BANDS - 1;
}

static inline bool range_is_empty(CellRange range) {
    return !range_holds(range, range.low);
}

static inline size_t range_area(CellRange range) {
    return (size_t)(range.high.x - range.low.x + 1) * (size_t)(range.high.y - range.low.y + 1);
}

static inline CellRange tiles_range(const Tiles *tiles) {
    return (CellRange){{0, 0}, {tiles->size.x - 1, tiles->size.y - 1}};
}

static inline Cell block_of(Cell tile) {
    return (Cell){tile.x / BLOCK_SIDE, tile.y / BLOCK_SIDE};
}

static inline CellRange blocks_of(CellRange range) {
    return (CellRange){block_of(range.low), block_of(range.high)};
}

// Of a block within the window.
static inline size_t block_index(const Tiles *tiles, Cell block) {
    CellRange window = tiles->window;
    return (size_t)(block.y - window.low.y) * (size_t)(window.high.x - window.low.x + 1) +
           (size_t)(block.x - window.low.x);
}

static inline const TileBlock *tiles_block(const Tiles *tiles, Cell block) {
    return range_holds(tiles->window, block) ? tiles->blocks[block_index(tiles, block)] : NULL;
}

// All is empty outside the map.
static inline bool tile_is_solid(const Tiles *tiles, Cell tile) {
    const TileBlock *block = tile.x < 0 || tile.y < 0 ? NULL : tiles_block(tiles, block_of(tile));
    return block && block->rows[tile.y % BLOCK_SIDE] >> tile.x % BLOCK_SIDE & 1;
}

static inline Vec tiles_point(const Tiles *tiles, TileFrame frame, Cell halves) {
    Vec offset = {halves.x * (tiles->tile_size.x / 2), halves.y * (tiles->tile_size.y / 2)};
    return add(frame.origin, rotate(offset, frame.turn));
}

// A point of the world, as if the map were not turned and had its top left at the origin.
static inline Vec tiles_seen_from(TileFrame frame, Vec point) {
    Vec back = mul((Vec){frame.turn.x, -frame.turn.y}, 1 / dot(frame.turn, frame.turn));
    return rotate(sub(point, frame.origin), back);
}

// A corner is numbered by the side that leaves it, so an edit elsewhere never renames it.
static inline uint32_t side_number(TileSide side) {
    return ((uint32_t)side.tile.y * LARIAT_MAX_TILES_ACROSS + (uint32_t)side.tile.x) * 4 + side.heading;
}

static inline TileSide numbered_side(uint32_t number) {
    uint32_t tile = number / 4;
    return (TileSide){{(int32_t)(tile % LARIAT_MAX_TILES_ACROSS), (int32_t)(tile / LARIAT_MAX_TILES_ACROSS)},
                      number % 4};
}

// In tiles.c. -----------------------------------------------------------------------------------------------

// After a bitwise copy, and before the copy is freed.
void lr_tiles_share(Tiles *tiles);
void lr_tiles_release(Memory *memory, Tiles *tiles);
void lr_block_release(Memory *memory, TileBlock *block);

// At least the tiles that reach into the disc.
CellRange lr_tiles_near(const Tiles *tiles, Vec center, double radius);

// As lr_shape_gather and lr_shape_encloses. A ghost has a frame of its own, and `model` has what all the
// edges have in common.
void lr_tiles_gather(Memory *memory, const Tiles *tiles, TileFrame frame, Edge model, const Region *region,
                     Edges *edges);
bool lr_tiles_enclose(const Tiles *tiles, Vec point);

// To the nearest solid tile, or INFINITY if there is none within reach.
double lr_tiles_distance(const Tiles *tiles, Vec point, double reach);

// In tile_outline.c. ----------------------------------------------------------------------------------------

// The vertex that the outline leaves by this side, in half tiles.
Cell lr_side_vertex(const Tiles *tiles, TileSide side);

static inline Vec tiles_corner(const Tiles *tiles, TileFrame frame, uint32_t number) {
    return tiles_point(tiles, frame, lr_side_vertex(tiles, numbered_side(number)));
}

// Lists the faces of a block that has none yet, and is null or not shared.
void lr_tiles_trace(Memory *memory, Tiles *tiles, Cell place);

typedef Array(LariatPoints) Rings;

// Every ring of the outline, each straight run as one edge. The rings point into `points`.
void lr_tiles_outlines(Memory *memory, const Tiles *tiles, Points *points, Rings *rings);
