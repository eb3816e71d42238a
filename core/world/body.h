// A round mass as an object of the world. Find one with world_find(handle, LARIAT_BODY).
#pragma once

#include "world/world.h"

enum { MAX_CONTACTS = 6 }; // that a body reports

#define SLEEP_AFTER 0.5 // seconds of standing still

// The part of a body that a failed call puts back.
typedef struct {
    Vec position, velocity;
    Vec shift; // how far it has been pushed or towed since the last update; see dynamics/island/island.h
    uint64_t placed_at; // State.move_count when it was created or reset
    uint32_t resets;    // lets what hangs from it tell a teleport from a move
    bool is_buried;     // in a solid, with no free place to go to
} BodyState;

// What a body touched in the last update.
typedef struct {
    Ref other;
    Vec normal;   // toward the body
    Vec velocity; // of an obstacle, at the body
    Vec force;    // along the normal and across it, without any impact
} ContactRecord;

// One end of a rope. Those on the same body form a list, which ends with slot 0.
typedef struct {
    uint32_t slot;
    LariatEnd end;
} Tie;

typedef struct {
    Object base;
    BodyState now, before;
    Vec force;
    double mass, damping, friction, restitution, gravity_scale;
    double radius;
    double clearance; // from solids: its radius, or that of its thickest rope
    double tolerance; // only grows, as a solver's does
    Nearby nearby;
    uint64_t seen_sweeps; // LariatWorld.body_sweeps when it last used that
    Tie first_tie;
    Shape *shape; // if it is solid; see solid_body.h
    double rest_time;
    bool reports_hits;

    ContactRecord contacts[MAX_CONTACTS];
    int contact_count;

    // During an edit or an update.
    uint32_t island_index; // from 1, or 0
    bool is_crushed, is_updated;
    bool has_swept; // its shape, over this box, since the lines last adapted to it
    Box swept_box;
    double reach; // how far it may go in the update
} Body;

extern const ObjectClass lr_body_class;

static inline bool body_is_movable(const Body *body) {
    return body->mass < INFINITY && !body->now.is_buried;
}

// A body that is asleep is left out of updates.
static inline bool body_is_asleep(const Body *body) {
    return body->rest_time >= SLEEP_AFTER;
}

// The rest of its island wakes with it. An update's own changes wake nothing.
static inline void body_wake(LariatWorld *world, Body *body) {
    world_stir(world, body->base.slot);
    if (!body->is_updated) body->rest_time = 0;
}

// For when something that they may rest on changes without an edit of their own.
void lr_wake_bodies_in(LariatWorld *world, Box box);

// What an obstacle or a solid body has among the solids, or null.
static inline Shape *slot_shape(const Slot *slot) {
    if (slot->type == LARIAT_BODY && slot->object) return ((Body *)slot->object)->shape;
    return slot->type == LARIAT_OBSTACLE ? slot->object : NULL;
}

static inline Shape *world_shape(const LariatWorld *world, uint32_t slot) {
    return slot_shape(&world->state.slots.items[slot]);
}

static inline Box body_box(const Body *body) {
    return box_grown((Box){body->now.position, body->now.position},
                     body->clearance + END_SKIN * body->tolerance);
}

static inline Vec clamped(Vec a) {
    const double most = LARIAT_MAX_COORDINATE;
    return (Vec){clamp(a.x, -most, most), clamp(a.y, -most, most)};
}

static inline void body_speed_up(Body *body, Vec change) {
    body->now.velocity = clamped(add(body->now.velocity, change));
}

// Sees what stops it, through the body's own cache, with a tolerance that suits where the body is.
Probe lr_body_probe(LariatWorld *world, Body *body);

// The same for casts and slides alone, which then also stop on the tops of one-way shapes. Its cache is the
// workspace's PLAIN_CACHE.
Probe lr_body_landing_probe(LariatWorld *world, Body *body);

// Within an edit: moves the body in a straight line that is clear of solids, with the ends of its ropes.
void lr_body_carry(LariatWorld *world, Body *body, Vec to);

// Appends the pieces of a sliding move of the body, which need not start where it is.
void lr_body_slide(LariatWorld *world, Body *body, Vec from, Vec to, Points *pieces);

// Teleports the body to the free point nearest to `to` and stops it. The second is for use within an edit,
// and also lays its ropes anew. False if there is no room.
bool lr_body_place(LariatWorld *world, Body *body, Vec to);
bool lr_body_reset(LariatWorld *world, Body *body, Vec to);

LariatStatus lr_body_destroy(LariatWorld *world, Body *body);
