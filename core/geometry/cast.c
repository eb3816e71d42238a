#include "geometry/cast.h"

#include "geometry/one_way.h"

#define ROUNDING (1 / 16.0) // of a tolerance: a gap that is no more than this is none

// Tolerances ahead of and beside its start at which a ray that starts on a surface is judged. It runs along a
// face if it leaves at a slope of less than their ratio.
enum { RAY_LEAD = 4096, RAY_ASIDE = 2 };

typedef struct {
    Vec from, direction;
    double length;
    Box box;
} Ray;

static Ray ray_between(Vec from, Vec to) {
    return (Ray){from, unit_or(sub(to, from), (Vec){1, 0}), distance(from, to), box_of(from, to)};
}

// Stops at `reach` from the edge's segment, if the ray would get nearer than `trigger`.
static bool cast_at_edge(const Ray *ray, const Edge *edge, double reach, double trigger, Hit *hit) {
    if (!boxes_overlap(box_grown(ray->box, reach), box_of(edge->from, edge->to))) return false;
    Contact contact = edge_contact(edge, ray->from), deep;
    double away = contact.gap + edge->radius;
    if (away - ray->length >= trigger || dot(contact.normal, ray->direction) >= 0) return false;
    if (away > trigger && lr_edge_entry(edge, ray->from, ray->direction, trigger, &deep) >= ray->length)
        return false;
    // A gap that is only rounding cannot be closed, and a shallow ray would creep on for ever trying.
    bool touches = away <= reach + ROUNDING * (reach - trigger);
    double travel = touches ? 0 : lr_edge_entry(edge, ray->from, ray->direction, reach, &contact);
    if (travel > ray->length) travel = 0; // rounding put the start just inside
    *hit = (Hit){add_scaled(ray->from, ray->direction, travel),
                 travel,
                 contact.normal,
                 max_of(reach - away, 0),
                 contact.at_end,
                 *edge};
    return true;
}

// At a seam, the face of one tile and the corner of the next are met together, and only the face tells the
// truth.
static bool comes_first(const Hit *hit, const Hit *other, double tolerance) {
    if (hit->at_end != other->at_end && fabs(hit->travel - other->travel) <= tolerance) return other->at_end;
    // At a corner of a tile, its sides take the order that a rectangle's have.
    if (hit->travel == other->travel && hit->depth == other->depth && hit->edge.tile_sides &&
        other->edge.tile_sides)
        return numbered_side(hit->edge.id.vertex).heading < numbered_side(other->edge.id.vertex).heading;
    return hit->travel < other->travel || (hit->travel == other->travel && hit->depth > other->depth);
}

static inline bool cast_among(const Probe *probe, const Edges *edges, Vec from, Vec to, double radius,
                              double give, Hit *hit) {
    if (edges->count == 0 || distance(from, to) == 0) return false;
    Ray ray = ray_between(from, to);
    bool found = false;
    for (uint32_t i = 0; i < edges->count; i++) {
        double reach = edges->items[i].radius + radius;
        Hit candidate;
        if (!cast_at_edge(&ray, &edges->items[i], reach, reach - give, &candidate)) continue;
        if (candidate.edge.is_one_way && !lr_is_landing(probe, edges, &candidate, radius)) continue;
        if (!found || comes_first(&candidate, hit, probe->tolerance)) *hit = candidate;
        found = true;
    }
    return found;
}

static bool cast(const Probe *probe, Vec from, Vec to, double radius, double skin, double give, Hit *hit) {
    const Edges *edges = probe_edges(probe, (Region){from, to, radius}, min_of(distance(from, to), radius));
    return cast_among(probe, edges, from, to, max_of(radius, skin), give, hit);
}

bool lr_cast_among(const Probe *probe, const Edges *edges, Vec from, Vec to, double radius, Hit *hit) {
    return cast_among(probe, edges, from, to, max_of(radius, END_SKIN * probe->tolerance), probe->tolerance,
                      hit);
}

bool lr_cast(const Probe *probe, Vec from, Vec to, double radius, Hit *hit) {
    return cast(probe, from, to, radius, END_SKIN * probe->tolerance, probe->tolerance, hit);
}

bool lr_cast_edge(const Edge *edge, Vec from, Vec to, double radius, double tolerance, Hit *hit) {
    Ray ray = ray_between(from, to);
    double reach = edge->radius + max_of(radius, END_SKIN * tolerance);
    return ray.length > 0 && cast_at_edge(&ray, edge, reach, reach - tolerance, hit);
}

// Whether a rope of radius 0 that is sunk this deep in a round solid is pressed there by a sharp one that
// touches it. The slop must not open such a gap, since the rope's skin has no room in it.
static bool is_pressed(const Edges *edges, Vec from, Vec to, double depth, double tolerance) {
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (edge->radius == 0 && lr_edge_gap(edge, from, to) < depth + tolerance) return true;
    }
    return false;
}

// `edges` are all those near the way.
static inline bool blocks_rope(const Edges *edges, const Edge *edge, Vec from, Vec to, double radius,
                               double tolerance) {
    double needed = max_of(edge->radius + radius - ROPE_SLOP * tolerance, ROUNDING * tolerance);
    if (boxes_gap(box_of(from, to), box_of(edge->from, edge->to)) >= max_of(needed, edge->radius))
        return false;
    double gap = lr_edge_gap(edge, from, to);
    return gap + edge->radius < needed ||
           (radius == 0 && gap < -ROUNDING * tolerance && is_pressed(edges, from, to, -gap, tolerance));
}

bool lr_rope_fits(const Probe *probe, Vec from, Vec to, double radius) {
    const Edges *edges = probe_edges(probe, (Region){from, to, radius}, 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (blocks_rope(edges, &edges->items[i], from, to, radius, probe->tolerance)) return false;
    }
    return true;
}

Vec lr_rope_reach(const Probe *probe, Vec from, Vec to, double radius) {
    const Edges *edges = probe_edges(probe, (Region){from, to, radius}, 0);
    Hit first = {.point = to, .travel = INFINITY}, hit;
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (!blocks_rope(edges, edge, from, to, radius, probe->tolerance)) continue;
        if (!lr_cast_edge(edge, from, to, radius, probe->tolerance, &hit)) return from; // it starts in that
        if (hit.travel < first.travel) first = hit;
    }
    return first.point;
}

// The solid that holds a point, radius included.
static bool find_holder(const Probe *probe, Vec point, Edge *holder) {
    const Edges *edges = probe_edges(probe, region_round(point, 0), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        *holder = edges->items[i];
        if (!holder->is_one_way && edge_contact(holder, point).gap < -probe->tolerance) return true;
    }
    const Shape *shape = lr_probe_encloser(probe, point);
    if (shape) *holder = lr_shape_edge(shape, 0);
    return shape != NULL;
}

static bool is_on_a_surface(const Probe *probe, Vec point) {
    const Edges *edges = probe_edges(probe, region_round(point, 0), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (fabs(edge_contact(&edges->items[i], point).gap) <= 2 * probe->tolerance) return true;
    }
    return false;
}

bool lr_cast_ray(const Probe *probe, Vec from, Vec to, Hit *hit) {
    Ray ray = ray_between(from, to);
    double tolerance = probe->tolerance;
    // A ray that starts on a surface is judged just ahead, so that it can leave, and on both sides, so that
    // it can run along a face but not down a seam.
    double lead = is_on_a_surface(probe, from) ? RAY_LEAD * tolerance : 0;
    Vec ahead = add_scaled(from, ray.direction, min_of(ray.length, lead)),
        aside = mul(perp(ray.direction), lead * RAY_ASIDE / RAY_LEAD);
    Edge holder;
    Vec behind = add_scaled(from, ray.direction, -lead);
    if (find_holder(probe, add(ahead, aside), &holder) && find_holder(probe, sub(ahead, aside), &holder)) {
        if (!cast(probe, behind, ahead, 0, tolerance, 0, hit))
            *hit = (Hit){.normal = neg(ray.direction), .edge = holder};
        hit->point = from;
        return true;
    }
    if (lead > 0 && cast(probe, behind, ahead, 0, tolerance, 0, hit) && hit->edge.is_one_way) {
        hit->point = from;
        return true;
    }
    // The skin closes the seams between solids; the point then goes back onto the true surface.
    if (!cast(probe, ahead, add_scaled(to, ray.direction, tolerance), 0, tolerance, 0, hit)) return false;
    const Edge *edge = &hit->edge;
    hit->point = add_scaled(lerp(edge->from, edge->to, nearest_share(edge->from, edge->to, hit->point)),
                            hit->normal, edge->radius);
    return true;
}
