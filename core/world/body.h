// A round mass as an object of the world. Find one with world_find(handle, LARIAT_BODY).
#pragma once

#include "world/world.h"

enum { MAX_CONTACTS = 6 };

// The part of a body that a failed call puts back.
typedef struct {
    Vec position, velocity;
    Vec lead;           // how far it has been pushed or towed since the last update; see rig_step.c
    Vec far_travel;     // and how far the other ends of its ropes have gone; see rig_travel.c
    uint64_t placed_at; // the solids' revision when it was created or reset
    uint32_t resets;    // lets what hangs from it tell a teleport from a move
    bool is_buried;     // in a solid, with no free place to go to
} BodyState;

// What a body touched in the last update.
typedef struct {
    Ref other;
    Vec normal; // toward the body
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
    Tie first_tie;

    ContactRecord contacts[MAX_CONTACTS];
    int contact_count;

    uint32_t particle; // its index in the rig that is being worked on, or 0
    bool is_crushed;   // during a change of the solids
} Body;

extern const ObjectClass lr_body_class;

static inline bool body_is_movable(const Body *body) {
    return body->mass < INFINITY && !body->now.is_buried;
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

// Teleports the body to the free point nearest to `to` and stops it. The second is for use within an edit,
// and also lays its ropes anew. False if there is no room.
bool lr_body_place(LariatWorld *world, Body *body, Vec to);
bool lr_body_reset(LariatWorld *world, Body *body, Vec to);

LariatStatus lr_body_destroy(LariatWorld *world, Body *body);
