// How the calls that make an object give it its filter, which must be in force before the object is placed.
#pragma once

#include "world/world.h"

// An object that is being made.
typedef struct {
    uint32_t slot;  // that it will get, and so the viewer of its probes
    uint32_t names; // the size of the layers' names before it
} Draft;

// Makes room for the object and gives its slot the filter, which may be null.
LariatStatus lr_draft_begin(LariatWorld *world, LariatType type, const LariatFilter *filter, Draft *draft);

// Takes that back unless the object was made. Returns `status`.
LariatStatus lr_draft_end(LariatWorld *world, Draft draft, LariatStatus status);

LariatStatus lr_check_filter(LariatWorld *world, const LariatFilter *filter);

// In obstacle.c. Makes a finished shape an obstacle, or frees it. `options` may be null.
LariatStatus lr_obstacle_add(LariatWorld *world, Shape *shape, const LariatObstacleOptions *options,
                             LariatObstacle *obstacle);
