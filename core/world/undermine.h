// Anchors and pins on a tile map let go when the tile under them goes.
#pragma once

#include "geometry/tile_edit.h"
#include "world/world.h"

// Call once the patch `removed` is out of the map.
void lr_undermine(LariatWorld *world, const Shape *map, const Shape *removed);
