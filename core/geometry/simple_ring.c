// Runs of edges are compared by halves, as long as their boxes meet. Each box is turned along its longest
// edge, so the spikes of a star or the teeth of a comb stay apart at any slant.
//
// Two edges either cross outright, or a vertex of one lies on the other. There the ring crosses if it winds
// round some point nearby twice, or against its own direction.
#include "geometry/simple_ring.h"

enum { LEAF_EDGES = 8 };
#define TOUCH_MARGIN 1e-9 // of the ring's diagonal: a vertex that is nearer to an edge lies on it
#define SAMPLE_SHARE 1e-3 // of an edge: how far from such a vertex its two sides are sampled

typedef struct {
    Vec center, axis, half;
    uint32_t first, end;
} Run;

// The runs are a heap: run i is made of runs 2i and 2i + 1.
typedef struct {
    const Shape *shape;
    Run *runs;
    double margin;
    int winding; // round the inside
    Vec place;
} Check;

static Vec vertex(const Check *check, uint32_t index) {
    uint32_t count = check->shape->count;
    return check->shape->points[index < count ? index : index - count];
}

static bool is_leaf(const Run *run) {
    return run->end - run->first <= LEAF_EDGES;
}

// Returns the longest edge.
static Vec fit_run(Check *check, size_t index, uint32_t first, uint32_t end) {
    Run *run = &check->runs[index];
    *run = (Run){.first = first, .end = end};
    Vec longest = {0, 0};
    uint32_t middle = (first + end) / 2;
    if (is_leaf(run)) {
        for (uint32_t i = first; i < end; i++) {
            Vec span = sub(vertex(check, i + 1), vertex(check, i));
            if (dot(span, span) > dot(longest, longest)) longest = span;
        }
    } else {
        Vec a = fit_run(check, 2 * index, first, middle), b = fit_run(check, 2 * index + 1, middle, end);
        longest = dot(a, a) > dot(b, b) ? a : b;
    }
    run->axis = unit_or(longest, (Vec){1, 0});
    Box box = {{0, 0}, {0, 0}};
    for (uint32_t i = first + 1; i <= end; i++) {
        Vec offset = sub(vertex(check, i), vertex(check, first));
        box = box_with(box, (Vec){dot(run->axis, offset), cross(run->axis, offset)});
    }
    run->center = add(vertex(check, first), rotate(lerp(box.low, box.high, 0.5), run->axis));
    run->half = add(mul(sub(box.high, box.low), 0.5), (Vec){check->margin, check->margin});
    return longest;
}

// Whether one of the sides of `a` has all of `b` beyond it.
static bool shuts_out(const Run *a, const Run *b) {
    Vec offset = sub(b->center, a->center);
    double cosine = fabs(dot(a->axis, b->axis)), sine = fabs(cross(a->axis, b->axis));
    return fabs(dot(a->axis, offset)) > a->half.x + cosine * b->half.x + sine * b->half.y ||
           fabs(cross(a->axis, offset)) > a->half.y + sine * b->half.x + cosine * b->half.y;
}

static bool is_miswound_beside(const Check *check, Vec from, Vec to) {
    if (same_point(from, to)) return false;
    Vec point = lerp(from, to, SAMPLE_SHARE),
        aside = mul(perp(unit_or(sub(to, from), from)), 4 * check->margin);
    for (int side = -1; side <= 1; side += 2) {
        int winding = lr_shape_winding(check->shape, add_scaled(point, aside, side));
        if (winding != 0 && winding != check->winding) return true;
    }
    return false;
}

static bool crosses_at_vertex(Check *check, uint32_t index, uint32_t edge) {
    Vec point = vertex(check, index), from = vertex(check, edge), to = vertex(check, edge + 1);
    if (index == (edge + 1) % check->shape->count ||
        squared_segment_distance(from, to, point) > check->margin * check->margin)
        return false;
    check->place = point;
    return is_miswound_beside(check, point, vertex(check, index + 1)) ||
           is_miswound_beside(check, point, vertex(check, index + check->shape->count - 1));
}

static bool edges_cross(Check *check, uint32_t first, uint32_t second) {
    Vec a = vertex(check, first), b = vertex(check, first + 1), c = vertex(check, second),
        d = vertex(check, second + 1);
    if (!boxes_overlap(box_grown(box_of(a, b), check->margin), box_of(c, d))) return false;
    if (!lr_segments_cross(a, b, c, d, check->margin))
        return crosses_at_vertex(check, first, second) || crosses_at_vertex(check, second, first);
    check->place = lerp(a, b, cross(sub(c, a), sub(d, c)) / cross(sub(b, a), sub(d, c)));
    return true;
}

// `a` is `b`, or comes before it.
static bool runs_cross(Check *check, size_t a, size_t b) {
    const Run *first = &check->runs[a], *second = &check->runs[b];
    if (shuts_out(first, second) || shuts_out(second, first)) return false;
    if (a == b && !is_leaf(first)) {
        return runs_cross(check, 2 * a, 2 * a) || runs_cross(check, 2 * a, 2 * a + 1) ||
               runs_cross(check, 2 * a + 1, 2 * a + 1);
    }
    if (!is_leaf(first) && first->end - first->first >= second->end - second->first)
        return runs_cross(check, 2 * a, b) || runs_cross(check, 2 * a + 1, b);
    if (!is_leaf(second)) return runs_cross(check, a, 2 * b) || runs_cross(check, a, 2 * b + 1);
    for (uint32_t i = first->first; i < first->end; i++) {
        for (uint32_t k = a == b ? i + 1 : second->first; k < second->end; k++) {
            if (edges_cross(check, i, k)) return true;
        }
    }
    return false;
}

bool lr_ring_crosses_itself(Memory *memory, const Shape *shape, Vec *place) {
    size_t count = 2;
    while (count / 2 * LEAF_EDGES < shape->count) count *= 2;
    Box box = lr_shape_box(shape);
    Check check = {.shape = shape,
                   .runs = lr_allocate(memory, count * sizeof(Run)),
                   .margin = TOUCH_MARGIN * distance(box.low, box.high),
                   .winding = (int)sign_of(lr_shape_area(shape))};
    if (!check.runs) return false;
    fit_run(&check, 1, 0, shape->count);
    bool crosses = runs_cross(&check, 1, 1);
    lr_free(memory, check.runs, count * sizeof(Run));
    *place = check.place;
    return crosses;
}
