// What meets what. Every slot has a filter: its layer, and the layers and the objects that it ignores. A
// probe names the slot that it looks for, its viewer, and is shown only the shapes that stop that object.
#pragma once

#include "base/pairs.h"
#include "geometry/solids.h"

// All zeros is in the layer "default" and ignores nothing.
typedef struct {
    uint64_t ignored_layers; // a bit for each
    uint32_t exceptions;     // how many of the world's name this slot, on either side
    uint8_t layer;
    bool is_body;
    bool is_tie; // a point on another engine's rigid body: it meets nothing, and callers are not shown it
} Filter;

// What the filters of a world share.
typedef struct {
    Pairs exceptions;  // each an object, and one that it ignores
    Pairs passing;     // each a line, and a solid body that holds it; see dynamics/passing.h
    Array(char) names; // of the layers from 1 on, each with its terminating zero
} Filters;

// False if either ignores the other, or the other's layer.
bool lr_slots_meet(const LariatWorld *world, uint32_t a, uint32_t b);

// Whether the shape stops the object in this slot: the rule of the world's Sight. Sensors and one-way shapes
// stop nothing here.
bool lr_slot_sees(const void *world, uint32_t viewer, const Shape *shape);

// The same, but a body is also shown the one-way shapes that it meets.
bool lr_slot_sees_tops(const void *world, uint32_t viewer, const Shape *shape);

bool lr_filter_ignores(const LariatWorld *world, uint32_t slot, uint32_t other);

// Only changes the record; see dynamics/refilter.h. False when memory runs out, which undoing never does.
bool lr_filter_set_ignored(LariatWorld *world, uint32_t slot, uint32_t other, bool is_ignored);

// Gives `heir` the filter of `slot`, and has it ignored by whatever ignores that one.
bool lr_filter_inherit(LariatWorld *world, uint32_t heir, uint32_t slot);

// The number of a layer, or -1 if the world has none of that name.
int lr_layer_find(const LariatWorld *world, const char *name);
const char *lr_layer_name(const LariatWorld *world, int layer); // null past the last

// The same, but a new name becomes a layer.
LariatStatus lr_layer_intern(LariatWorld *world, const char *name, int *layer);
