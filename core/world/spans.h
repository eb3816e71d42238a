// A gripped rope as a whole: what its spans add up to, and how the caller's wishes are dealt out to them.
// `rope` is always the first span.
#pragma once

#include "world/grip.h"

static inline bool rope_is_gripped(const Rope *rope) {
    return rope->grips[LARIAT_HAND].slot != 0;
}

// The span that has this end of the whole rope.
static inline Rope *rope_end_span(const LariatWorld *world, Rope *rope, LariatEnd end) {
    while (rope->grips[end].slot) rope = span_next(world, rope, end);
    return rope;
}

// Two spans share the bead at their grip, so a list of all the beads takes a span's from this one on.
static inline uint32_t span_first_bead(const Rope *span) {
    return span->grips[LARIAT_ANCHOR].slot ? 1 : 0;
}

// The material between the anchor and the span.
double lr_span_start(const LariatWorld *world, const Rope *span);

// Sums over the spans.
double lr_spans_max_length(const LariatWorld *world, Rope *rope);
double lr_spans_taut_length(const LariatWorld *world, Rope *rope);
double lr_spans_deployed(const LariatWorld *world, Rope *rope);

// Whether any span is.
bool lr_spans_are_pinched(const LariatWorld *world, Rope *rope);

// The span with the greatest tension.
const Rope *lr_spans_tightest(const LariatWorld *world, Rope *rope);

// Works out each span's settings from the rope's. Call when those change, or the spans' lengths.
void lr_spans_share_settings(const LariatWorld *world, Rope *rope);

// Each span of a bungee gives as if it had this much more material.
double lr_span_extra_give(const LariatWorld *world, Rope *span);

// The same for every gripped rope, before an update.
void lr_grips_prepare(const LariatWorld *world);

// Each span keeps its taut length, and the rest fills them from the anchor on.
void lr_spans_set_deployed(LariatWorld *world, Rope *rope, double deployed);

// Within an edit: adds or takes material at the hand's end. Grips that it passes stay at that end.
void lr_spans_set_max_length(LariatWorld *world, Rope *rope, double max_length);

// The spare material that could come to a span through grips that have less friction than this.
double lr_span_reserve(const LariatWorld *world, const Rope *span, double friction);

// Within an edit: draws on that, as far as the span is too long.
void lr_span_borrow(LariatWorld *world, Rope *span, double friction);

// Values of `friction` for those two.
#define FREE_GRIPS 1e-300
#define SLIDING_GRIPS INFINITY
