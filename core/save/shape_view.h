// A shape is one block of memory. To be saved it is seen as lists, and to be loaded it is put together from
// them.
#pragma once

#include "save/record.h"

typedef struct {
    TileBlock *block;
} BlockLink;

typedef struct {
    Shape *head;
    Points points; // in the world, then about the pivot
    Array(bool) corners;
    Tiles *tiles; // of a tile map, as are the blocks
    Array(BlockLink) blocks;
} ShapeView;

extern const BlockClass lr_shape_block;
