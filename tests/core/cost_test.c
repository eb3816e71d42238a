// What must hold for the engine to stay cheap, and what its fast paths must not change. Nothing here is
// timed.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/vec.h"
#include "stress/stress.h"
#include "support/crowd.h"
#include "support/footprint.h"
#include "support/pool.h"

typedef struct {
    Crowd *crowd;
    LariatObstacle piston, paddle;
    LariatChain chain;
} Scene;

// Ropes among still and moving obstacles, one with a load, and a chain.
static Scene build_scene(Ledger *ledger) {
    LariatWorldDef def = {.gravity = {0, 300}, .allocate = ledger_allocate, .allocate_context = ledger};
    Scene scene = {.crowd = crowd_create(&def, 4, 0, 4)};
    LariatWorld *world = scene.crowd->world;
    scene.piston = crowd_add_disc(world, (Vec){100, 150});
    LariatShape paddle = {LARIAT_CAPSULE, (Vec[]){{460, 200}, {540, 200}}, 2, 6, NULL};
    must(lariat_obstacle_create(world, &paddle, &scene.paddle));
    must(lariat_chain_create(world, (Vec){0, 120}, (Vec){200, 100}, NULL, &scene.chain));
    must(lariat_chain_pin(scene.chain, 0, NULL));

    LariatBody load;
    LariatRope line;
    LariatRopeDef line_def = lariat_rope_defaults();
    line_def.solver.settings.max_length = 100;
    must(lariat_body_create(world, (Vec){900, 0}, NULL, &load));
    must(lariat_rope_create(world, (Vec){800, 0}, &line_def, &line));
    must(lariat_rope_attach(line, LARIAT_HAND, load.object, NULL));
    return scene;
}

static void play_scene(const Scene *scene, int frames) {
    Crowd *crowd = scene->crowd;
    for (; frames > 0; frames--) {
        double sway = sin(2 * PI * crowd->frame / CROWD_PERIOD);
        must(lariat_obstacle_move_to(scene->piston, (Vec){100 + 60 * sway, 150}, 0));
        must(lariat_obstacle_move_to(scene->paddle, (Vec){500, 200}, sway));
        crowd_play(crowd, 1);
        must(lariat_stroke_of(scene->chain.object, &(LariatStroke){0}));
        for (int i = 0; i < crowd->count; i++) {
            LariatSolver solver = crowd->ropes[i].solver;
            must(lariat_stroke_of(solver.object, &(LariatStroke){0}));
            must(lariat_beads_of(solver.object, &(LariatPoints){0}));
            must(lariat_solver_wraps(solver, &(LariatWraps){0}));
            must(lariat_solver_nodes(solver, &(LariatPoints){0}));
        }
    }
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    Ledger ledger = {0};
    Scene scene = build_scene(&ledger);
    play_scene(&scene, 6 * CROWD_PERIOD);
    size_t before = ledger.allocations;
    play_scene(&scene, 2 * CROWD_PERIOD);
    assert_int_equal(ledger.allocations - before, 0);
    crowd_destroy(scene.crowd);
}

static void assert_small_and_linear(double (*bytes_for_each)(int count), int count) {
    double few = bytes_for_each(count), many = bytes_for_each(10 * count);
    assert_in_range((size_t)few, 1, 255);
    assert_in_range((size_t)many, 1, 255);
    assert_true(many <= 1.2 * few); // arrays grow by a fifth
}

static void a_circle_or_a_bead_takes_at_most_256_bytes(void **state) {
    (void)state;
    assert_small_and_linear(bytes_for_each_circle, 1000);
    assert_small_and_linear(bytes_for_each_rope_bead, 8);
    assert_small_and_linear(bytes_for_each_chain_bead, 50);
}

enum { ROPES = 40, FRAMES = 90 };

static Crowd *played_crowd(Pool *pool, int first, int count) {
    LariatWorldDef def = {
        .gravity = {0, 300}, .parallel_for = pool ? pool_run : NULL, .parallel_context = pool};
    Crowd *crowd = crowd_create(&def, ROPES, first, count);
    crowd_play(crowd, FRAMES);
    return crowd;
}

static void assert_same_ropes(Crowd *crowd, const Crowd *whole) {
    for (int disc = crowd->first; disc < crowd->first + crowd->count; disc++)
        assert_int_equal(crowd_digest(crowd, disc), crowd_digest(whole, disc));
    crowd_destroy(crowd);
}

static void a_rope_depends_on_neither_threads_nor_batch_mates(void **state) {
    (void)state;
    Crowd *whole = played_crowd(NULL, 0, ROPES);
    assert_int_not_equal(crowd_digest(whole, 0), crowd_digest(whole, 1));
    for (int threads = 1; threads <= 4; threads++) {
        Pool *pool = pool_create(threads);
        assert_same_ropes(played_crowd(pool, 0, ROPES), whole);
        assert_same_ropes(played_crowd(pool, 5, 19), whole);
        pool_destroy(pool);
    }
    for (int disc = 0; disc < ROPES; disc += 7) assert_same_ropes(played_crowd(NULL, disc, 1), whole);
    crowd_destroy(whole);
}

// A restore empties every cache.
static void a_rope_does_not_depend_on_its_caches(void **state) {
    (void)state;
    Crowd *cached = played_crowd(NULL, 0, 4);
    Crowd *forgetful = crowd_create(&(LariatWorldDef){.gravity = {0, 300}}, ROPES, 0, 4);
    for (int frame = 0; frame < FRAMES; frame++) {
        LariatSnapshot *snapshot;
        must(lariat_world_snapshot(forgetful->world, &snapshot));
        must(lariat_world_restore(forgetful->world, snapshot));
        lariat_snapshot_destroy(snapshot);
        crowd_play(forgetful, 1);
    }
    assert_same_ropes(forgetful, cached);
    crowd_destroy(cached);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_circle_or_a_bead_takes_at_most_256_bytes),
        cmocka_unit_test(a_rope_depends_on_neither_threads_nor_batch_mates),
        cmocka_unit_test(a_rope_does_not_depend_on_its_caches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
