#include "solve/maze.h"

#include "base/hash_set.h"
#include "solve/outline.h"

enum { FEW_CROSSED = 8 }; // edges: those of four walls

// A flood fill over clusters: solids that leave the rope no gap between them.
typedef struct {
    const Probe *probe;
    double radius; // the rope's
    Box within;
    HashSet reached; // corners
    Edges cluster;
} Flood;

static uint64_t hash_corner(CornerId corner) {
    return hash_with(0, (uint64_t)corner.obstacle << 32 | corner.vertex);
}

static const Edges *edges_near(const Probe *probe, Region region) {
    nearby_forget(probe->nearby);
    return probe_edges(probe, region, 0);
}

static bool reaches_into(const Edge *edge, Region region) {
    return lr_edge_gap(edge, region.from, region.to) <= region.reach;
}

static void add_to_cluster(Flood *flood, const Edge *edge) {
    Memory *memory = flood->probe->memory;
    if (boxes_overlap(flood->within, edge_box(edge)) &&
        lr_hash_set_add(memory, &flood->reached, hash_corner(edge->id)))
        (void)array_push(memory, &flood->cluster, *edge);
}

// Leaves the cluster empty if it has been flooded before.
static void flood_cluster(Flood *flood, const Edge *seed) {
    flood->cluster.count = 0;
    add_to_cluster(flood, seed);
    for (uint32_t i = 0; i < flood->cluster.count; i++) {
        const Edge *edge = &flood->cluster.items[i];
        Region surroundings = {edge->from, edge->to,
                               edge->radius + max_of(2 * flood->radius - ROPE_SLOP * flood->probe->tolerance,
                                                     flood->probe->tolerance)};
        const Edges *near = edges_near(flood->probe, surroundings);
        FOR_EACH_IN(const Edge, other, *near) {
            if (reaches_into(other, surroundings)) add_to_cluster(flood, other);
        }
    }
}

// The edges that the path's centre line runs through, each once.
static Edges find_crossed(const Probe *probe, const Path *path) {
    Edges crossed = {0};
    HashSet listed = {0};
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Region leg = leg_region(node, 0);
        const Edges *near = edges_near(probe, leg);
        FOR_EACH_IN(const Edge, edge, *near) {
            if (reaches_into(edge, leg) && lr_hash_set_add(probe->memory, &listed, hash_corner(edge->id)))
                (void)array_push(probe->memory, &crossed, *edge);
        }
    }
    lr_hash_set_free(probe->memory, &listed);
    return crossed;
}

// Roughly, of the outlines within a box.
static double wall_length(const Probe *probe, Box box) {
    double length = 0;
    const Edges *edges = edges_near(probe, region_of_box(box));
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (boxes_overlap(box, edge_box(edge)))
            length += min_of(distance(edge->from, edge->to) + PI * edge->radius, distance(box.low, box.high));
    }
    nearby_forget(probe->nearby); // a long list would slow every small query
    return length;
}

bool lr_is_new_level(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer) {
    Box box = lr_shape_box(newcomer);
    for (const Node *node = path->nodes.items; node <= &array_last(&path->nodes); node++) {
        if (!box_holds(box_grown(box, probe->tolerance), (Box){node->center, node->center})) return false;
    }
    Probe alone = workspace_probe(work, MOVER_CACHE, probe->viewer, probe->tolerance),
          older = workspace_probe(work, WALLS_CACHE, probe->viewer, probe->tolerance);
    alone.only = older.except = newcomer;
    Edges crossed = find_crossed(&alone, path);
    bool is_new = crossed.count > FEW_CROSSED && 3 * wall_length(&alone, box) > wall_length(&older, box);
    array_free(probe->memory, &crossed);
    return is_new;
}

static bool spans(const Edges *cluster, Box box) {
    Box reach = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    FOR_EACH_IN(const Edge, edge, *cluster) reach = box_union(reach, edge_box(edge));
    return (reach.low.x <= box.low.x && reach.high.x >= box.high.x) ||
           (reach.low.y <= box.low.y && reach.high.y >= box.high.y);
}

// The corners of the clusters that the path runs through, and that span the level.
static HashSet find_maze(const Probe *probe, const Path *path, Box level) {
    Memory *memory = probe->memory;
    Edges crossed = find_crossed(probe, path);
    HashSet maze = {0};
    Flood flood = {.probe = probe, .radius = path->radius, .within = box_grown(level, probe->tolerance)};
    FOR_EACH_IN(const Edge, seed, crossed) {
        flood_cluster(&flood, seed);
        if (!spans(&flood.cluster, box_grown(level, -probe->tolerance))) continue;
        FOR_EACH_IN(const Edge, edge, flood.cluster) lr_hash_set_add(memory, &maze, hash_corner(edge->id));
    }
    array_free(memory, &crossed);
    array_free(memory, &flood.cluster);
    lr_hash_set_free(memory, &flood.reached);
    return maze;
}

// Adds the wrap's corner and side to the set. True if they were there already.
static bool is_met_again(Memory *memory, HashSet *met, const Node *node) {
    return !lr_hash_set_add(memory, met, hash_with(hash_corner(node->corner), node->reach > 0));
}

// Sets a flag for each wrap in a lap, which runs from one pass of a corner to the next.
static void mark_laps(Memory *memory, const Path *path, bool *is_held) {
    const Node *nodes = path->nodes.items;
    uint32_t hand = path->nodes.count - 1, open_laps = 0;
    HashSet later = {0}, earlier = {0};
    // First the flags mark where a lap starts: at a corner that comes again later.
    for (uint32_t i = hand - 1; i > 0; i--) is_held[i] = is_met_again(memory, &later, &nodes[i]);
    for (uint32_t i = 1; i < hand; i++) {
        open_laps += is_held[i];
        is_held[i] = open_laps > 0 || fabs(nodes[i].span) > PI;
        open_laps -= is_met_again(memory, &earlier, &nodes[i]);
    }
    lr_hash_set_free(memory, &later);
    lr_hash_set_free(memory, &earlier);
}

// A wrap that is held needs its neighbours too, which say how far it goes round.
void lr_path_outline_without_maze(const Probe *probe, const Path *path, Box level, Points *points) {
    Memory *memory = probe->memory;
    const Node *nodes = path->nodes.items;
    uint32_t hand = path->nodes.count - 1;
    bool *is_held = lr_allocate(memory, path->nodes.count * sizeof *is_held);
    if (!is_held) return;
    mark_laps(memory, path, is_held);
    HashSet maze = find_maze(probe, path, level);
    for (uint32_t i = 1; i < hand; i++)
        is_held[i] |= nodes[i].is_stranded || !lr_hash_set_has(&maze, hash_corner(nodes[i].corner));
    for (uint32_t i = 1; i < hand; i++) {
        if (is_held[i - 1] || is_held[i] || is_held[i + 1])
            lr_arc_outline(probe, path, &nodes[i], 0, nodes[i].span, FOLLOW_STEP, points);
    }
    (void)array_push(memory, points, nodes[hand].center);
    lr_hash_set_free(memory, &maze);
    lr_free(memory, is_held, path->nodes.count * sizeof *is_held);
}
