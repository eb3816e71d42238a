// Plane arithmetic. With y pointing down, `perp` and positive angles turn clockwise on screen.
#pragma once

#include "base/elementary.h"
#include "lariat.h"

typedef LariatVec Vec;

typedef struct {
    Vec low, high;
} Box;

// clang-format off
// fmin and fmax are library calls, for the sake of NaNs that never get this far.
static inline double min_of(double a, double b) { return a < b ? a : b; }
static inline double max_of(double a, double b) { return a > b ? a : b; }
static inline double clamp(double x, double low, double high) { return min_of(max_of(x, low), high); }
static inline double sign_of(double x) { return x < 0 ? -1.0 : 1.0; }

static inline Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec mul(Vec a, double k) { return (Vec){a.x * k, a.y * k}; }
static inline Vec neg(Vec a) { return (Vec){-a.x, -a.y}; }
static inline Vec perp(Vec a) { return (Vec){-a.y, a.x}; }
static inline Vec add_scaled(Vec a, Vec b, double k) { return (Vec){a.x + b.x * k, a.y + b.y * k}; }
static inline Vec lerp(Vec a, Vec b, double t) { return add_scaled(a, sub(b, a), t); }
static inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
static inline double norm(Vec a) { return sqrt(dot(a, a)); }
static inline double distance(Vec a, Vec b) { return norm(sub(a, b)); }
static inline double max_norm(Vec a) { return max_of(fabs(a.x), fabs(a.y)); }
static inline double taxicab(Vec a) { return fabs(a.x) + fabs(a.y); } // a cheap bound on the norm
static inline bool same_point(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }

static inline Vec from_angle(double angle) { return (Vec){lr_cos(angle), lr_sin(angle)}; }
static inline double angle_of(Vec a) { return lr_atan2(a.y, a.x); }
static inline double angle_between(Vec from, Vec to) { return lr_atan2(cross(from, to), dot(from, to)); }
// clang-format on

// The complex product: turns `a` by the angle of `turn`, and scales it by its length.
static inline Vec rotate(Vec a, Vec turn) {
    return (Vec){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline Vec unit_or(Vec a, Vec fallback) {
    double length = norm(a);
    return length > 0 ? (Vec){a.x / length, a.y / length} : fallback;
}

// How far from `a` to `b`, 0 to 1, the segment comes nearest to `point`.
static inline double nearest_share(Vec a, Vec b, Vec point) {
    Vec span = sub(b, a);
    double along = dot(sub(point, a), span), squared = dot(span, span);
    if (along <= 0) return 0;
    return along >= squared ? 1 : along / squared;
}

static inline double squared_segment_distance(Vec a, Vec b, Vec point) {
    Vec offset = sub(point, lerp(a, b, nearest_share(a, b, point)));
    return dot(offset, offset);
}

static inline Box box_of(Vec a, Vec b) {
    return (Box){{min_of(a.x, b.x), min_of(a.y, b.y)}, {max_of(a.x, b.x), max_of(a.y, b.y)}};
}

static inline Box box_union(Box a, Box b) {
    return (Box){box_of(a.low, b.low).low, box_of(a.high, b.high).high};
}

static inline Box box_with(Box box, Vec point) {
    return box_union(box, (Box){point, point});
}

static inline Box box_grown(Box box, double margin) {
    return (Box){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline bool boxes_overlap(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// Along the axis that parts them most, so at most their distance. Negative if they overlap.
static inline double boxes_gap(Box a, Box b) {
    return max_of(max_of(a.low.x - b.high.x, b.low.x - a.high.x),
                  max_of(a.low.y - b.high.y, b.low.y - a.high.y));
}

static inline bool box_holds(Box outer, Box inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.high.x >= inner.high.x &&
           outer.high.y >= inner.high.y;
}
