// Arithmetic on one quadratic Bézier.
#pragma once

#include "base/vec.h"

static inline double mix(double a, double b, double t) {
    return a + (b - a) * t;
}

// Eases from 0 to 1 as `x` does.
static inline double ease(double x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

static inline LariatCurve bezier_line(Vec from, Vec to) {
    return (LariatCurve){from, lerp(from, to, 0.5), to};
}

// The curve that passes through `middle` halfway.
static inline LariatCurve bezier_through(Vec from, Vec middle, Vec to) {
    return (LariatCurve){from, lerp(lerp(from, to, 0.5), middle, 2), to};
}

static inline Vec bezier_point(const LariatCurve *curve, double t) {
    if (t == 1) return curve->to;
    return lerp(lerp(curve->from, curve->control, t), lerp(curve->control, curve->to, t), t);
}

// Half the second derivative: zero for a straight curve that is walked at an even speed.
static inline Vec bezier_bend(const LariatCurve *curve) {
    return sub(sub(curve->to, curve->control), sub(curve->control, curve->from));
}

// Between the chord and the control polygon. Exact when straight, and within 0.01% up to a turn of 30
// degrees.
static inline double bezier_rough_length(const LariatCurve *curve) {
    double polygon = distance(curve->from, curve->control) + distance(curve->control, curve->to);
    return (2 * distance(curve->from, curve->to) + polygon) / 3;
}

static inline double stroke_rough_length(LariatStroke stroke) {
    double length = 0;
    for (size_t i = 0; i < stroke.count; i++) length += bezier_rough_length(&stroke.items[i]);
    return length;
}

// The parameter, 0 to 1, of the place nearest to `point`.
double lr_bezier_nearest(const LariatCurve *curve, Vec point);

// From a point to the strand's edge, negative inside.
double lr_strand_distance(LariatStrand strand, Vec point);
