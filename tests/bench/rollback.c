// What rollback adds to the updates that it repeats, in a small level and a huge one.
#include <stdlib.h>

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

static void print_resting(int chains) {
    LariatWorld *world;
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &world));
    for (int i = 0; i < chains; i++) {
        LariatChain chain;
        must(lariat_chain_create(world, (Vec){20 * i, 0}, (Vec){20 * i, 100}, NULL, &chain));
        must(lariat_chain_pin(chain, 0, NULL));
    }
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        LariatSnapshot *snapshot;
        must(lariat_world_update(world, FRAME));
        double before = bench_clock();
        must(lariat_world_snapshot(world, &snapshot));
        least = min_of(least, bench_clock() - before);
        lariat_snapshot_destroy(snapshot);
    }
    print_row("A snapshot of 1,000 chains at rest", text("%s a chain", duration(least / chains)), "", "", "");
    lariat_world_destroy(world);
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
    print_resting(1000);
}
