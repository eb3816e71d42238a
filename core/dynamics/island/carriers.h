// The world as it is part-way through an update. The real obstacles are already where their moves end, so
// each is seen taken back along its move by the time that is left.
#pragma once

#include "dynamics/island/island.h"

// Indexes the obstacles that have moved, for an update.
void lr_index_movers(Island *island);

// Gives the island an update's length, or 0 outside one, and finds what carries each rope's ends.
void lr_island_set_time(Island *island, double dt);

static inline bool has_movers(const Island *island) {
    return island->dt > 0 && island->movers.root;
}

// The obstacle's move, or null. One from before an object was placed only set the scene for it.
const Move *lr_move_seen(const Island *island, uint32_t obstacle, uint64_t placed_at);

static inline bool carrier_is_still(const Carrier *carrier) {
    return !carrier->body && !carrier->move && carrier->velocity.x == 0 && carrier->velocity.y == 0;
}

// The next two, for a carrier that is no body.
Vec lr_carry_by_driver(const Island *island, const Carrier *carrier, Vec point, double from, double to);
Vec lr_driver_velocity(const Island *island, const Carrier *carrier, Vec point);

// Where a carrier takes a point from one share of the step to another.
static inline Vec carry(const Island *island, const Carrier *carrier, Vec point, double from, double to) {
    if (carrier->body) return add_scaled(point, carrier->body->shift, to - from);
    return carrier_is_still(carrier) ? point : lr_carry_by_driver(island, carrier, point, from, to);
}

// Before the drift, the mean over the step; after it, the velocity at its end.
static inline Vec carrier_velocity(const Island *island, const Carrier *carrier, Vec point) {
    if (carrier->body) return carrier->body->velocity;
    return carrier_is_still(carrier) ? (Vec){0, 0} : lr_driver_velocity(island, carrier, point);
}

// Of an obstacle, at a point that is given at this share of the step.
Vec lr_carrier_velocity_at(const Island *island, const Carrier *carrier, Vec point, double share);
double lr_carrier_spin(const Island *island, const Carrier *carrier); // radians a second

// Where a point that a move carries is at the end of the update.
Vec lr_carry_to_end(const Island *island, const Move *move, Vec point);

// What carries the corners of the solid in this slot, as the rope sees them.
Carrier lr_corner_carrier(const Island *island, const IslandRope *rope, uint32_t slot);

static inline Carrier node_carrier(const Island *island, const IslandRope *rope, uint32_t index) {
    if (index == 0 || index + 1 == rope->path.nodes.count) return rope->carriers[index > 0];
    const Node *node = &rope->path.nodes.items[index];
    return rope->can_wraps_move && !node->is_stranded ? lr_corner_carrier(island, rope, node->corner.obstacle)
                                                      : (Carrier){0};
}

// Null unless a body that can move carries the node.
static inline const IslandBody *node_body(const Island *island, const IslandRope *rope, uint32_t index) {
    const IslandBody *body = node_carrier(island, rope, index).body;
    return is_dynamic(body) ? body : NULL;
}

static inline Vec node_velocity(const Island *island, const IslandRope *rope, uint32_t index) {
    Carrier carrier = node_carrier(island, rope, index);
    return carrier_velocity(island, &carrier, rope->path.nodes.items[index].center);
}

// These fill island->surfaces with what can reach into a region between two shares of the step, where it is
// at the first.
void lr_find_body_surfaces(Island *island, const IslandBody *model, Region region);
void lr_find_rope_surfaces(Island *island, const IslandRope *rope, Region region, double from, double to);
