// A body's hold on a line, part-way along.
//
// Grips cut a rope into spans. Each span is a Rope of its own, whose ends are tied to the gripping bodies in
// the ordinary way, so that sweeping, slack and forces need know nothing of grips:
//
//     anchor ---- span ---- grip ---- span ---- grip ---- span ---- hand
//
// A span's `solver.max_length` is the material that it has, and the last span has the rest of the rope, which
// may be without limit. The first span is the rope that callers know; the others are hidden from them.
#pragma once

#include "world/rope.h"

typedef struct {
    Object base;
    Ref line, body;
    Ref spans[2];       // of a rope, by LariatEnd: the one toward the anchor, and the one toward the hand
    double friction;    // the greatest force with which it resists sliding, or drives at `slide_speed`
    double slide_speed; // px/s, toward the hand
} Grip;

extern const ObjectClass lr_grip_class;

// Null at an end of the whole rope.
static inline Grip *span_grip(const LariatWorld *world, const Rope *span, LariatEnd end) {
    return span->grips[end].slot ? world->state.slots.items[span->grips[end].slot].object : NULL;
}

// For a grip on a rope.
static inline Rope *grip_span(const LariatWorld *world, const Grip *grip, LariatEnd side) {
    return world->state.slots.items[grip->spans[side].slot].object;
}

// The neighbour toward that end, or null.
static inline Rope *span_next(const LariatWorld *world, const Rope *span, LariatEnd toward) {
    return span->grips[toward].slot ? grip_span(world, span_grip(world, span, toward), toward) : NULL;
}

#define FOR_EACH_SPAN(world, rope, span)                                                                     \
    for (Rope * (span) = (rope); (span); (span) = span_next(world, span, LARIAT_HAND))

static inline bool span_is_hidden(const Rope *span) {
    return span->grips[LARIAT_ANCHOR].slot != 0;
}

// The slot of the rope that callers know.
static inline uint32_t span_line_slot(const LariatWorld *world, const Rope *span) {
    return span_is_hidden(span) ? span_grip(world, span, LARIAT_ANCHOR)->line.slot : span->base.slot;
}

// A fast grip is the same as a knot.
static inline bool grip_is_fast(const Grip *grip) {
    return grip->friction == INFINITY && grip->slide_speed == 0;
}

// Within an edit: moves a rope's grip toward the hand by this much material, or back if it is negative, as
// far as there is any. No body moves. Enlists both spans, and returns the amount that passed.
double lr_grip_slide(LariatWorld *world, const Grip *grip, double amount);
