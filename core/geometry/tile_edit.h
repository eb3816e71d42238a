// Changing tiles. What an edit adds and what it removes are each a patch: a small shape on the map's own
// grid, with the map's obstacle and its numbers for corners. So the rest of the world meets an edit as it
// would meet a small obstacle that comes or goes, whatever the size of the map.
#pragma once

#include "geometry/shape.h"

// Says what each tile of a range should be.
typedef struct {
    CellRange range;
    bool (*paint)(const void *context, Cell tile, bool was_solid);
    const void *context;
} TileBrush;

// The patch of the tiles that the brush turns solid, or of those that it clears. It has no faces yet. Null if
// there are none, or memory runs out.
Shape *lr_patch_create(Memory *memory, const Shape *map, const TileBrush *brush, bool is_solid);

// Round all of the outline that a patch can change.
static inline Box patch_box(const Shape *patch) {
    return box_grown(lr_shape_box(patch), norm(shape_tiles(patch)->tile_size));
}

// Makes a patch of added tiles a solid that, with the map as it was, covers all of `map` as it is now.
void lr_patch_trace(Memory *memory, Shape *patch, const Shape *map);

typedef struct {
    Cell place;
    TileBlock *block;
} SpareBlock;

// Blocks that are out of a map: the old ones after an edit, and the new ones once that is undone.
typedef Array(SpareBlock) SpareBlocks;

// Sets the patch's tiles in the map. `spare` must be empty, and can undo this even if it fails. The patch may
// be null.
void lr_patch_apply(Memory *memory, Shape *map, const Shape *patch, bool is_solid, SpareBlocks *spare);

// Undoes that, or does it again.
void lr_blocks_swap(Shape *map, SpareBlocks *spare);
void lr_blocks_free(Memory *memory, SpareBlocks *spare);
