// What rollback adds to the updates that it repeats, in a small level and a huge one.
#include <stdlib.h>

#include "../core/support/resting.h"
#include "../core/support/saving.h"
#include "base/vec.h"
#include "bench.h"

enum { BODIES = 10, DEPTH = 8, ROUNDS = 200 };

// Bodies that swing over a floor of boxes, on ropes that wrap a post.
static LariatWorld *build(int boxes) {
    LariatWorld *world;
    LariatObstacle obstacle;
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &world));
    for (int i = 0; i < boxes; i++) {
        int column = i / 10, row = i % 10;
        Vec corner = {16 * column, 300 + 16 * row}, corners[] = {corner, add(corner, (Vec){16, 16})};
        must(lariat_obstacle_create(world, &(LariatShape){LARIAT_RECTANGLE, corners, 2, 0, NULL}, &obstacle));
    }
    for (int i = 0; i < BODIES; i++) {
        Vec anchor = {150 * i, 0};
        LariatRopeDef def = lariat_rope_defaults();
        def.solver.settings.max_length = 200;
        LariatRope rope;
        LariatBody body;
        crowd_add_disc(world, add(anchor, (Vec){0, 90}));
        must(lariat_body_create(world, add(anchor, (Vec){130 + 6 * i, 40}), NULL, &body));
        must(lariat_rope_create(world, anchor, &def, &rope));
        must(lariat_rope_attach(rope, LARIAT_HAND, body.object, NULL));
    }
    return world;
}

// As a game does it: a snapshot after each update, so that it can go back to any.
static void play(LariatWorld *world, LariatSnapshot **history) {
    for (int frame = 0; frame < DEPTH; frame++) {
        must(lariat_world_update(world, FRAME));
        if (!history) continue;
        lariat_snapshot_destroy(history[frame]);
        must(lariat_world_snapshot(world, &history[frame]));
    }
}

static void print_rollback(const char *work, int boxes) {
    LariatWorld *world = build(boxes), *twin = build(boxes);
    LariatSnapshot *start = NULL, *history[DEPTH] = {0};
    double updating = 0, rolling_back = 0;
    for (int round = 0; round < ROUNDS; round++) {
        lariat_snapshot_destroy(start);
        must(lariat_world_snapshot(world, &start));
        play(world, history);

        double before = bench_clock();
        play(twin, NULL);
        double between = bench_clock();
        must(lariat_world_restore(world, start));
        play(world, history);
        checksum_of(world);
        updating += between - before;
        rolling_back += bench_clock() - between;
    }
    double ratio = rolling_back / updating;
    print_row(work, duration(rolling_back / ROUNDS),
              checksum_of(world) == checksum_of(twin) ? "the same bits as without" : "**other bits**",
              text("%.2fx the 8 updates", ratio), at_most(ratio, 2));
    for (int frame = 0; frame < DEPTH; frame++) lariat_snapshot_destroy(history[frame]);
    lariat_snapshot_destroy(start);
    lariat_world_destroy(world);
    lariat_world_destroy(twin);
}

typedef struct {
    double updates, snapshots, restore, checksum;
} Costs;

// The swinging bodies, above this many sets of things that have come to rest.
static LariatWorld *build_above_resting(int sets) {
    LariatWorld *world = build(0);
    for (int i = 0; i < sets; i++) {
        int column = i % 32, row = 1 + i / 32;
        add_resting_things(world, (Vec){RESTING_WIDTH * column, RESTING_WIDTH * row});
    }
    for (int frame = 0; frame < FRAMES_TO_REST; frame++) must(lariat_world_update(world, FRAME));
    return world;
}

static void keep_least(double *least, double *since) {
    double now = bench_clock();
    *least = min_of(*least, now - *since);
    *since = bench_clock();
}

static void time_rollback(LariatWorld *world, const LariatSnapshot *start, Costs *least) {
    LariatSnapshot *snapshot;
    double since = bench_clock();
    play(world, NULL);
    keep_least(&least->updates, &since);
    must(lariat_world_snapshot(world, &snapshot));
    keep_least(&least->snapshots, &since);
    checksum_of(world);
    keep_least(&least->checksum, &since);
    must(lariat_world_restore(world, start));
    keep_least(&least->restore, &since);
    lariat_snapshot_destroy(snapshot);
}

static void print_among_resting(const char *work, double few, double many) {
    print_row(work, duration(many), "", text("%.2fx that beside %d", many / few, RESTING_THINGS),
              at_most(many / few, 2));
}

static void print_resting(void) {
    LariatWorld *worlds[2] = {build_above_resting(1), build_above_resting(1000)};
    LariatSnapshot *starts[2];
    Costs costs[2];
    for (int i = 0; i < 2; i++) {
        must(lariat_world_snapshot(worlds[i], &starts[i]));
        checksum_of(worlds[i]);
        costs[i] = (Costs){INFINITY, INFINITY, INFINITY, INFINITY};
    }
    for (int round = 0; round < 2 * ROUNDS; round++)
        time_rollback(worlds[round % 2], starts[round % 2], &costs[round % 2]);
    print_among_resting("A snapshot of 10 roped bodies, beside 18,000 bodies, lines and grips at rest",
                        costs[0].snapshots, costs[1].snapshots);
    print_among_resting("A restore there", costs[0].restore, costs[1].restore);
    print_among_resting("A checksum there", costs[0].checksum, costs[1].checksum);
    print_among_resting("An update there", costs[0].updates / DEPTH, costs[1].updates / DEPTH);
    for (int i = 0; i < 2; i++) {
        lariat_snapshot_destroy(starts[i]);
        lariat_world_destroy(worlds[i]);
    }
}

static void print_saving(int boxes) {
    LariatWorld *world = build(boxes);
    double before = bench_clock();
    Saved saved = saved_from(world);
    double between = bench_clock();
    LariatWorld *loaded = saved_load(saved);
    double after = bench_clock();
    print_row("Saving that world, and loading it",
              text("%s, %s", duration(between - before), duration(after - between)),
              checksum_of(world) == checksum_of(loaded) ? "the same bits" : "**other bits**",
              text("%.0f bytes an obstacle", (double)saved.size / boxes), "");
    free(saved.bytes);
    lariat_world_destroy(world);
    lariat_world_destroy(loaded);
}

void bench_rollback(void) {
    print_rollback("Rolling back 8 frames of 10 roped bodies, among 1,000 obstacles", 1000);
    print_rollback("The same among 100,000", 100000);
    print_saving(100000);
    print_resting();
}
