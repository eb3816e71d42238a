// How a chain carries a load.
//
// Pins and broken links divide a chain into stretches. One that a body grips gets hidden spans like those of
// a gripped rope (see grip.h), laid along its beads and as long as its links. So does one between two pins,
// in a world with solid bodies. The spans carry the bodies, exactly and at any ratio of masses, and the beads
// follow. Beyond the last grip of a stretch that hangs free, the span has both ends on that body: it only
// keeps the tail's material.
#pragma once

#include "world/chain.h"
#include "world/spans.h"

#define NO_BEAD UINT32_MAX

// Loaded links are this much longer than their spans. The chain's own solver meets lengths only to
// CHAIN_TOLERANCE, and would fight a span that was all but taut.
#define SPARE_LENGTH 1e-4

static inline Grip *chain_grip(const LariatWorld *world, const ChainObject *object, uint32_t index) {
    return world->state.slots.items[object->grips.items[index].slot].object;
}

static inline Rope *stretch_span(const LariatWorld *world, const Stretch *stretch) {
    return world->state.slots.items[stretch->span.slot].object;
}

static inline uint32_t stretch_bead(const Stretch *stretch, LariatEnd end) {
    return end == LARIAT_HAND ? stretch->last : stretch->first;
}

static inline bool chain_may_be_loaded(const LariatWorld *world, const ChainObject *object) {
    return object->grips.count > 0 || (world->state.solid_bodies > 0 && object->chain.pins.count > 1);
}

static inline bool chain_is_loaded(const LariatWorld *world, const ChainObject *object) {
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        const Rope *span = stretch_span(world, &object->stretches.items[i]);
        if (rope_is_gripped(span) || span->tension > 0) return true;
    }
    return false;
}

// The beads at the two ends of one of its spans.
void lr_span_beads(const LariatWorld *world, const Stretch *stretch, const Rope *span, uint32_t beads[2]);

// Null unless the bead is pinned.
static inline const Pin *chain_pin_of(const Chain *chain, uint32_t bead) {
    uint32_t pin = chain->extras.items[bead].pin;
    return pin ? &chain->pins.items[pin - 1] : NULL;
}

// Whether the span stands for a part that hangs free.
static inline bool span_is_tail(const Chain *chain, const Stretch *stretch, const Rope *span) {
    return (!span->grips[LARIAT_ANCHOR].slot && !chain_pin_of(chain, stretch->first)) ||
           (!span->grips[LARIAT_HAND].slot && !chain_pin_of(chain, stretch->last));
}

// For each bead, the material before it. The list is world->numbers; null when memory runs out.
const double *lr_chain_marks(LariatWorld *world, const Chain *chain);

// The link, broken or not, that has the place this far along.
uint32_t lr_chain_link_at(const Chain *chain, const double *marks, double distance);

// The stretch round a link that is not broken, without spans.
Stretch lr_chain_stretch_at(const Chain *chain, const double *marks, uint32_t link);

double lr_chain_grip_distance(const LariatWorld *world, const ChainObject *object, const Grip *grip);

// Notes how far the grips have slid.
void lr_chain_note_grips(const LariatWorld *world, ChainObject *object);

// Removes the spans. The next update lays them anew.
void lr_chain_drop_spans(LariatWorld *world, ChainObject *object);

// Lays the spans anew. A body that its bead cannot get to is reached by any way, unless it is the newcomer's.
// That may be null. A stretch that cannot be laid is left for the next update.
void lr_chain_lay_spans(LariatWorld *world, ChainObject *object, const Grip *newcomer);

// Gives the spans the chain's stiffness and friction.
void lr_chain_share_settings(const LariatWorld *world, const ChainObject *object, const Stretch *stretch);

// In chain_legs.c. Pins a span's beads along it, if it is loaded and taut.
void lr_chain_pin_along(LariatWorld *world, Chain *chain, const Stretch *stretch, const Rope *span,
                        const double *marks);

// Once they have moved. A span that comes taut lays them in one update, which is no speed that they should
// keep: none goes on faster than the span's ends and loads.
void lr_chain_calm_along(const LariatWorld *world, Chain *chain, const Stretch *stretch, const Rope *span);

// In chain_grips.c.

// The list must have room.
void lr_chain_insert_grip(LariatWorld *world, ChainObject *object, Grip *grip);
void lr_chain_remove_grip(LariatWorld *world, ChainObject *object, Grip *grip);

// While the beads move, each grip has one of them pinned to its body, and the links have the lengths that put
// it there. Call the second function as soon as they have moved, also after a failure.
void lr_chain_hold_beads(LariatWorld *world, ChainObject *object);
void lr_chain_release_beads(LariatWorld *world, ChainObject *object);

// After a grip is made or moved: takes the gripped beads to their bodies at once, and draws the others along
// without giving them speed.
void lr_chain_bring_beads(LariatWorld *world, ChainObject *object, const Grip *grip);

// With its spans and its grips.
void lr_chain_destroy(LariatWorld *world, ChainObject *object);
