// The room that tile maps leave for a disc, as a grid of cells. A cell is open if the disc fits at its
// centre, and the disc can go straight from there to the centre of an open cell beside it. Other solids play
// no part.
#pragma once

#include "geometry/solids.h"

typedef struct {
    Array(const Tiles *) maps; // all on one grid
    Cell footprint;            // the tiles that the disc needs, from a cell's own rightward and down
    CellRange range;           // of the cells that count: the maps and a rim, as far as boundaries allow
} TileSpace;

// Takes the largest map near a segment, and those there that share its grid. False if there is none, or the
// disc is wider than a block of tiles. It is to be closed in any case.
bool lr_tile_space_open(TileSpace *space, const Probe *probe, Region near);

static inline void tile_space_close(Memory *memory, TileSpace *space) {
    array_free(memory, &space->maps);
}

// Whether the disc can go nowhere but through open cells.
static inline bool tile_space_is_exact(const TileSpace *space) {
    return space->footprint.x == 1 && space->footprint.y == 1;
}

// The open cell that a free point is in, or else one beside that. False if there is none. `is_exact` is
// cleared unless every way from the point keeps to the open cells that are joined to this one.
bool lr_tile_space_locate(const TileSpace *space, Vec point, Cell *cell, bool *is_exact);

Vec lr_tile_space_center(const TileSpace *space, Cell cell);

// The first column from a cell to `last` that is shut or, if not `is_shut`, open. `last` + 1 if there is
// none.
int32_t lr_tile_space_find(const TileSpace *space, Cell cell, int32_t last, bool is_shut);

// The first column of the run of open cells that holds this one.
int32_t lr_tile_space_run_start(const TileSpace *space, Cell cell);
