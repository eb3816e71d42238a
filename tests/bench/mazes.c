// Routes through a maze: a reset, and another maze that is swapped in under the rope.
#include <math.h>
#include <stdlib.h>

#include "../core/stress/stress.h"
#include "bench.h"

#define TILE 10.0
enum { MAZES = 3, SMALL = 81, LARGE = 257 }; // sides, in tiles
enum { TILES_PER_GAP = 1000 };

// From 0 to below `count`.
static int draw(uint32_t *seed, int count) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)(*seed >> 16) % count;
}

// A depth-first walk, which leaves one way between any two places.
static bool *dig_maze(int side, uint32_t seed) {
    bool *tiles = malloc((size_t)side * (size_t)side * sizeof *tiles);
    int *trail = malloc((size_t)side * (size_t)side * sizeof *trail), depth = 0;
    if (!tiles || !trail) abort();
    for (int i = 0; i < side * side; i++) tiles[i] = true;
    tiles[trail[0] = side + 1] = false;
    while (depth >= 0) {
        int here = trail[depth], column = here % side, row = here / side, steps[4], count = 0;
        if (column > 1 && tiles[here - 2]) steps[count++] = -1;
        if (column < side - 2 && tiles[here + 2]) steps[count++] = 1;
        if (row > 1 && tiles[here - 2 * side]) steps[count++] = -side;
        if (row < side - 2 && tiles[here + 2 * side]) steps[count++] = side;
        if (count == 0) {
            depth--;
            continue;
        }
        int step = steps[draw(&seed, count)];
        tiles[here + step] = tiles[trail[++depth] = here + 2 * step] = false;
    }
    free(trail);
    return tiles;
}

// Each gap closes a loop, and so leaves a large block of wall standing free.
static void knock_gaps(bool *tiles, int side, uint32_t seed) {
    for (int gaps = side * side / TILES_PER_GAP; gaps > 0; gaps--) {
        int row = 1 + 2 * draw(&seed, side / 2), column = 2 + 2 * draw(&seed, side / 2 - 1);
        tiles[row * side + column] = false;
    }
}

static double time_swap(LariatObstacle map, int side, uint32_t seed, bool has_gaps) {
    bool *tiles = dig_maze(side, seed);
    if (has_gaps) knock_gaps(tiles, side, seed);
    double start = bench_clock();
    must(lariat_tiles_set_all(map, tiles, (size_t)side * (size_t)side));
    double time = bench_clock() - start;
    free(tiles);
    return time;
}

typedef struct {
    double reset, swap;
} MazeCost;

static MazeCost measure_mazes(int side, bool has_gaps) {
    LariatWorld *world;
    LariatObstacle map;
    LariatSolver solver;
    LariatVec first = {1.5 * TILE, 1.5 * TILE}, last = {(side - 1.5) * TILE, (side - 1.5) * TILE};
    must(lariat_world_create(NULL, &world));
    must(lariat_tiles_create(world, &(LariatTilesDef){{0, 0}, side, side, TILE, TILE, false}, NULL, &map));
    time_swap(map, side, 0, false);
    must(lariat_solver_create(world, first, NULL, &solver));
    MazeCost mean = {0};
    for (uint32_t seed = 1; seed <= MAZES; seed++) {
        double start = bench_clock();
        must(lariat_solver_reset(solver, first, last));
        mean.reset += (bench_clock() - start) / MAZES;
        mean.swap += time_swap(map, side, seed, has_gaps) / MAZES;
    }
    lariat_world_destroy(world);
    return mean;
}

// The first maze that grows on a rope which lies across the empty map.
static double time_burial(bool has_slack) {
    double mean = 0, width = SMALL * TILE;
    for (uint32_t seed = 1; seed <= MAZES; seed++) {
        LariatWorld *world;
        LariatObstacle map;
        LariatRope rope;
        must(lariat_world_create(NULL, &world));
        must(lariat_tiles_create(world, &(LariatTilesDef){{0, 0}, SMALL, SMALL, TILE, TILE, false}, NULL,
                                 &map));
        must(lariat_rope_create(world, (LariatVec){1.5 * TILE, 1.5 * TILE}, NULL, &rope));
        must(lariat_solver_move(rope.solver, LARIAT_HAND, (LariatVec){width - 1.5 * TILE, width - 1.5 * TILE},
                                NULL));
        if (has_slack) must(lariat_rope_set_deployed(rope, 2 * width));
        for (int frame = 0; frame < 30; frame++) must(lariat_world_update(world, FRAME));
        mean += time_swap(map, SMALL, seed, false) / MAZES;
        lariat_world_destroy(world);
    }
    return mean;
}

static void print_growth(const char *work, double small, double large) {
    double growth = large / small * SMALL * SMALL / LARGE / LARGE;
    print_row(work, duration(small), "", text("%.2fx as much a tile at 257x257", growth), at_most(growth, 2));
}

void bench_mazes(void) {
    MazeCost small = measure_mazes(SMALL, false), large = measure_mazes(LARGE, false);
    print_growth("A `reset` across an 81x81 maze", small.reset, large.reset);
    print_growth("Another maze swapped in under that rope", small.swap, large.swap);
    print_growth("One with blocks that stand free", measure_mazes(SMALL, true).swap,
                 measure_mazes(LARGE, true).swap);
    double slack = time_burial(true);
    print_row("A maze built on a slack rope", duration(slack), "",
              text("%.1fx on a taut one", slack / time_burial(false)), "");
}
