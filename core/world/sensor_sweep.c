// Whether a body or a line has touched a sensor on its way.
//
// A body's way is a polyline. A line's is an area, bounded by the line as it was, the line as it is and the
// ways of its ends. A sensor that reaches into that area either touches one of those four, or lies wholly
// inside, and then the loop that they form winds round it. A sensor that moves is held still instead, and the
// object taken the opposite way.
#include "geometry/motion.h"
#include "geometry/overlap.h"
#include "world/body.h"
#include "world/drawn_line.h"

#define LEAST_GAP 1e-6 // px between two curves at which they are different pieces of a broken chain

typedef struct {
    LariatWorld *world;
    const Shape *sensor;
    double radius;
    double along; // the length of a body's way so far
    Meeting meeting;
} Test;

static void note_touch(Test *test, double along, Vec point) {
    Meeting *meeting = &test->meeting;
    if (!meeting->has_touched) {
        meeting->first_along = along;
        meeting->first = point;
    }
    meeting->has_touched = true;
    meeting->last_along = along;
    meeting->last = point;
}

static bool touches(Test *test, Vec from, Vec to, double shares[2]) {
    Region way = {from, to, test->radius + world_slop(test->world, box_of(from, to))};
    return lr_way_touches_shape(world_memory(test->world), &test->world->sensing.edges, way, test->sensor,
                                shares);
}

static void test_step(Test *test, Vec from, Vec to) {
    double shares[2], length = distance(from, to);
    if (touches(test, from, to, shares)) {
        for (int i = 0; i < 2; i++)
            note_touch(test, test->along + shares[i] * length, lerp(from, to, shares[i]));
    }
    test->along += length;
}

// The way from one point to another, through the noted ones from `first` on.
typedef struct {
    Vec from, to;
    uint32_t first;
} Way;

// Yields the next straight piece, which starts where the last ended. False after the last.
static bool next_step(const Sensing *sensing, Way *way, Vec step[2]) {
    if (way->first == UINT32_MAX) return false;
    WayPoint point = way->first ? sensing->ways.items[way->first - 1] : (WayPoint){way->to, UINT32_MAX};
    step[0] = way->from;
    step[1] = way->from = point.to;
    way->first = point.next;
    return true;
}

static void test_way(Test *test, Way way) {
    for (Vec step[2]; next_step(&test->world->sensing, &way, step);) test_step(test, step[0], step[1]);
}

// Where a point was, as seen from the moving sensor as it stands now, `share` of the way through its move.
static Vec carried(const Test *test, Vec point, double share) {
    Pose end = test->sensor->pose, then = pose_between(test->world->sensing.mover_start, end, share);
    return add(end.position, rotate(sub(point, then.position), from_angle(end.angle - then.angle)));
}

static int mover_pieces(const Test *test) {
    const Sensing *sensing = &test->world->sensing;
    return sensing->mover == test->sensor ? pieces_between(sensing->mover_start, test->sensor->pose) : 0;
}

static void meet_body(Test *test, const Watch *watch, Vec position) {
    int pieces = mover_pieces(test);
    for (int i = 0; i < pieces; i++)
        test_step(test, carried(test, watch->start, (double)i / pieces),
                  carried(test, watch->start, (i + 1.0) / pieces));
    if (pieces > 0) test->meeting.first = test->meeting.last = position;
    if (!watch->has_jumped) test_way(test, (Way){watch->start, position, watch->first[LARIAT_ANCHOR]});
    double shares[2];
    test->meeting.is_in = touches(test, position, position, shares);
    if (test->meeting.is_in) note_touch(test, test->along, position);
}

static bool test_stroke(Test *test, LariatStroke stroke) {
    bool is_boundary = test->sensor->kind == LARIAT_BOUNDARY;
    Box box = lr_shape_box(test->sensor);
    box = box_grown(box, test->radius + world_slop(test->world, box));
    for (size_t i = 0; i < stroke.count; i++) {
        const LariatCurve *curve = &stroke.items[i];
        if (!is_boundary && !boxes_overlap(box, curve_box(curve))) continue;
        for (int k = 0, count = curve_chord_count(curve); k < count; k++) {
            Region chord = curve_chord(curve, k, count, 0);
            double shares[2];
            if (!touches(test, chord.from, chord.to, shares)) continue;
            note_touch(test, test->along, lerp(chord.from, chord.to, (shares[0] + shares[1]) / 2));
            return true;
        }
    }
    return false;
}

// Takes the first unbroken piece off a stroke.
static LariatStroke take_piece(LariatStroke *rest) {
    LariatStroke piece = {rest->items, 1};
    while (piece.count < rest->count &&
           max_norm(sub(rest->items[piece.count].from, rest->items[piece.count - 1].to)) < LEAST_GAP)
        piece.count++;
    *rest = (LariatStroke){rest->items + piece.count, rest->count - piece.count};
    return piece;
}

static size_t piece_count(LariatStroke stroke) {
    size_t count = 0;
    for (; stroke.count > 0; take_piece(&stroke)) count++;
    return count;
}

// Signed crossings of the ray from the point toward +x. Round a closed loop, they sum to its winding number.
static int step_winding(Vec point, Vec from, Vec to) {
    if ((from.y > point.y) == (to.y > point.y)) return 0;
    int sense = to.y > from.y ? 1 : -1;
    return sense * cross(sub(to, from), sub(point, from)) > 0 ? sense : 0;
}

static int way_winding(const Sensing *sensing, Vec point, Way way) {
    int winding = 0;
    for (Vec step[2]; next_step(sensing, &way, step);) winding += step_winding(point, step[0], step[1]);
    return winding;
}

static int piece_winding(Vec point, LariatStroke piece) {
    int winding = 0;
    for (const LariatCurve *curve = piece.items; curve < piece.items + piece.count; curve++) {
        if (curve > piece.items) winding += step_winding(point, curve[-1].to, curve->from);
        int count = box_holds(curve_box(curve), (Box){point, point}) ? curve_chord_count(curve) : 1;
        for (int k = 0; k < count; k++) {
            Region chord = curve_chord(curve, k, count, 0);
            winding += step_winding(point, chord.from, chord.to);
        }
    }
    return winding;
}

// One point of a sensor tells for all of it, but for tiles, which may be many islands.
static void test_inside(Test *test, LariatStroke old, LariatStroke new, const Way ways[2]) {
    Sensing *sensing = &test->world->sensing;
    Region region = region_of_box(lr_shape_box(test->sensor));
    bool has_islands = test->sensor->kind == LARIAT_TILES;
    sensing->edges.count = 0;
    if (has_islands) lr_shape_gather(world_memory(test->world), test->sensor, &region, &sensing->edges);
    for (uint32_t i = 0; i < (has_islands ? sensing->edges.count : 1); i++) {
        Vec point = has_islands ? sensing->edges.items[i].from : test->sensor->points[0];
        int winding = way_winding(sensing, point, ways[LARIAT_ANCHOR]) + piece_winding(point, new) -
                      way_winding(sensing, point, ways[LARIAT_HAND]) - piece_winding(point, old);
        if (winding == 0) continue;
        note_touch(test, test->along, point);
        return;
    }
}

// `firsts` are the noted ways of the line's two ends. A chain that has just broken sweeps nothing.
static void test_sweep(Test *test, LariatStroke old, LariatStroke new, const uint32_t firsts[2]) {
    if (test_stroke(test, old) || piece_count(old) != piece_count(new)) return;
    for (bool is_first = true; old.count > 0 && !test->meeting.has_touched; is_first = false) {
        LariatStroke was = take_piece(&old), is = take_piece(&new);
        Way ways[2] = {{was.items->from, is.items->from, is_first ? firsts[LARIAT_ANCHOR] : 0},
                       {was.items[was.count - 1].to, is.items[is.count - 1].to,
                        old.count == 0 ? firsts[LARIAT_HAND] : 0}};
        for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) test_way(test, ways[end]);
        if (!test->meeting.has_touched) test_inside(test, was, is, ways);
    }
}

static LariatStroke carry_stroke(const Test *test, LariatStroke stroke, double share, Curves *curves) {
    if (!array_reserve(world_memory(test->world), curves, stroke.count)) return (LariatStroke){0};
    for (size_t i = 0; i < stroke.count; i++) {
        const LariatCurve *curve = &stroke.items[i];
        curves->items[i] =
            (LariatCurve){carried(test, curve->from, share), carried(test, curve->control, share),
                          carried(test, curve->to, share)};
    }
    return (LariatStroke){curves->items, stroke.count};
}

static void meet_line(Test *test, const Watch *watch) {
    Sensing *sensing = &test->world->sensing;
    Meeting *meeting = &test->meeting;
    LariatStroke old = {0}, new = {sensing->new_curves.items, sensing->new_curves.count};
    if (watch->curve_count > 0)
        old = (LariatStroke){sensing->old_curves.items + watch->first_curve, watch->curve_count};
    meeting->is_in = test_stroke(test, new);
    if (!meeting->is_in && !watch->has_jumped) {
        int pieces = mover_pieces(test);
        for (int i = 0; i < pieces && !meeting->has_touched; i++) {
            test_sweep(test, carry_stroke(test, old, (double)i / pieces, &sensing->carried[0]),
                       carry_stroke(test, old, (i + 1.0) / pieces, &sensing->carried[1]), (uint32_t[2]){0});
        }
        if (!meeting->has_touched) test_sweep(test, old, new, watch->first);
        if (pieces > 0 && new.count > 0)
            meeting->first = meeting->last = lr_curves_nearest(&sensing->new_curves, meeting->first).point;
    }
    // Nothing tells when a line met what, but it leaves one sensor before it comes to rest in another.
    meeting->first_along = meeting->last_along = meeting->is_in;
}

Meeting lr_sensor_meet(LariatWorld *world, const Watch *watch, double radius, const Shape *sensor) {
    const Body *body = ref_find(world, slot_ref(world, watch->slot), LARIAT_BODY);
    Vec fallback = body ? watch->start : sensor->pose.position;
    Test test = {world, sensor, radius, 0, {.first = fallback, .last = fallback}};
    if (body) {
        meet_body(&test, watch, body->now.position);
    } else {
        meet_line(&test, watch);
    }
    return test.meeting;
}
