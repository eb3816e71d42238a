// Taking hold of a rope, which splits a span in two, and letting go, which joins two into one. Both work on
// copies, and swap those in once nothing can fail.
#pragma once

#include "world/spans.h"

// Where a rope is taken hold of: at this share of a span's drawn length.
typedef struct {
    Rope *span;
    double share;
} Hold;

// In hold.c. The place that has this much material before it, and the place that is nearest to a body. The
// second looks at just the span `only`, unless that is null.
Hold lr_hold_at(const LariatWorld *world, Rope *rope, double distance);
Hold lr_hold_nearest(const LariatWorld *world, Rope *rope, const Body *body, const Rope *only);

// The slack, unless it is locked or runs through a solid.
static inline const Strand *span_strand(const Rope *span) {
    return slack_is_locked(&span->slack) || span->slack.strand.unborn ? NULL : &span->slack.strand;
}

// A new grip that may yet be taken back.
typedef struct {
    Grip *grip; // null if the rope cannot reach, and then nothing has changed
    Rope old;   // the span as it was
    uint32_t events;
} Grab;

// Takes the rope from the hold to the body. The grip's spans may be too long, if another body or grip could
// make up for that, so a caller that gets a grip must end with lr_grab_keep or lr_grab_undo.
LariatStatus lr_rope_grab(LariatWorld *world, Hold hold, Body *body, const LariatGripDef *def, Grab *grab);
void lr_grab_keep(LariatWorld *world, Grab *grab);
void lr_grab_undo(LariatWorld *world, Grab *grab);

// Destroys a grip on a rope. The slack keeps its shape.
LariatStatus lr_rope_let_go(LariatWorld *world, Grip *grip);
