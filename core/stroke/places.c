// Distances along a stroke, measured on short chords.
#include "stroke/bezier.h"
#include "stroke/curves.h"

enum { CHORDS = 8 }; // to a curve; within 0.02% of the length of a 30-degree arc

static double chord_length(const LariatCurve *curve, int chord) {
    return distance(bezier_point(curve, (double)chord / CHORDS), bezier_point(curve, (chord + 1.0) / CHORDS));
}

static LariatPlace place_on(const LariatCurve *curve, double t, double along) {
    Vec tangent = lerp(sub(curve->control, curve->from), sub(curve->to, curve->control), t);
    Vec direction = unit_or(tangent, unit_or(sub(curve->to, curve->from), (Vec){0, 0}));
    return (LariatPlace){bezier_point(curve, t), direction, along};
}

LariatPlace lr_curves_place(const Curves *curves, double along) {
    double passed = 0;
    along = max_of(along, 0);
    for (const LariatCurve *curve = curves->items; curve <= &array_last(curves); curve++) {
        for (int i = 0; i < CHORDS; i++) {
            double length = chord_length(curve, i);
            if (along < passed + length)
                return place_on(curve, (i + (along - passed) / length) / CHORDS, along);
            passed += length;
        }
    }
    return place_on(&array_last(curves), 1, passed);
}

LariatPlace lr_curves_nearest(const Curves *curves, Vec point) {
    LariatPlace best = {0};
    double passed = 0, least = INFINITY;
    for (const LariatCurve *curve = curves->items; curve <= &array_last(curves); curve++) {
        double t = lr_bezier_nearest(curve, point), along = passed;
        for (int i = 0; i < CHORDS; i++) {
            double length = chord_length(curve, i);
            along += length * clamp(t * CHORDS - i, 0, 1);
            passed += length;
        }
        double away = distance(bezier_point(curve, t), point);
        if (away >= least) continue;
        least = away;
        best = place_on(curve, t, along);
    }
    return best;
}
