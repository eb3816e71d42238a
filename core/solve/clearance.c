#include "solve/clearance.h"

#include "geometry/cast.h"
#include "solve/bundles.h"

enum { MANY_WRAPS = 16 }; // up to which a moved path is checked in full

static bool is_still_a_corner(const Probe *probe, const Node *node) {
    const Edges *edges = probe_edges(probe, region_round(node->center, 0), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (same_corner(edges->items[i].id, node->corner)) return edges->items[i].has_corner;
    }
    return false;
}

bool lr_path_has_lost_corner(const Probe *probe, const Path *path, const Change *change) {
    if (!change->is_patch) return change->gone && lr_path_wraps_obstacle(path, change->obstacle);
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        if (node->corner.obstacle == change->obstacle && !is_still_a_corner(probe, node)) return true;
    }
    return false;
}

// The directions from a circle's centre in which it can come nearest to an edge: toward that, toward its
// ends, and to where the edge's line crosses the circle.
static void nearest_approaches(const Node *node, const Edge *edge, Vec toward[5]) {
    Vec offset = sub(edge->from, node->center), along = unit_or(sub(edge->to, edge->from), (Vec){1, 0});
    double height = cross(along, offset),
           half_chord = sqrt(max_of(node->radius * node->radius - height * height, 0));
    toward[0] = neg(edge_contact(edge, node->center).normal);
    toward[1] = offset;
    toward[2] = sub(edge->to, node->center);
    toward[3] = rotate((Vec){half_chord, height}, along);
    toward[4] = rotate((Vec){-half_chord, height}, along);
}

// Whether the rope runs in this direction somewhere on the node's arc.
static bool arc_takes(const Node *node, Vec direction) {
    double side = sign_of(node->reach);
    Vec in = node[-1].direction, out = node->direction;
    if (fabs(node->span) > PI / 2) return side * span_near(in, direction, side * PI) <= fabs(node->span);
    return side * cross(in, direction) >= 0 && side * cross(direction, out) >= 0 &&
           dot(direction, add(in, out)) > 0;
}

bool lr_is_arc_covered(const Probe *probe, const Path *path, const Node *node) {
    double side = sign_of(node->reach), tolerance = probe->tolerance;
    double least = min_of(tolerance / 2, fabs(node->reach) / 8); // a skin may be of a finer tolerance
    // A sharp corner's skin may not sink whole into a round solid, or the gap between the two would never
    // shut.
    double slop = node->radius > 0 ? ROPE_SLOP * tolerance : fabs(node->reach) * (ROPE_SKIN - 1) / ROPE_SKIN;
    const Edges *edges = probe_edges(probe, region_round(node->center, node->radius + path->radius), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        double needed = max_of(edge->radius + path->radius - slop, least);
        Vec toward[5];
        nearest_approaches(node, edge, toward);
        for (int k = 0; k < 5; k++) {
            Vec direction = mul(perp(unit_or(toward[k], toward[0])), side);
            if (!arc_takes(node, direction)) continue;
            if (edge_contact(edge, node_contact(node, direction)).gap + edge->radius < needed) return true;
        }
    }
    return false;
}

static bool is_node_clear(const Probe *probe, const Path *path, const Node *node, Box within) {
    Region leg = leg_region(node, 0);
    if (region_meets_box(&leg, within) && !lr_rope_fits(probe, leg.from, leg.to, path->radius)) return false;
    Region disc = region_round(node->center, node->radius);
    return node->reach == 0 || !region_meets_box(&disc, within) || !lr_is_arc_covered(probe, path, node);
}

bool lr_path_is_clear(const Probe *probe, const Path *path, Box within) {
    within = box_grown(within, path->radius + END_SKIN * probe->tolerance);
    for (uint32_t i = 0; i + 1 < path->nodes.count; i = path_skip_to(path, i + 1, within)) {
        if (!is_node_clear(probe, path, &path->nodes.items[i], within)) return false;
    }
    return true;
}

static bool is_in_coil(const Node *node, const Shape *shape) {
    return node->reach != 0 && is_carried(shape, node - 1) && is_carried(shape, node) &&
           is_carried(shape, node + 1);
}

bool lr_path_is_still_clear(Workspace *work, const Probe *probe, const Path *path, const Shape *mover,
                            Box within) {
    if (path_wrap_count(path) <= MANY_WRAPS) return lr_path_is_clear(probe, path, within);
    within = box_grown(within, path->radius + END_SKIN * probe->tolerance);
    Probe others = workspace_probe(work, OTHERS_CACHE, probe->viewer, probe->tolerance);
    others.except = mover;
    bool is_alone = lr_probe_is_empty(&others, region_of_shape(lr_shape_box(mover), mover->pose.position,
                                                               lr_shape_reach(mover), 2 * path->radius));
    for (uint32_t i = 0; i + 1 < path->nodes.count; i = path_skip_to(path, i + 1, within)) {
        if (is_alone && is_in_coil(&path->nodes.items[i], mover))
            i = path_coil_end(path, i, mover, path->nodes.count - 2);
        const Node *node = &path->nodes.items[i];
        if (!is_node_clear(is_in_coil(node, mover) ? &others : probe, path, node, within)) return false;
    }
    return true;
}

bool lr_path_is_gripped(Workspace *work, const Path *path, uint32_t viewer, double tolerance) {
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        Probe grippers = workspace_probe(work, OTHERS_CACHE, viewer, tolerance);
        const Shape *owner = lr_solids_find(work->solids, region_round(node->center, 2 * fabs(node->reach)),
                                            node->corner.obstacle);
        // A stranded wrap is gripped by the solid that left it there, and any other by the rest.
        if (node->is_stranded && !owner) continue;
        *(node->is_stranded ? &grippers.only : &grippers.except) = owner;
        if (!probe_is_open(&grippers, node_contact(node, node[-1].direction), path->radius) ||
            !probe_is_open(&grippers, node_contact(node, node->direction), path->radius) ||
            lr_is_arc_covered(&grippers, path, node)) {
            return true;
        }
    }
    return false;
}
