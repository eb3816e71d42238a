#include "solve/reroute.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "geometry/route.h"

#define FINEST_STEP 0.004

void lr_arc_outline(const Probe *probe, const Path *path, const Node *node, double from, double to,
                    double step, Points *points) {
    bool is_hair = node->radius < fabs(node->reach);
    double side = sign_of(node->reach), most = is_hair ? PI / 2 : step;
    for (double left = fabs(to - from), turn = most; left > 0 && !probe_failed(probe);) {
        turn = left / ceil(left / turn);
        Vec direction = rotate(node[-1].direction, from_angle(to - side * left));
        Vec touch = node_contact(node, direction);
        Vec vertex = add_scaled(touch, direction, fabs(node->reach) * tan(turn / 2));
        Vec next = node_contact(node, rotate(direction, from_angle(side * turn)));
        if (!is_hair && turn > FINEST_STEP &&
            !(lr_rope_fits(probe, touch, vertex, path->radius) &&
              lr_rope_fits(probe, vertex, next, path->radius))) {
            turn /= 2;
            continue;
        }
        (void)array_push(probe->memory, points, vertex);
        left -= turn;
        turn = min_of(2 * turn, most);
    }
}

void lr_path_outline(const Probe *probe, const Path *path, double from, double to, double step,
                     Points *points) {
    const Node *nodes = path->nodes.items;
    uint32_t first = from > 0 ? lr_path_locate(path, from) : 0, last = lr_path_locate(path, to);
    for (uint32_t i = first > 0 ? first : 1; i <= last; i++) {
        const Node *node = &nodes[i];
        double arc = node_arc(node), begin = i == first, end = 1;
        if (arc > 0) {
            begin = clamp((from - node->start) / arc, 0, 1);
            end = clamp((to - node->start) / arc, 0, 1);
        }
        lr_arc_outline(probe, path, node, begin * node->span, end * node->span, step, points);
    }
    (void)array_push(probe->memory, points, lr_path_place(path, to).point);
}

void lr_path_follow(Workspace *work, const Probe *probe, Path *path, const Path *guide, double from,
                    double to) {
    work->outline.count = 0;
    lr_path_outline(probe, guide, from, to, FOLLOW_STEP, &work->outline);
    lr_path_drag(probe, path, LARIAT_HAND, work->outline.items, work->outline.count);
}

static void lay_along(const Probe *probe, Path *path, Vec anchor, const Points *points) {
    if (probe_failed(probe) || !lr_path_lay(probe->memory, path, anchor, anchor)) return;
    lr_path_drag(probe, path, LARIAT_HAND, points->items, points->count);
}

void lr_path_tighten(Workspace *work, const Probe *probe, Path *path) {
    work->outline.count = 0;
    lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, &work->outline);
    lay_along(probe, path, path_end(path, LARIAT_ANCHOR), &work->outline);
}

// Whether a solid reaches into the node's arc.
static bool is_arc_covered(const Probe *probe, const Path *path, const Node *node) {
    double reach = fabs(node->reach), side = sign_of(node->reach);
    if (node->radius < reach) return false;
    const Edges *edges = probe_edges(probe, region_round(node->center, reach + path->radius), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        // The arc comes nearest to an edge straight toward it; the legs answer for the arc's two ends.
        const Edge *edge = &edges->items[i];
        Vec toward[3] = {neg(edge_contact(edge, node->center).normal), sub(edge->from, node->center),
                         sub(edge->to, node->center)};
        for (int k = 0; k < 3; k++) {
            Vec direction = mul(perp(unit_or(toward[k], toward[0])), side);
            if (side * span_near(node[-1].direction, direction, side * PI) > fabs(node->span)) continue;
            Vec touch = node_contact(node, direction);
            double room = edge_contact(edge, touch).gap - path->radius;
            if (room < -4 * ROPE_HAIR * probe->tolerance) return true;
            if (edge->id.obstacle != node->corner.obstacle && lr_probe_encloser(probe, touch)) return true;
        }
    }
    return false;
}

bool lr_path_is_clear(const Probe *probe, const Path *path, Box within) {
    within = box_grown(within, path->radius + END_HAIR * probe->tolerance);
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Region leg = {node_contact(node, node->direction), node_contact(node + 1, node->direction), 0};
        if (region_meets_box(&leg, within) && !lr_rope_fits(probe, leg.from, leg.to, path->radius))
            return false;
        Region disc = region_round(node->center, node->radius);
        if (node->reach != 0 && region_meets_box(&disc, within) && is_arc_covered(probe, path, node))
            return false;
    }
    return true;
}

static bool is_open(const Probe *probe, const Path *path, Vec point) {
    return probe_is_open(probe, point, path->radius);
}

bool lr_path_is_gripped(const Probe *probe, const Path *path) {
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        if (!is_open(probe, path, node_contact(node, node[-1].direction)) ||
            !is_open(probe, path, node_contact(node, node->direction)) || is_arc_covered(probe, path, node)) {
            return true;
        }
    }
    return false;
}

// Where a way that starts in the open first meets a solid.
static Vec last_open_point(const Probe *probe, const Path *path, Vec from, Vec to) {
    Hit hit;
    return lr_cast(probe, from, to, path->radius, &hit) ? hit.point : from;
}

static void unbury(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer, Vec *points,
                   uint32_t count) {
    Probe walls = workspace_probe(work, WALLS_CACHE, probe->tolerance);
    walls.except = newcomer;
    Box box = lr_shape_box(newcomer);
    for (uint32_t i = 0; i < count; i++) {
        if (is_open(probe, path, points[i])) continue;
        lr_nearest_free(probe, &walls, path->radius, distance(box.low, box.high) + path->radius, &points[i]);
    }
}

bool lr_path_untangle(Workspace *work, const Probe *probe, Path *path, const Shape *newcomer, Vec anchor,
                      Vec hand) {
    Memory *memory = probe->memory;
    Points *old = &work->outline, *fresh = &work->detour;
    old->count = fresh->count = 0;
    if (!array_push(memory, old, anchor) || !array_push(memory, old, path_end(path, LARIAT_ANCHOR)))
        return false;
    lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, old);
    if (!array_push(memory, old, hand)) return false;
    if (newcomer) unbury(work, probe, path, newcomer, old->items + 2, old->count - 4);

    bool is_clear = true;
    const Vec *points = old->items;
    for (uint32_t from = 0, to = 1; to < old->count && !probe_failed(probe); from = to++) {
        if (!lr_rope_fits(probe, points[from], points[to], path->radius)) {
            while (to + 1 < old->count && !is_open(probe, path, points[to])) to++;
            Vec entry = last_open_point(probe, path, points[from], points[from + 1]);
            Vec exit = last_open_point(probe, path, points[to], points[to - 1]);
            if (array_push(memory, fresh, entry) && !lr_route(probe, entry, exit, path->radius, fresh)) {
                is_clear = false;
                for (uint32_t i = from + 1; i < to; i++) (void)array_push(memory, fresh, points[i]);
            }
        }
        (void)array_push(memory, fresh, points[to]);
    }
    lay_along(probe, path, anchor, fresh);
    return is_clear;
}
