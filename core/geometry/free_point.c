// The nearest free point lies on the outline of some solid grown by the radius: straight out from one line or
// circle of it, or where two of them meet.
#include "geometry/free_point.h"

#include "geometry/cast.h"

typedef struct {
    const Probe *probe, *walls;
    Vec origin, best;
    double radius, best_distance;
    bool found;
    const Edge *pair[2]; // while their meetings are tried
} Search;

// A circle, or the line through `point` along the unit vector `along`.
typedef struct {
    Vec point, along;
    double radius;
    bool is_line;
} Outline;

static double reach_of(const Search *search, const Edge *edge) {
    return edge->radius + max_of(search->radius, END_SKIN * search->probe->tolerance);
}

// Most meetings of whole lines and circles lie off the edges' own outlines, which is cheap to see.
static bool is_on_outline(const Search *search, const Edge *edge, Vec point) {
    return !edge || fabs(edge_contact(edge, point).gap + edge->radius - reach_of(search, edge)) <=
                        search->probe->tolerance;
}

static void consider(Search *search, Vec point) {
    if (!is_on_outline(search, search->pair[0], point) || !is_on_outline(search, search->pair[1], point))
        return;
    double away = distance(point, search->origin);
    if (!(away < search->best_distance) || !lr_probe_is_free(search->probe, point, search->radius)) return;
    if (search->walls && !lr_rope_fits(search->walls, search->origin, point, 0)) return;
    search->best = point;
    search->best_distance = away;
    search->found = true;
}

// The circle at the far end belongs to the next edge.
static int outlines_of(const Search *search, const Edge *edge, Outline outlines[3]) {
    double reach = reach_of(search, edge);
    outlines[0] = (Outline){.point = edge->from, .radius = reach};
    if (same_point(edge->from, edge->to)) return 1;
    Vec along = unit_or(sub(edge->to, edge->from), (Vec){1, 0});
    outlines[1] = (Outline){add_scaled(edge->from, perp(along), -reach), along, 0, true};
    outlines[2] = (Outline){add_scaled(edge->from, perp(along), reach), along, 0, true};
    return 3;
}

static Vec project(const Outline *outline, Vec point) {
    Vec offset = sub(point, outline->point);
    if (outline->is_line) return add_scaled(outline->point, outline->along, dot(offset, outline->along));
    return add_scaled(outline->point, unit_or(offset, (Vec){0, -1}), outline->radius);
}

static void consider_chord(Search *search, Vec middle, Vec along, double radius, double height) {
    if (fabs(height) > radius) return;
    double half = sqrt((radius - height) * (radius + height));
    consider(search, add_scaled(middle, along, half));
    consider(search, add_scaled(middle, along, -half));
}

static void consider_meeting(Search *search, const Outline *a, const Outline *b) {
    Vec offset = sub(b->point, a->point);
    if (a->is_line && b->is_line) {
        double sine = cross(a->along, b->along);
        if (sine != 0) consider(search, add_scaled(a->point, a->along, cross(offset, b->along) / sine));
    } else if (a->is_line) {
        consider_chord(search, project(a, b->point), a->along, b->radius, cross(a->along, offset));
    } else if (!b->is_line && !same_point(a->point, b->point)) {
        double apart = norm(offset);
        double height = (apart * apart + (a->radius - b->radius) * (a->radius + b->radius)) / (2 * apart);
        consider_chord(search, add_scaled(a->point, offset, height / apart), mul(perp(offset), 1 / apart),
                       a->radius, height);
    }
}

static void consider_meetings(Search *search, const Probe *neighbours, const Edge *edge) {
    double reach = reach_of(search, edge);
    if (fabs(edge_contact(edge, search->origin).gap + edge->radius - reach) >= search->best_distance) return;
    Outline own[3], other[3];
    int own_count = outlines_of(search, edge, own);
    const Edges *edges = probe_edges(neighbours, (Region){edge->from, edge->to, reach + search->radius}, 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (edges->items[i].id.obstacle < edge->id.obstacle)
            continue; // that pair comes up the other way round
        search->pair[0] = edge;
        search->pair[1] = &edges->items[i];
        int other_count = outlines_of(search, &edges->items[i], other);
        for (int a = 0; a < own_count; a++) {
            for (int b = 0; b < other_count; b++) consider_meeting(search, &own[a], &other[b]);
        }
    }
}

// Whether the edge lies back to back with one of another polygon, as those of tiles do.
static bool is_seam(const Probe *probe, const Edge *edge) {
    Region middle = region_round(lerp(edge->from, edge->to, 0.5), 0);
    const Edges *edges = probe_edges(probe, middle, 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *twin = &edges->items[i];
        if (twin->id.obstacle == edge->id.obstacle ||
            max_norm(sub(twin->from, edge->to)) > probe->tolerance / 4 ||
            max_norm(sub(twin->to, edge->from)) > probe->tolerance / 4)
            continue;
        middle.reach = probe->tolerance;
        const Shape *own = lr_solids_find(probe->solids, middle, edge->id.obstacle),
                    *other = lr_solids_find(probe->solids, middle, twin->id.obstacle);
        if (!own || !other) continue;
        Vec skin = mul(unit_or(perp(sub(edge->to, edge->from)), (Vec){0, 0}), END_SKIN * probe->tolerance);
        if (!lr_shape_encloses(own, add(middle.from, skin))) skin = neg(skin);
        if (lr_shape_encloses(own, add(middle.from, skin)) &&
            lr_shape_encloses(other, sub(middle.from, skin)))
            return true;
    }
    return false;
}

// No free point lies on a seam's outline, and deep in a tile map nearly all edges are seams.
static void drop_seams(const Probe *probe, Edges *edges) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        if (!is_seam(probe, &edges->items[i])) edges->items[kept++] = edges->items[i];
    }
    edges->count = kept;
}

static void search_edges(Search *search, const Probe *neighbours, const Edges *edges) {
    search->pair[0] = search->pair[1] = NULL;
    for (uint32_t i = 0; i < edges->count; i++) {
        Outline outlines[3];
        int count = outlines_of(search, &edges->items[i], outlines);
        for (int k = 0; k < count; k++) consider(search, project(&outlines[k], search->origin));
    }
    for (uint32_t i = 0; i < edges->count; i++) consider_meetings(search, neighbours, &edges->items[i]);
}

bool lr_nearest_free(const Probe *probe, const Probe *walls, double radius, double range, Vec *point) {
    if (lr_probe_is_free(probe, *point, radius)) return true;
    Nearby around = {0}, beside = {0};
    Probe wide = *probe, neighbours = *probe;
    wide.nearby = &around;
    neighbours.nearby = &beside;

    Search search = {.probe = probe, .walls = walls, .origin = *point, .radius = radius};
    range = min_of(range, 4 * (probe->solids->extent + max_norm(*point) + radius));
    for (int halvings = 14; halvings >= 0 && !search.found && !probe_failed(probe); halvings -= 2) {
        search.best_distance = ldexp(range, -halvings);
        probe_edges(&wide, region_round(*point, search.best_distance + radius), 0);
        drop_seams(&neighbours, &around.edges);
        search_edges(&search, &neighbours, &around.edges);
    }
    array_free(probe->memory, &around.edges);
    array_free(probe->memory, &beside.edges);
    if (search.found) *point = search.best;
    return search.found;
}
