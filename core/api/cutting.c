// The calls that cut a rope or a chain with a swipe or at a distance, and the one that only aims.
#include "api/checks.h"
#include "simulate/slack/splice.h"
#include "stroke/bezier.h"
#include "world/chain.h"
#include "world/rope.h"

// Where a swipe first meets a stroke, if it does.
static bool find_crossing(LariatStroke stroke, Vec from, Vec to, Vec *crossing) {
    const double slop = 1e-9; // so that rounding leaves no gap between two curves, or two swipes
    Vec swipe = sub(to, from);
    double first = 1 + slop;
    for (const LariatCurve *curve = stroke.items; curve < stroke.items + stroke.count; curve++) {
        double a = cross(swipe, bezier_bend(curve)), b = cross(swipe, sub(curve->control, curve->from));
        double c = cross(swipe, sub(curve->from, from)), discriminant = b * b - a * c;
        if (discriminant < 0) continue;
        double q = -(b + sign_of(b) * sqrt(discriminant));
        double roots[2] = {q != 0 ? c / q : c == 0 ? 0 : -1, a != 0 ? q / a : -1};
        for (int i = 0; i < 2; i++) {
            if (roots[i] < -slop || roots[i] > 1 + slop) continue;
            Vec point = bezier_point(curve, clamp(roots[i], 0, 1));
            double share = dot(sub(point, from), swipe) / dot(swipe, swipe);
            if (!(share >= -slop && share < first)) continue;
            first = share;
            *crossing = point;
        }
    }
    return first < 1 + slop;
}

static LariatStatus aim(LariatObject object, Vec from, Vec to, bool *crosses, Vec *crossing) {
    REQUIRE_PLACE(object.world, from);
    REQUIRE_PLACE(object.world, to);
    LariatStroke stroke;
    LariatStatus status = lariat_stroke_of(object, &stroke);
    *crosses = status == LARIAT_OK && !same_point(from, to) && find_crossing(stroke, from, to, crossing);
    return status;
}

// `point` and `share` are as for lr_strand_nearest_about.
static LariatStatus cut_chain(LariatChain handle, ChainObject *object, bool hits, Vec point, double share,
                              size_t *link) {
    size_t nearest =
        hits ? lr_strand_nearest_about(&object->chain.strand, point, share).link : LARIAT_NO_LINK;
    if (hits) lr_chain_snap(handle.object.world, object, (uint32_t)nearest);
    if (link) *link = nearest;
    return conclude(handle.object.world);
}

static LariatStatus cut_rope(LariatRope handle, Rope *rope, bool hits, Vec point, double share,
                             LariatChain pieces[2]) {
    LariatChain made[2] = {0};
    LariatStatus status =
        hits ? lr_rope_part(handle.solver.object.world, rope, point, share, made) : LARIAT_OK;
    for (int i = 0; i < 2 && status == LARIAT_OK; i++) pieces[i] = made[i];
    return status;
}

LariatStatus lariat_chain_cut(LariatChain handle, LariatVec from, LariatVec to, size_t *link) {
    RESOLVE(ChainObject, object, handle.object, LARIAT_CHAIN);
    bool crosses = false;
    Vec crossing = from;
    LariatStatus status = aim(handle.object, from, to, &crosses, &crossing);
    if (status != LARIAT_OK) return status;
    return cut_chain(handle, object, crosses, crossing, -1, link);
}

LariatStatus lariat_rope_cut(LariatRope handle, LariatVec from, LariatVec to, LariatChain pieces[2]) {
    RESOLVE(Rope, rope, handle.solver.object, LARIAT_ROPE);
    LariatWorld *world = handle.solver.object.world;
    REQUIRE(world, pieces, "a place for the two chains is needed");
    bool crosses = false;
    Vec crossing = from;
    LariatStatus status = aim(handle.solver.object, from, to, &crosses, &crossing);
    return status == LARIAT_OK ? cut_rope(handle, rope, crosses, crossing, -1, pieces) : status;
}

LariatStatus lariat_intersect(LariatObject object, LariatVec from, LariatVec to, bool *crosses,
                              LariatPlace *place) {
    REQUIRE(object.world, crosses, "a place for the result is needed");
    Vec crossing = from;
    LariatStatus status = aim(object, from, to, crosses, &crossing);
    return status == LARIAT_OK && *crosses && place ? lariat_nearest(object, crossing, place) : status;
}

// The point that far along the drawn line, and its share of the whole, which is negative if it is off the
// line.
static LariatStatus measure(LariatObject object, double along, Vec *point, double *share) {
    double length = 0;
    LariatPlace place = {0};
    LariatStatus status = lariat_point_at(object, along, &place);
    if (status == LARIAT_OK) status = lariat_drawn_length(object, &length);
    *point = place.point;
    *share = along >= 0 && along <= length && length > 0 ? along / length : -1;
    return status;
}

LariatStatus lariat_chain_cut_at(LariatChain handle, double along, size_t *link) {
    RESOLVE(ChainObject, object, handle.object, LARIAT_CHAIN);
    Vec point;
    double share;
    LariatStatus status = measure(handle.object, along, &point, &share);
    if (status != LARIAT_OK) return status;
    return cut_chain(handle, object, share >= 0, point, share, link);
}

LariatStatus lariat_rope_cut_at(LariatRope handle, double along, LariatChain pieces[2]) {
    RESOLVE(Rope, rope, handle.solver.object, LARIAT_ROPE);
    REQUIRE(handle.solver.object.world, pieces, "a place for the two chains is needed");
    Vec point;
    double share;
    LariatStatus status = measure(handle.solver.object, along, &point, &share);
    return status == LARIAT_OK ? cut_rope(handle, rope, share >= 0, point, share, pieces) : status;
}
