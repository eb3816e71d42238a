// The distance fields that shaders/field.glsl draws, in doubles.
#include "stroke/bezier.h"

// Half the slope of the squared distance along a curve: a cubic whose first coefficient is never negative.
typedef struct {
    double a, b, c, d;
} Cubic;

// Left of its inflection the cubic is concave and right of it convex, so from either end of the curve
// Newton's method closes in on that side's rising root without overshooting. Unlike the closed form, this
// never divides by the bend, which a straight curve lacks.
static double descend(Cubic g, double t, double direction) {
    for (int i = 0; i < 100; i++) {
        double value = ((g.a * t + g.b) * t + g.c) * t + g.d;
        double slope = (3 * g.a * t + 2 * g.b) * t + g.c;
        if (slope <= 0) break;
        double next = clamp(t - value / slope, 0, 1);
        if (!((next - t) * direction > 0)) break;
        t = next;
    }
    return t;
}

double lr_bezier_nearest(const LariatCurve *curve, Vec point) {
    Vec bend = bezier_bend(curve);
    Vec heading = sub(curve->control, curve->from);
    Vec offset = sub(curve->from, point);
    Cubic g = {dot(bend, bend), 3 * dot(bend, heading), 2 * dot(heading, heading) + dot(bend, offset),
               dot(heading, offset)};
    const double candidates[] = {descend(g, 0, 1), descend(g, 1, -1), 0, 1};
    double best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        Vec gap = sub(bezier_point(curve, candidates[i]), point);
        if (dot(gap, gap) >= least) continue;
        least = dot(gap, gap);
        best = candidates[i];
    }
    return best;
}

typedef struct {
    Vec gradient;
    double value;
} Field;

// Inigo Quilez's polynomial smooth minimum. The blend is scaled by how far the two gradients differ, so it
// rounds off a crease but raises no bump where one curve simply goes on from another.
static Field smooth_min(Field a, Field b, double blend) {
    Field near = a.value < b.value ? a : b;
    Field far = a.value < b.value ? b : a;
    blend *= distance(a.gradient, b.gradient) / 2;
    double overlap = blend - (far.value - near.value);
    if (!(overlap > 0)) return near;
    double share = overlap / (2 * blend);
    return (Field){lerp(near.gradient, far.gradient, share), near.value - overlap * share / 2};
}

double lr_strand_distance(LariatStrand strand, LariatVec point) {
    Field field = {.value = INFINITY};
    for (size_t i = 0; i < strand.stroke.count; i++) {
        const LariatCurve *curve = &strand.stroke.items[i];
        double t = lr_bezier_nearest(curve, point);
        double radius = strand.radius;
        if (strand.widths) radius *= mix(strand.widths[2 * i], strand.widths[2 * i + 1], t);
        Vec gap = sub(point, bezier_point(curve, t));
        field = smooth_min(field, (Field){unit_or(gap, gap), norm(gap) - radius}, strand.blend * radius);
    }
    return field.value;
}
