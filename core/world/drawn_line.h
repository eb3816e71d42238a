// A line as it is drawn, and the chords by which it is tested against an area.
#pragma once

#include "geometry/overlap.h"
#include "stroke/bezier.h"
#include "world/rope.h"

// Appends the curves of the solver, rope or chain in this slot, and returns its radius. With `is_edited` they
// are those that it will have once the edit has finished.
double lr_line_append_curves(LariatWorld *world, uint32_t slot, bool is_edited, Curves *curves);

// Replaces what `curves` held with those of one span of a rope.
void lr_span_curves(Memory *memory, const Rope *span, bool is_edited, Curves *curves);

bool lr_line_touches(LariatWorld *world, uint32_t slot, Area area);

static inline Box curve_box(const LariatCurve *curve) {
    return box_with(box_of(curve->from, curve->to), curve->control);
}

// How many chords follow a curve to within 0.02 px: n of them stray |bend| / 4n² from it.
static inline int curve_chord_count(const LariatCurve *curve) {
    const double stray = 0.02, most = 64;
    return (int)min_of(1 + sqrt(norm(bezier_bend(curve)) / (4 * stray)), most);
}

static inline Region curve_chord(const LariatCurve *curve, int index, int count, double radius) {
    return (Region){bezier_point(curve, (double)index / count), bezier_point(curve, (index + 1.0) / count),
                    radius};
}
