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
    Ref spans[2];       // by LariatEnd: the one toward the anchor, and the one toward the hand
    double friction;    // the greatest force with which it resists sliding, or drives at `slide_speed`
    double slide_speed; // px/s, toward the hand
    double distance;    // on a rope, as it was last asked for; on a chain, as it was last noted

    // On a chain; see chain_spans.h. There it has no spans while they wait to be laid.
    uint32_t link;   // that it is on
    uint32_t bead;   // that it holds
    double shift;    // of that bead along the chain, from its own place to the grip's
    uint32_t resets; // of the body, as last seen
} Grip;

extern const ObjectClass lr_grip_class;

// Null at an end of the whole rope.
static inline Grip *span_grip(const LariatWorld *world, const Rope *span, LariatEnd end) {
    return span->grips[end].slot ? world->state.slots.items[span->grips[end].slot].object : NULL;
}

static inline Rope *grip_span(const LariatWorld *world, const Grip *grip, LariatEnd side) {
    return world->state.slots.items[grip->spans[side].slot].object;
}

// The neighbour toward that end, or null.
static inline Rope *span_next(const LariatWorld *world, const Rope *span, LariatEnd toward) {
    return span->grips[toward].slot ? grip_span(world, span_grip(world, span, toward), toward) : NULL;
}

#define FOR_EACH_SPAN(world, rope, span)                                                                     \
    for (Rope * (span) = (rope); (span); (span) = span_next(world, span, LARIAT_HAND))

// The slot of the rope or the chain that callers know.
static inline uint32_t span_line_slot(const LariatWorld *world, const Rope *span) {
    (void)world;
    return span->solver.viewer;
}

static inline bool span_is_hidden(const Rope *span) {
    return span->solver.viewer != span->base.slot;
}

// The slot whose filter the object has.
static inline uint32_t object_viewer(const LariatWorld *world, const Object *object) {
    return object_type(world, object) == LARIAT_ROPE ? ((const Rope *)object)->solver.viewer : object->slot;
}

// A sum of spans that is within rounding of what the caller asked for is reported as exactly that.
static inline double as_asked(double sum, double asked) {
    return fabs(sum - asked) <= 1e-11 * sum && sum < INFINITY ? asked : sum;
}

// A fast grip is the same as a knot.
static inline bool grip_is_fast(const Grip *grip) {
    return grip->friction == INFINITY && grip->slide_speed == 0;
}

// Within an edit: moves a rope's grip toward the hand by this much material, or back if it is negative, as
// far as there is any. No body moves. Enlists both spans, and returns the amount that passed.
double lr_grip_slide(LariatWorld *world, const Grip *grip, double amount);
