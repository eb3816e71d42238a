// Changes of the solids. Each is a whole edit.
#pragma once

#include "geometry/tile_edit.h"
#include "world/world.h"

// All that is solid of a shape, and its pivot, by which the ropes that it carries are found.
Box lr_solid_box(const Shape *shape);

// Swaps the shape in an obstacle's slot. Either may be null; the one that is left over is freed.
LariatStatus lr_obstacle_replace(LariatWorld *world, uint32_t obstacle, Shape *gone, Shape *fresh);
LariatStatus lr_obstacle_destroy(LariatWorld *world, Shape *shape);

// Changes the tiles of a map.
LariatStatus lr_obstacle_paint(LariatWorld *world, Shape *map, const TileBrush *brush);

// Also wakes what may be resting on it.
void lr_obstacle_set_friction(LariatWorld *world, Shape *shape, double scale);

// Sweeps an obstacle to a pose, pushing what is in its way.
LariatStatus lr_obstacle_move(LariatWorld *world, Shape *shape, Pose end);
