#include "solve/maze.h"

#include "base/hash_set.h"
#include "geometry/cast.h"
#include "solve/outline.h"

enum {
    MOST_DOORS = 4,  // that one edit shuts on a path
    LEAST_MAZE = 64, // edges of an island: of solids that leave the rope no gap between them
};

typedef struct {
    const Probe *probe;
    double radius; // the rope's
    Box within;
    HashSet reached; // corners
    Edges island;
} Flood;

static uint64_t name_of(CornerId corner) {
    return hash_with(0, (uint64_t)corner.obstacle << 32 | corner.vertex);
}

static const Edges *edges_near(const Probe *probe, Region region) {
    nearby_forget(probe->nearby);
    return probe_edges(probe, region, 0);
}

static bool reaches_into(const Edge *edge, Region region) {
    return lr_edge_gap(edge, region.from, region.to) <= region.reach;
}

static void add_to_island(Flood *flood, const Edge *edge) {
    Memory *memory = flood->probe->memory;
    if (boxes_overlap(flood->within, box_grown(box_of(edge->from, edge->to), edge->radius)) &&
        lr_hash_set_add(memory, &flood->reached, name_of(edge->id)))
        (void)array_push(memory, &flood->island, *edge);
}

// Leaves the island empty if it has been flooded before.
static void flood_island(Flood *flood, const Edge *seed) {
    flood->island.count = 0;
    add_to_island(flood, seed);
    for (uint32_t i = 0; i < flood->island.count; i++) {
        const Edge *edge = &flood->island.items[i];
        Region shore = {edge->from, edge->to,
                        edge->radius + max_of(2 * flood->radius - ROPE_SLOP * flood->probe->tolerance,
                                              flood->probe->tolerance)};
        const Edges *near = edges_near(flood->probe, shore);
        FOR_EACH_IN(const Edge, other, *near) {
            if (reaches_into(other, shore)) add_to_island(flood, other);
        }
    }
}

// The corners of the large islands that the path plainly runs through.
static HashSet find_maze(const Probe *probe, const Path *path, Box within) {
    Memory *memory = probe->memory;
    Edges crossed = {0};
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Region leg = leg_region(node, path->radius / 2);
        const Edges *near = edges_near(probe, leg);
        FOR_EACH_IN(const Edge, edge, *near) {
            if (reaches_into(edge, leg)) (void)array_push(memory, &crossed, *edge);
        }
    }
    HashSet maze = {0};
    Flood flood = {.probe = probe, .radius = path->radius, .within = within};
    FOR_EACH_IN(const Edge, seed, crossed) {
        flood_island(&flood, seed);
        if (flood.island.count < LEAST_MAZE) continue;
        FOR_EACH_IN(const Edge, edge, flood.island) lr_hash_set_add(memory, &maze, name_of(edge->id));
    }
    array_free(memory, &crossed);
    array_free(memory, &flood.island);
    lr_hash_set_free(memory, &flood.reached);
    return maze;
}

// Whether the walk along the path has passed this wrap's corner before, on the same side.
static bool is_met_again(Memory *memory, HashSet *met, const Node *node) {
    return !lr_hash_set_add(memory, met, hash_with(name_of(node->corner), node->reach > 0));
}

// A wall across a coil counts once, and so does one that covers several wraps.
bool lr_path_meets_many_walls(const Probe *probe, const Path *path) {
    HashSet met = {0};
    int doors = 0;
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes) && doors <= MOST_DOORS;
         node++) {
        Region leg = leg_region(node, path->radius);
        doors += !lr_rope_fits(probe, leg.from, leg.to, leg.reach) &&
                 probe_is_open(probe, leg.from, leg.reach) && !is_met_again(probe->memory, &met, node);
    }
    lr_hash_set_free(probe->memory, &met);
    return doors > MOST_DOORS;
}

double lr_path_laps(Memory *memory, const Path *path) {
    HashSet met = {0}; // in this lap
    double laps = 0;
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        laps += floor(fabs(node->span) / (2 * PI));
        if (!is_met_again(memory, &met, node)) continue;
        laps++;
        lr_hash_set_free(memory, &met);
        is_met_again(memory, &met, node);
    }
    lr_hash_set_free(memory, &met);
    return laps;
}

// Sets a flag for each wrap in a lap, which runs from one pass of a corner to the next.
static void mark_laps(Memory *memory, const Path *path, bool *is_held) {
    const Node *nodes = path->nodes.items;
    uint32_t hand = path->nodes.count - 1, open_laps = 0;
    HashSet later = {0}, earlier = {0};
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
void lr_path_outline_less_maze(const Probe *probe, const Path *path, Box within, bool keeps_laps,
                               Points *points) {
    Memory *memory = probe->memory;
    const Node *nodes = path->nodes.items;
    uint32_t hand = path->nodes.count - 1;
    bool *is_held = lr_allocate(memory, path->nodes.count * sizeof *is_held);
    if (!is_held) return;
    if (keeps_laps) mark_laps(memory, path, is_held);
    HashSet maze = find_maze(probe, path, within);
    for (uint32_t i = 1; i < hand; i++)
        is_held[i] |= nodes[i].is_stranded || !lr_hash_set_has(&maze, name_of(nodes[i].corner));
    for (uint32_t i = 1; i < hand; i++) {
        if (is_held[i - 1] || is_held[i] || is_held[i + 1])
            lr_arc_outline(probe, path, &nodes[i], 0, nodes[i].span, FOLLOW_STEP, points);
    }
    (void)array_push(memory, points, nodes[hand].center);
    lr_hash_set_free(memory, &maze);
    lr_free(memory, is_held, path->nodes.count * sizeof *is_held);
}
