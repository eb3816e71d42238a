// A quick way through tile maps, which takes no notice of other solids.
#pragma once

#include "geometry/solids.h"

typedef enum {
    TILE_ROUTE_FOUND,
    TILE_ROUTE_NONE,    // the tiles alone leave no way
    TILE_ROUTE_UNKNOWN, // there are no maps here, or only lr_route can tell
} TileRoute;

// If it finds one, appends the waypoints between the two free points.
TileRoute lr_tile_route(const Probe *probe, Vec from, Vec to, double radius, Points *waypoints);
