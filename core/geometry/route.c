// A* over points just outside corners. A corner joins the graph only when its solid blocks a way that was
// tried, so the cost follows the detour and not the world.
#include "geometry/route.h"

#include "geometry/cast.h"

enum {
    MAX_STOPS = 1024,
    STRETCH = 32, // vertices of a long ring that join the graph together
    START = 0,
    GOAL = 1,
};

typedef struct {
    Vec point;
    double cost;
    uint32_t parent;
    bool is_settled;
} Stop;

typedef struct {
    const Probe *probe;
    double radius, longest;
    Array(Stop) stops;
    Array(CornerId) known; // the first vertex of each stretch that has joined
} Graph;

static void add_stop(Graph *graph, Vec point) {
    if (graph->stops.count >= MAX_STOPS || !lr_probe_is_free(graph->probe, point, graph->radius)) return;
    (void)array_push(graph->probe->memory, &graph->stops, (Stop){point, INFINITY, START, false});
}

// The vertices of a polygon drawn round the corner's disc; those inside a solid drop out.
static void add_corner(Graph *graph, const Shape *shape, uint32_t vertex) {
    Edge edge = lr_shape_edge(shape, vertex);
    if (!edge.has_corner) return;
    double reach = edge.radius + graph->radius, skin = 4 * END_SKIN * graph->probe->tolerance;
    if (shape->count > 2) {
        uint32_t before = vertex;
        do before = (before + shape->count - 1) % shape->count;
        while (same_point(shape->points[before], edge.from));
        Vec arriving = unit_or(sub(edge.from, shape->points[before]), (Vec){1, 0});
        Vec leaving = unit_or(sub(edge.to, edge.from), arriving);
        double turn = angle_between(arriving, leaving);
        int count = fabs(turn) > 0.6 * PI ? 2 : 1;
        for (int i = 0; i < count; i++) {
            Vec outward = rotate(mul(perp(arriving), -sign_of(turn)), from_angle(turn * (i + 0.5) / count));
            add_stop(graph, add_scaled(edge.from, outward, (reach + skin) / lr_cos(0.5 * turn / count)));
        }
        return;
    }
    enum { SIDES = 12 };
    for (int i = 0; i < SIDES; i++) {
        add_stop(graph,
                 add_scaled(edge.from, from_angle(2 * PI * i / SIDES), (reach + skin) / lr_cos(PI / SIDES)));
    }
}

static void add_stretch(Graph *graph, const Shape *shape, uint32_t vertex) {
    CornerId stretch = {shape->obstacle, vertex - vertex % STRETCH};
    for (uint32_t i = 0; i < graph->known.count; i++) {
        if (same_corner(graph->known.items[i], stretch)) return;
    }
    if (graph->known.count >= MAX_STOPS || !array_push(graph->probe->memory, &graph->known, stretch)) return;
    for (uint32_t i = stretch.vertex; i < stretch.vertex + STRETCH && i < shape->count; i++)
        add_corner(graph, shape, i);
}

// Every solid at the point of a hit joins, so that the search finds its way along a wall of tiles.
static void add_solids_at(Graph *graph, const Hit *hit) {
    Region around = {hit->edge.from, hit->edge.to,
                     hit->edge.radius + 2 * graph->radius + END_SKIN * graph->probe->tolerance};
    TreeSearch search;
    lr_tree_search(&search, &graph->probe->solids->tree, around);
    for (const Shape *shape; (shape = lr_tree_next(&search));) {
        if (shape->obstacle == hit->edge.id.obstacle) {
            add_stretch(graph, shape, hit->edge.id.vertex);
            add_stretch(graph, shape, (hit->edge.id.vertex + 1) % shape->count);
        } else if (shape->count <= STRETCH && probe_meets(graph->probe, shape)) {
            add_stretch(graph, shape, 0);
        }
    }
}

// A rope may lie a few skins deep in a round solid, but a new way must not squeeze between two that touch.
static bool is_way_open(const Graph *graph, Vec from, Vec to) {
    double least_radius = (4 * ROPE_SKIN - 3) * graph->probe->tolerance;
    return lr_rope_fits(graph->probe, from, to, max_of(graph->radius, least_radius));
}

static void try_way(Graph *graph, uint32_t from, uint32_t to) {
    Stop start = graph->stops.items[from], *end = &graph->stops.items[to];
    double cost = start.cost + distance(start.point, end->point);
    if (end->is_settled || cost >= end->cost) return;
    Hit hit;
    if (is_way_open(graph, start.point, end->point)) {
        end->cost = cost;
        end->parent = from;
    } else if (lr_cast(graph->probe, start.point, end->point, graph->radius, &hit)) {
        add_solids_at(graph, &hit);
    }
}

static bool most_promising(const Graph *graph, uint32_t *index) {
    double least = graph->longest;
    for (uint32_t i = 0; i < graph->stops.count; i++) {
        const Stop *stop = &graph->stops.items[i];
        double estimate = stop->cost + distance(stop->point, graph->stops.items[GOAL].point);
        if (stop->is_settled || estimate >= least) continue;
        least = estimate;
        *index = i;
    }
    return least < graph->longest;
}

static bool search(Graph *graph) {
    for (uint32_t next = START; !probe_failed(graph->probe) && most_promising(graph, &next);) {
        if (next == GOAL) return true;
        graph->stops.items[next].is_settled = true;
        uint32_t old_count = graph->stops.count;
        for (uint32_t i = 0; i < old_count; i++) try_way(graph, next, i);

        // Stops that those tries added may be best reached from any settled one.
        uint32_t new_count = graph->stops.count;
        for (uint32_t i = old_count; i < graph->stops.count; i++) {
            for (uint32_t from = 0; from < old_count; from++) {
                Stop start = graph->stops.items[from];
                bool may_grow = i < new_count;
                if (!start.is_settled) continue;
                if (may_grow || is_way_open(graph, start.point, graph->stops.items[i].point)) {
                    try_way(graph, from, i);
                }
            }
        }
    }
    return false;
}

bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, Points *waypoints) {
    Graph graph = {.probe = probe, .radius = radius, .longest = distance(from, to) + excess};
    bool found = array_push(probe->memory, &graph.stops, (Stop){from, 0, START, false}) &&
                 array_push(probe->memory, &graph.stops, (Stop){to, INFINITY, START, false}) &&
                 search(&graph);
    uint32_t count = waypoints->count;
    for (uint32_t i = GOAL; found && i != START; i = graph.stops.items[i].parent) count++;
    found = found && array_reserve(probe->memory, waypoints, count);
    if (found) {
        waypoints->count = count;
        for (uint32_t i = GOAL; i != START; i = graph.stops.items[i].parent) {
            waypoints->items[--count] = graph.stops.items[i].point;
        }
    }
    array_free(probe->memory, &graph.stops);
    array_free(probe->memory, &graph.known);
    return found;
}
