// Arcs come straight from the wraps. Beads are the control points of a quadratic B-spline, which is smooth,
// is never longer than the links and stays inside the corners that they make, so it is easy to keep out of
// the solids.
#include "stroke/curves.h"

#define ROUNDING_MARGIN 0.45 // radii that a rounding may stray from its links, which keep half a radius clear

typedef struct {
    Memory *memory;
    Curves *curves;
    Vec at;
} Pen;

static void curve_to(Pen *pen, Vec control, Vec to) {
    (void)array_push(pen->memory, pen->curves, (LariatCurve){pen->at, control, to});
    pen->at = to;
}

// A line that is only rounding is left to the next curve.
static void line_to(Pen *pen, Vec to) {
    if (max_norm(sub(to, pen->at)) > 1e-12 * max_norm(to)) curve_to(pen, lerp(pen->at, to, 0.5), to);
}

// Without the skin.
static Vec rim_point(const Node *node, Vec direction) {
    return add_scaled(node->center, perp(direction), -sign_of(node->reach) * node->radius);
}

// 30 degrees stay within 0.06% of the radius. A thin rope on a large rim gets less, to stay within its own
// width.
static double arc_step(const Path *path, const Node *node) {
    return clamp(sqrt(8 * path->radius / node->radius), PI / 16, PI / 6);
}

static void draw_wraps(Pen *pen, const Path *path) {
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        Vec direction = node[-1].direction;
        line_to(pen, rim_point(node, direction));
        if (node_arc(node) <= 1e-12 * max_norm(node->center)) continue;
        uint64_t count = (uint64_t)ceil(fabs(node->span) / arc_step(path, node));
        Vec turn = from_angle(node->span / (double)count);
        double handle = node->radius * fabs(turn.y) / (1 + turn.x);
        for (uint64_t i = 1; i <= count && !pen->memory->failure; i++) {
            Vec control = add_scaled(pen->at, direction, handle);
            direction = i < count ? rotate(direction, turn) : node->direction;
            curve_to(pen, control, rim_point(node, direction));
        }
    }
}

static void finish_at(Pen *pen, Vec point, uint32_t first_curve) {
    line_to(pen, point);
    if (pen->curves->count == first_curve) curve_to(pen, point, point);
    if (pen->curves->count > 0) array_last(pen->curves).to = point;
}

void lr_curves_of_path(Memory *memory, const Path *path, Curves *curves) {
    Pen pen = {memory, curves, path_end(path, LARIAT_ANCHOR)};
    curves->count = 0;
    draw_wraps(&pen, path);
    finish_at(&pen, path_end(path, LARIAT_HAND), 0);
}

// One side of a bead's rounding: the way from the bead to the furthest point at which the curve may join the
// link.
static Vec arm(const Strand *strand, uint32_t link, Vec from, Vec to, bool is_outer, LariatEnd side) {
    const Path *path = strand_path(strand, link);
    if (!path) return mul(sub(to, from), is_outer ? 1 : 0.5);
    Tangent leg = path_end_leg(path, side == LARIAT_ANCHOR ? LARIAT_HAND : LARIAT_ANCHOR);
    return mul(leg.direction, leg.length);
}

static Vec control_point(const Strand *strand, uint32_t index, uint32_t first, uint32_t last) {
    const Bead *bead = &strand->beads.items[index];
    return index == first || index == last || bead->path || bead[-1].path ? bead->point
                                                                          : add(bead->point, bead->bulge);
}

// How much of its arms a rounding may use. It must lie within the bead's clearance, or else so near to its
// links that their own margin covers it; it strays from them by at most a quarter of the arms' spread.
static double safe_share(const Strand *strand, const Bead *bead, Vec back, Vec ahead) {
    double longer = max_of(dot(back, back), dot(ahead, ahead));
    double room = max_of(bead->clearance - strand->radius / 2, 0);
    if (longer <= room * room) return 1;
    double shorter = sqrt(min_of(dot(back, back), dot(ahead, ahead)));
    longer = sqrt(longer);
    double spread = dot(back, ahead) < 0 ? fabs(cross(back, ahead)) / shorter : longer;
    double margin = ROUNDING_MARGIN * strand->radius - norm(bead->bulge);
    return spread <= 4 * margin ? 1 : max_of(4 * margin / spread, room / longer);
}

static void draw_piece(Pen *pen, const Strand *strand, uint32_t first, uint32_t last) {
    const Bead *beads = strand->beads.items;
    uint32_t first_curve = pen->curves->count;
    Vec before = beads[first].point, point = control_point(strand, first + 1, first, last);
    pen->at = before;
    for (uint32_t i = first + 1; i <= last; i++) {
        if (beads[i - 1].path) draw_wraps(pen, strand_path(strand, i - 1));
        if (i == last) break;
        Vec after = control_point(strand, i + 1, first, last);
        Vec back = arm(strand, i - 1, point, before, i - 1 == first, LARIAT_ANCHOR);
        Vec ahead = arm(strand, i, point, after, i + 1 == last, LARIAT_HAND);
        double share = safe_share(strand, &beads[i], back, ahead);
        line_to(pen, add_scaled(point, back, share));
        curve_to(pen, point, add_scaled(point, ahead, share));
        before = point;
        point = after;
    }
    finish_at(pen, beads[last].point, first_curve);
}

void lr_curves_of_strand(Memory *memory, const Strand *strand, Curves *curves) {
    Pen pen = {.memory = memory, .curves = curves};
    curves->count = 0;
    for (uint32_t first = 0, i = 0; i < strand->beads.count; i++) {
        const Bead *bead = &strand->beads.items[i];
        if (!bead->is_cut && !bead->is_corner && i + 1 < strand->beads.count) continue;
        if (i > first) draw_piece(&pen, strand, first, i);
        first = bead->is_cut ? i + 1 : i;
    }
}
