// Distances along a stroke, measured on short chords.
#include "stroke/curves.h"

enum { CHORDS = 8 };

static Vec point_on(const LariatCurve *curve, double t) {
    return lerp(lerp(curve->from, curve->control, t), lerp(curve->control, curve->to, t), t);
}

static LariatPlace place_on(const LariatCurve *curve, double t, double along) {
    Vec tangent = lerp(sub(curve->control, curve->from), sub(curve->to, curve->control), t);
    Vec direction = unit_or(tangent, unit_or(sub(curve->to, curve->from), (Vec){0, 0}));
    return (LariatPlace){t == 1 ? curve->to : point_on(curve, t), direction, along};
}

LariatPlace lr_curves_place(const Curves *curves, double along) {
    double passed = 0;
    along = max_of(along, 0);
    for (const LariatCurve *curve = curves->items; curve <= &array_last(curves); curve++) {
        for (int i = 0; i < CHORDS; i++) {
            double length =
                distance(point_on(curve, (double)i / CHORDS), point_on(curve, (i + 1.0) / CHORDS));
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
        for (int i = 0; i < CHORDS; i++) {
            Vec from = point_on(curve, (double)i / CHORDS), to = point_on(curve, (i + 1.0) / CHORDS);
            double share = nearest_share(from, to, point), length = distance(from, to);
            double away = distance(lerp(from, to, share), point);
            if (away < least) {
                least = away;
                best = place_on(curve, (i + share) / CHORDS, passed + share * length);
            }
            passed += length;
        }
    }
    return best;
}
