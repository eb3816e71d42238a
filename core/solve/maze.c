#include "solve/maze.h"

#include "base/hash_set.h"

// Of a new level's diagonal. Where it shares walls with the old one, its new tiles stop short of the edge.
#define MARGIN 0.125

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
    Box box = lr_shape_box(newcomer), level = box_grown(box, MARGIN * distance(box.low, box.high));
    for (const Node *node = path->nodes.items; node <= &array_last(&path->nodes); node++) {
        if (!box_holds(level, (Box){node->center, node->center})) return false;
    }
    Probe alone = workspace_probe(work, MOVER_CACHE, probe->viewer, probe->tolerance),
          older = workspace_probe(work, WALLS_CACHE, probe->viewer, probe->tolerance);
    alone.only = older.except = newcomer;
    Edges crossed = find_crossed(&alone, path);
    bool is_new = crossed.count > FEW_CROSSED && 3 * wall_length(&alone, box) > wall_length(&older, box);
    array_free(probe->memory, &crossed);
    return is_new;
}

// The corners, within a box, of the clusters that the path runs through.
static HashSet find_maze(const Probe *probe, const Path *path, Box level) {
    Edges crossed = find_crossed(probe, path);
    Flood flood = {.probe = probe, .radius = path->radius, .within = box_grown(level, probe->tolerance)};
    FOR_EACH_IN(const Edge, seed, crossed) flood_cluster(&flood, seed);
    array_free(probe->memory, &crossed);
    array_free(probe->memory, &flood.cluster);
    return flood.reached;
}

// An edit renames the corners that it changes, so they are found by their place.
static bool is_held(const Probe *probe, const HashSet *maze, const Node *node) {
    Region corner = region_round(node->center, probe->tolerance);
    const Edges *near = edges_near(probe, corner);
    FOR_EACH_IN(const Edge, edge, *near) {
        if (reaches_into(edge, corner) && !lr_hash_set_has(maze, hash_corner(edge->id))) return true;
    }
    return node->is_stranded;
}

Flags lr_find_loose(const Probe *probe, const Path *path, Box level) {
    HashSet maze = find_maze(probe, path, level);
    Flags is_loose = {0};
    FOR_EACH_IN(const Node, node, path->nodes)
        (void)array_push(probe->memory, &is_loose, node->reach == 0 || !is_held(probe, &maze, node));
    lr_hash_set_free(probe->memory, &maze);
    return is_loose;
}
