// Where two rectangles lie flush, the sides that they share can never be touched. In a wall of tiles that is
// most sides.
#pragma once

#include "geometry/edge.h"

typedef Array(uint32_t) SeamTable; // scratch

// Removes those sides, and keeps the order of the other edges.
void lr_drop_seams(Memory *memory, Edges *edges, SeamTable *table);
