// The nearest free point lies on the outline of some solid grown by the radius: straight out from one line or
// circle of it, or where two of them meet. Squares are split, nearest first, until each has few edges to pair
// up. One that a single edge or solid covers is dropped, so the cost follows the solids that lie nearer than
// the answer. One that must be in sight may also lie on the edge of a shadow, so a wall that hides a nearer
// point adds those lines, and the search is made again.
#include "geometry/free_point.h"

#include "geometry/cast.h"

enum {
    FEW_EDGES = 6, // cost less to pair up than to split
    // Edges that meet or lie on each other never part. So a square gets one split that drops none for each
    // FEW_EDGES of them, and at most this many.
    MAX_IDLE_SPLITS = 10,
    FIRST_RANGE_HALVINGS = 14, // most points are barely buried, so the search starts this much smaller
    // How far a point on a surface looks for room in its sight, in radii: to the back of a wedge of half a
    // degree.
    SIGHT_RANGE = 256,
};
#define ROOT_2 1.4142135623730951

// A circle, or the line through `point` along the unit vector `along`.
typedef struct {
    Vec point, along;
    double radius;
    bool is_line;
} Outline;

typedef struct {
    const Probe *probe, *walls;
    Vec origin, eye, best;    // `walls` must not come between the eye and the answer
    const Region *lane;       // when not null, holds the answer
    double radius, clearance; // the second is at least a skin
    double searched, range;   // nothing nearer than the first is free, and edges are known out to the second
    double best_distance;
    bool found;
    const Shape *encloser; // of the last point that had one, and so most likely of the next
    Edges edges;           // a stack of each square's
    Array(Outline) outlines;
    Array(Outline) limits;  // of the lane and of shadows
    double hidden_distance; // to the nearest point that has added a shadow
} Search;

typedef struct {
    Vec center;
    double half;          // of a side
    uint32_t first, end;  // the edges that can matter within it
    uint32_t idle_splits; // in a row
} Square;

static bool is_enclosed(Search *search, Vec point) {
    if (search->encloser && lr_shape_encloses(search->encloser, point)) return true;
    const Shape *shape = lr_probe_encloser(search->probe, point);
    if (shape) search->encloser = shape;
    return shape != NULL;
}

// From the point to the edge's surface. It costs less than edge_contact, and may be out by a few roundings.
static inline double gap_to(const Edge *edge, Vec point) {
    return sqrt(squared_segment_distance(edge->from, edge->to, point)) - edge->radius;
}

// Adds the lines of sight that pass a skin from a disc, unless they are known.
static void add_shadow(Search *search, Vec center, double radius) {
    Vec offset = sub(center, search->eye);
    double reach = radius + ROPE_SKIN * search->probe->tolerance, squared = dot(offset, offset);
    for (int side = -1; side <= 1 && squared > reach * reach; side += 2) {
        Vec along = mul(rotate(offset, (Vec){sqrt(squared - reach * reach), side * reach}), 1 / squared);
        for (uint32_t i = 0; i < search->limits.count; i++) {
            if (same_point(search->limits.items[i].along, along)) return;
        }
        (void)array_push(search->probe->memory, &search->limits, (Outline){search->eye, along, 0, true});
    }
}

// Of the walls that hide a point. False if they were all known.
static bool add_shadows(Search *search, Vec hidden) {
    uint32_t known = search->limits.count;
    const Edges *walls = probe_edges(search->walls, (Region){search->eye, hidden, 0}, 0);
    for (uint32_t i = 0; i < walls->count; i++) {
        const Edge *wall = &walls->items[i];
        if (lr_edge_gap(wall, search->eye, hidden) > search->probe->tolerance) continue;
        add_shadow(search, wall->from, wall->radius);
        add_shadow(search, wall->to, wall->radius);
    }
    return search->limits.count > known;
}

static void consider(Search *search, const Square *square, Vec point) {
    double tolerance = search->probe->tolerance, away = distance(point, search->origin);
    if (!(away < search->best_distance) || max_norm(sub(point, square->center)) > square->half + tolerance)
        return;
    for (uint32_t i = square->first; i < square->end; i++) {
        if (gap_to(&search->edges.items[i], point) < search->clearance - tolerance) return;
    }
    if ((search->lane && !region_holds_disc(search->lane, point, 0)) || is_enclosed(search, point)) return;
    if (search->walls && !lr_rope_fits(search->walls, search->eye, point, 0)) {
        if (add_shadows(search, point)) search->hidden_distance = min_of(search->hidden_distance, away);
        return;
    }
    search->best = point;
    search->best_distance = away;
    search->found = true;
}

static Vec project(const Outline *outline, Vec point) {
    Vec offset = sub(point, outline->point);
    if (outline->is_line) return add_scaled(outline->point, outline->along, dot(offset, outline->along));
    return add_scaled(outline->point, unit_or(offset, (Vec){0, -1}), outline->radius);
}

static double distance_to(const Outline *outline, Vec point) {
    Vec offset = sub(point, outline->point);
    return fabs(outline->is_line ? cross(outline->along, offset) : norm(offset) - outline->radius);
}

static bool coincide(const Outline *a, const Outline *b, const Square *square, double margin) {
    if (a->is_line != b->is_line) return false;
    if (!a->is_line) return a->radius == b->radius && max_norm(sub(a->point, b->point)) <= margin;
    return fabs(cross(a->along, b->along)) * square->half <= margin &&
           distance_to(a, project(b, square->center)) <= margin;
}

// Flush tiles give each line and corner many times over.
static void add_outline(Search *search, const Square *square, Outline outline) {
    double tolerance = search->probe->tolerance;
    if (distance_to(&outline, square->center) > ROOT_2 * square->half + tolerance ||
        distance_to(&outline, search->origin) >= search->best_distance)
        return;
    for (uint32_t i = 0; i < search->outlines.count; i++) {
        if (coincide(&search->outlines.items[i], &outline, square, tolerance / 8)) return;
    }
    (void)array_push(search->probe->memory, &search->outlines, outline);
}

// The circle at the far end belongs to the next edge. One where the outline is flat or hollow is buried.
static void add_outlines(Search *search, const Square *square, const Edge *edge) {
    double reach = edge->radius + search->clearance;
    if (edge->has_corner) add_outline(search, square, (Outline){.point = edge->from, .radius = reach});
    if (same_point(edge->from, edge->to)) return;
    Vec along = unit_or(sub(edge->to, edge->from), (Vec){1, 0});
    for (int side = -1; side <= 1; side += 2)
        add_outline(search, square,
                    (Outline){add_scaled(edge->from, perp(along), side * reach), along, 0, true});
}

// Returns how many points that is.
static int chord_ends(Vec middle, Vec along, double radius, double height, Vec points[2]) {
    if (fabs(height) > radius) return 0;
    double half = sqrt((radius - height) * (radius + height));
    points[0] = add_scaled(middle, along, half);
    points[1] = add_scaled(middle, along, -half);
    return 2;
}

static int meetings_of(const Outline *a, const Outline *b, Vec points[2]) {
    if (b->is_line && !a->is_line) return meetings_of(b, a, points);
    Vec offset = sub(b->point, a->point);
    if (b->is_line) {
        double sine = cross(a->along, b->along);
        if (sine != 0) points[0] = add_scaled(a->point, a->along, cross(offset, b->along) / sine);
        return sine != 0;
    }
    if (a->is_line)
        return chord_ends(project(a, b->point), a->along, b->radius, cross(a->along, offset), points);
    double apart = norm(offset);
    if (apart == 0) return 0;
    double height = (apart * apart + (a->radius - b->radius) * (a->radius + b->radius)) / (2 * apart);
    return chord_ends(add_scaled(a->point, offset, height / apart), mul(perp(offset), 1 / apart), a->radius,
                      height, points);
}

static void pair_up(Search *search, const Square *square) {
    search->outlines.count = 0;
    for (uint32_t i = square->first; i < square->end; i++)
        add_outlines(search, square, &search->edges.items[i]);
    for (uint32_t i = 0; i < search->limits.count; i++) add_outline(search, square, search->limits.items[i]);
    const Outline *outlines = search->outlines.items;
    for (uint32_t i = 0; i < search->outlines.count; i++)
        consider(search, square, project(&outlines[i], search->origin));
    for (uint32_t a = 0; a < search->outlines.count; a++) {
        if (distance_to(&outlines[a], search->origin) >= search->best_distance) continue;
        for (uint32_t b = a + 1; b < search->outlines.count; b++) {
            Vec points[2];
            for (int i = 0, count = meetings_of(&outlines[a], &outlines[b], points); i < count; i++)
                consider(search, square, points[i]);
        }
    }
}

// Takes over those of the larger square's edges that can matter. False if one of them covers the square.
static bool narrow(Search *search, Square *square) {
    Edges *edges = &search->edges;
    uint32_t first = square->first, end = square->end;
    double reach = ROOT_2 * square->half + 2 * search->probe->tolerance;
    if (!array_reserve(search->probe->memory, edges, end + (end - first))) return false;
    edges->count = end;
    for (uint32_t i = first; i < end; i++) {
        double spare = gap_to(&edges->items[i], square->center) - search->clearance;
        if (spare < -reach) return false;
        if (spare <= reach) edges->items[edges->count++] = edges->items[i];
    }
    square->idle_splits = edges->count - end < end - first ? 0 : square->idle_splits + 1;
    square->first = end;
    square->end = edges->count;
    return true;
}

static bool is_deep_in_a_solid(Search *search, const Square *square) {
    if (distance(square->center, search->origin) >= search->range || !is_enclosed(search, square->center))
        return false;
    double depth = ROOT_2 * square->half - search->clearance + 2 * search->probe->tolerance;
    for (uint32_t i = square->first; i < square->end; i++) {
        const Edge *edge = &search->edges.items[i];
        if (edge->id.obstacle == search->encloser->obstacle && gap_to(edge, square->center) < depth)
            return false;
    }
    return true;
}

static void search_square(Search *search, Square square) {
    Vec offset = sub(search->origin, square.center), size = {fabs(offset.x), fabs(offset.y)};
    Vec nearest = {max_of(size.x - square.half, 0), max_of(size.y - square.half, 0)},
        farthest = {size.x + square.half, size.y + square.half};
    if (norm(nearest) >= search->best_distance || norm(farthest) < search->searched ||
        !narrow(search, &square) || square.first == square.end || is_deep_in_a_solid(search, &square))
        return;
    if (square.end - square.first <= FEW_EDGES * (1 + square.idle_splits) ||
        square.idle_splits > MAX_IDLE_SPLITS) {
        pair_up(search, &square);
    } else {
        Vec middle = square.center, toward = {sign_of(offset.x), sign_of(offset.y)};
        square.half /= 2;
        for (int i = 0; i < 4; i++) {
            square.center = add_scaled(
                middle, (Vec){i % 2 ? -toward.x : toward.x, i / 2 ? -toward.y : toward.y}, square.half);
            search_square(search, square);
        }
    }
}

static bool find_nearest(Search search, double range, Vec *point) {
    const Probe *probe = search.probe;
    search.origin = *point;
    search.clearance = max_of(search.radius, END_SKIN * probe->tolerance);
    range = min_of(range, 4 * (probe->solids->extent + max_norm(*point) + search.radius));
    for (int halvings = FIRST_RANGE_HALVINGS; halvings >= 0 && !search.found && !probe_failed(probe);
         halvings -= 2) {
        search.searched = search.range;
        search.range = search.best_distance = ldexp(range, -halvings);
        do {
            search.hidden_distance = INFINITY;
            if (array_copy(probe->memory, &search.edges,
                           probe_edges(probe, region_round(*point, search.range + search.radius), 0)))
                search_square(&search, (Square){*point, search.range, 0, search.edges.count, 0});
        } while (search.hidden_distance < search.best_distance - END_SLOP * probe->tolerance);
    }
    nearby_forget(probe->nearby); // it may be a very long list
    array_free(probe->memory, &search.edges);
    array_free(probe->memory, &search.outlines);
    array_free(probe->memory, &search.limits);
    if (search.found) *point = search.best;
    return search.found;
}

bool lr_nearest_free(const Probe *probe, const Probe *walls, double radius, double range, Vec *point) {
    return lr_probe_is_free(probe, *point, radius) ||
           find_nearest((Search){.probe = probe, .walls = walls, .eye = *point, .radius = radius}, range,
                        point);
}

bool lr_place_disc(const Probe *probe, const Probe *walls, double radius, Vec *point) {
    if (lr_probe_is_free(probe, *point, radius)) return true;
    Search search = {.probe = probe, .walls = walls, .eye = *point, .radius = radius};
    double skin = END_SKIN * probe->tolerance;
    bool is_on_a_surface = !lr_probe_is_free(probe, *point, 0) &&
                           (probe_is_open(probe, *point, 0) ||
                            find_nearest((Search){.probe = probe}, SIGHT_RANGE * skin, &search.eye));
    return (is_on_a_surface && find_nearest(search, SIGHT_RANGE * max_of(radius, skin), point)) ||
           find_nearest((Search){.probe = probe, .radius = radius}, INFINITY, point);
}

bool lr_place_disc_on_line(const Probe *probe, double radius, Vec to, Vec *point) {
    if (lr_probe_is_free(probe, *point, radius)) return true;
    Region lane = {*point, to, radius};
    Search search = {.probe = probe, .lane = &lane, .radius = radius};
    Vec along = unit_or(sub(to, *point), (Vec){1, 0});
    for (int side = -1; side <= 1; side += 2) {
        Vec beside = add_scaled(*point, perp(along), side * (radius - END_SKIN * probe->tolerance));
        (void)array_push(probe->memory, &search.limits, (Outline){beside, along, 0, true});
    }
    return find_nearest(search, distance(*point, to) + radius, point);
}
