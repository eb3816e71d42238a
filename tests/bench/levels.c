// Tile maps: loading, craters, and the worst call while a level is played.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../core/stress/stress.h"
#include "bench.h"

#define TILE 16.0
enum { RUNS = 5, CRATERS = 100, COLUMNS = 80, ROWS = 45, FRAMES = 3600, MAX_PLAYERS = 4 };

// Caves, in which two tiles in five are rock.
static bool is_rock(int column, int row) {
    return sin(0.21 * column + 2 * sin(0.13 * row)) + sin(0.27 * row + 2 * sin(0.09 * column)) > 0.3;
}

static bool *draw_caves(int columns, int rows) {
    bool *tiles = malloc((size_t)columns * (size_t)rows * sizeof *tiles);
    if (!tiles) abort();
    for (int i = 0; i < columns * rows; i++) tiles[i] = is_rock(i % columns, i / columns);
    return tiles;
}

static LariatObstacle load(LariatWorld *world, const bool *tiles, int columns, int rows) {
    LariatObstacle map;
    must(lariat_tiles_create(world, &(LariatTilesDef){{0, 0}, columns, rows, TILE, TILE, false}, NULL, &map));
    must(lariat_tiles_set_all(map, tiles, (size_t)columns * (size_t)rows));
    return map;
}

typedef struct {
    double load, bytes, crater; // the first two for each tile
} MapCost;

static MapCost measure_map(int side) {
    MapCost cost = {INFINITY, 0, INFINITY};
    bool *tiles = draw_caves(side, side);
    for (int run = 0; run < RUNS; run++) {
        Ledger ledger = {0};
        LariatWorld *world;
        must(lariat_world_create(&(LariatWorldDef){.allocate = ledger_allocate, .allocate_context = &ledger},
                                 &world));
        double start = bench_clock();
        LariatObstacle map = load(world, tiles, side, side);
        cost.load = fmin(cost.load, (bench_clock() - start) / side / side);
        cost.bytes = (double)ledger.bytes / side / side;

        LariatSolver solver;
        must(lariat_solver_create(world, (LariatVec){0, 0}, NULL, &solver));
        must(lariat_solver_reset(solver, (LariatVec){100, 100}, (LariatVec){2000, 2000}));
        start = bench_clock();
        for (int i = 0; i < CRATERS; i++)
            must(lariat_tiles_set_disc(map, (LariatVec){200 + i % 10 * 180, 200 + (i - i % 10) * 18},
                                       3 * TILE, false));
        cost.crater = fmin(cost.crater, (bench_clock() - start) / CRATERS);
        lariat_world_destroy(world);
    }
    free(tiles);
    return cost;
}

typedef enum { UPDATE, SHOT, CRATER, RESPAWN, CALL_KINDS } Call;

typedef struct {
    LariatBody body;
    LariatRope rope;
} Player;

typedef struct {
    LariatWorld *world;
    LariatObstacle map;
    Player players[MAX_PLAYERS];
    int player_count;
    uint32_t seed;
} Game;

static double chance(Game *game) {
    game->seed = game->seed * 1664525 + 1013904223;
    return game->seed / 4294967296.0;
}

static LariatVec anywhere(Game *game) {
    double x = chance(game), y = chance(game);
    return (LariatVec){(2 + x * (COLUMNS - 4)) * TILE, (2 + y * (ROWS - 4)) * TILE};
}

static Game start_game(const bool *tiles, int player_count) {
    Game game = {.player_count = player_count, .seed = 1};
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &game.world));
    game.map = load(game.world, tiles, COLUMNS, ROWS);
    LariatVec room[] = {{0, 0}, {COLUMNS * TILE, 0}, {COLUMNS * TILE, ROWS * TILE}, {0, ROWS * TILE}};
    must(lariat_obstacle_create(game.world, &(LariatShape){LARIAT_BOUNDARY, room, 4, 0, NULL},
                                &(LariatObstacle){0}));
    for (int i = 0; i < player_count; i++)
        must(lariat_body_create(game.world, anywhere(&game), NULL, &game.players[i].body));
    return game;
}

static void shoot(Game *game, Player *player) {
    LariatBodyState body;
    must(lariat_body_state(player->body, &body));
    LariatVec from = body.position;
    LariatHit hit;
    must(lariat_world_ray_cast(game->world, from,
                               (LariatVec){from.x + 4000 * (chance(game) - 0.5), from.y - 2000}, &hit));
    lariat_destroy(player->rope.solver.object);
    must(lariat_rope_create(game->world, hit.point, NULL, &player->rope));
    must(lariat_rope_attach(player->rope, LARIAT_ANCHOR, hit.obstacle.object, NULL));
    must(lariat_rope_attach(player->rope, LARIAT_HAND, player->body.object, NULL));
    LariatSolverState state;
    must(lariat_solver_state(player->rope.solver, &state));
    must(lariat_solver_configure(player->rope.solver,
                                 &(LariatSolverSettings){state.taut_length + 4 * TILE, false}));
    must(lariat_rope_set_deployed(player->rope, state.taut_length + 4 * TILE));
}

static void blast(Game *game, Player *player) {
    LariatPlace place;
    must(lariat_point_at(player->rope.solver.object, 200 * chance(game), &place));
    place.point.y += 2 * TILE;
    must(lariat_tiles_set_disc(game->map, place.point, 3 * TILE, false));
}

// The rope stays on, and must find its way across the level.
static void respawn(Game *game, Player *player) {
    must(lariat_solver_configure(player->rope.solver, &(LariatSolverSettings){INFINITY, false}));
    must(lariat_body_reset(player->body, anywhere(game)));
}

static void run_about(Game *game, int frame) {
    for (int i = 0; i < game->player_count; i++)
        must(lariat_body_apply_force(game->players[i].body, (LariatVec){frame / 50 % 2 ? 600 : -600, 0}));
    must(lariat_world_update(game->world, FRAME));
}

// Keeps the least time of each call. The players take turns to shoot, blast and respawn.
static void play(const bool *tiles, int player_count, double times[CALL_KINDS][FRAMES]) {
    static const int periods[CALL_KINDS] = {1, 120, 45, 240}, phases[CALL_KINDS] = {0, 0, 20, 170};
    Game game = start_game(tiles, player_count);
    for (int i = 0; i < player_count; i++) shoot(&game, &game.players[i]);
    for (int frame = 0; frame < FRAMES; frame++) {
        Player *player = &game.players[frame / 240 % player_count];
        for (Call call = UPDATE; call < CALL_KINDS; call++) {
            if (frame % periods[call] != phases[call]) continue;
            double start = bench_clock();
            if (call == UPDATE) run_about(&game, frame);
            if (call == SHOT) shoot(&game, player);
            if (call == CRATER) blast(&game, player);
            if (call == RESPAWN) respawn(&game, player);
            double time = bench_clock() - start, *least = &times[call][frame];
            if (*least == 0 || time < *least) *least = time;
        }
    }
    lariat_world_destroy(game.world);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void bench_played_level(int player_count) {
    static const char *const names[CALL_KINDS] = {"update", "shot", "crater", "respawn"};
    static double times[CALL_KINDS][FRAMES];
    memset(times, 0, sizeof times);
    bool *tiles = draw_caves(COLUMNS, ROWS);
    for (int run = 0; run < RUNS; run++) play(tiles, player_count, times);
    free(tiles);
    for (Call call = UPDATE; call < CALL_KINDS; call++)
        qsort(times[call], FRAMES, sizeof(double), compare_times);
    double median = times[UPDATE][FRAMES / 2];
    print_row(text("An 80x45 level, played by %d: the median frame", player_count), duration(median), "", "",
              "");
    for (Call call = UPDATE; call < CALL_KINDS; call++) {
        double worst = times[call][FRAMES - 1];
        print_row(text("Its worst %s", names[call]), duration(worst), "",
                  text("%.1f median frames", worst / median), at_most(worst / median, 20));
    }
}

void bench_levels(void) {
    MapCost small = measure_map(200), large = measure_map(2000);
    print_row("Loading a 2,000x2,000 map", text("%s a tile", duration(large.load)), "",
              text("%.2fx a 200x200 map's", large.load / small.load), at_most(large.load / small.load, 2));
    print_row("What it holds, with its outline", text("%.2f bytes a tile", large.bytes), "", "",
              large.bytes < 2 ? "< 2" : "< 2, **missed**");
    print_row("A crater in it, beside a rope", duration(large.crater), "",
              text("%.2fx one in a 200x200 map", large.crater / small.crater),
              at_most(large.crater / small.crater, 2));
    bench_played_level(1);
    bench_played_level(MAX_PLAYERS);
}
