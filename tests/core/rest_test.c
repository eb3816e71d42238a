// What rests is left out of updates and snapshots, and no result shows it. LARIAT_SEEDS asks for more seeds.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "stress/stress.h"
#include "support/marks.h"
#include "support/resting.h"
#include "support/saving.h"

#define OK(call) assert_int_equal(call, LARIAT_OK)

enum { FRAMES_TO_SETTLE = 8 }; // for what is asleep to come to rest again

static void play(LariatWorld *world, int frames) {
    while (frames-- > 0) OK(lariat_world_update(world, 1 / 60.0));
}

// A loaded twin has nothing at rest, and is kept so.
static void play_beside_restless(LariatWorld *world, int frames, double dt) {
    Saved saved = saved_from(world);
    LariatWorld *twin = saved_load(saved);
    while (frames-- > 0) {
        stir_everything(twin);
        OK(lariat_world_update(twin, dt));
        OK(lariat_world_update(world, dt));
        assert_int_equal(checksum_of(world), checksum_of(twin));
    }
    require_true_mirror(world);
    lariat_world_destroy(twin);
    free(saved.bytes);
}

static void every_kind_of_object_comes_to_rest(void **state) {
    (void)state;
    LariatWorld *world;
    OK(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &world));
    add_resting_things(world, (LariatVec){0, 0});
    assert_true(count_stirred(world) >= RESTING_THINGS);
    play_beside_restless(world, FRAMES_TO_REST, 1 / 60.0);
    assert_int_equal(count_stirred(world), 0);

    stress_digest(world); // which reads all that can be read
    LariatSnapshot *snapshot;
    OK(lariat_world_snapshot(world, &snapshot));
    play(world, 1);
    OK(lariat_world_restore(world, snapshot));
    assert_int_equal(count_stirred(world), 0);
    lariat_snapshot_destroy(snapshot);
    lariat_world_destroy(world);
}

static void disturb(LariatObject object, int way) {
    LariatBodyState body;
    LariatObstacleState obstacle;
    LariatChain pieces[2];
    size_t link;
    if (way == 0) {
        OK(lariat_destroy(object));
    } else if (lariat_obstacle_state((LariatObstacle){object}, &obstacle) == LARIAT_OK) {
        obstacle.position.x += way == 1 ? 3 : 500;
        OK(lariat_obstacle_move_to((LariatObstacle){object}, obstacle.position, way == 3 ? 0.1 : 0));
    } else if (lariat_body_state((LariatBody){object}, &body) == LARIAT_OK) {
        if (way == 1) body.settings.mass = body.settings.mass < INFINITY ? INFINITY : 1;
        if (way == 2) body.settings.velocity = (LariatVec){-900, -100};
        OK(way == 3 ? lariat_body_reset((LariatBody){object},
                                        (LariatVec){body.position.x + 5, body.position.y - 5})
                    : lariat_body_configure((LariatBody){object}, &body.settings));
    } else if (lariat_type_of(object) == LARIAT_GRIP) {
        OK(way == 1 ? lariat_grip_set_distance((LariatGrip){object}, 20)
                    : lariat_grip_configure((LariatGrip){object},
                                            &(LariatGripSettings){way == 2 ? 0 : INFINITY, -50}));
    } else if (lariat_type_of(object) == LARIAT_CHAIN) {
        OK(way == 1   ? lariat_chain_cut_at((LariatChain){object}, 30, &link)
           : way == 2 ? lariat_chain_unpin((LariatChain){object}, 0)
                      : lariat_chain_set_mass((LariatChain){object}, 3, 50));
    } else if (way == 1 && lariat_type_of(object) == LARIAT_ROPE) {
        OK(lariat_rope_cut_at((LariatRope){{object}}, 30, pieces));
    } else {
        OK(lariat_solver_configure((LariatSolver){object},
                                   &(LariatSolverSettings){way == 2 ? 50 : 300, false}));
    }
}

static void each_wakes_what_depends_on_it(void **state) {
    (void)state;
    LariatWorld *world;
    OK(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &world));
    add_resting_things(world, (LariatVec){0, 0});
    play(world, FRAMES_TO_REST);
    LariatSnapshot *at_rest;
    OK(lariat_world_snapshot(world, &at_rest));
    uint64_t checksum = checksum_of(world);
    for (LariatType type = LARIAT_OBSTACLE; type <= LARIAT_GRIP; type++) {
        LariatObject objects[STRESS_MAX_OBJECTS];
        for (size_t i = 0, count = stress_list(world, type, objects); i < 4 * count; i++) {
            disturb(objects[i / 4], (int)(i % 4));
            require_true_mirror(world);
            play_beside_restless(world, 12, 1 / 60.0);
            OK(lariat_world_restore(world, at_rest));
            assert_int_equal(checksum_of(world), checksum);
            play(world, FRAMES_TO_SETTLE);
            assert_int_equal(count_stirred(world), 0);
        }
    }
    lariat_snapshot_destroy(at_rest);
    lariat_world_destroy(world);
}

// The blow wakes them in the middle of an update, which must still find the chains' weights on the bodies.
static void a_blow_finds_each_as_if_it_had_never_rested(void **state) {
    (void)state;
    LariatWorld *world;
    OK(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &world));
    add_resting_things(world, (LariatVec){0, 0});
    LariatBodyDef def = lariat_body_defaults();
    def.is_solid = true;
    def.settings.velocity.y = 30000;
    play(world, FRAMES_TO_REST);
    LariatSnapshot *at_rest;
    OK(lariat_world_snapshot(world, &at_rest));
    for (int x = 5; x < RESTING_WIDTH; x += 25) {
        LariatBody ball;
        OK(lariat_body_create(world, (LariatVec){x, -400}, &def, &ball));
        play_beside_restless(world, 6, 1 / 60.0);
        OK(lariat_world_restore(world, at_rest));
        play(world, FRAMES_TO_SETTLE);
    }
    lariat_snapshot_destroy(at_rest);
    lariat_world_destroy(world);
}

// Random calls seldom leave anything alone for long, so a copy of the world is left alone for them.
static void let_it_rest(LariatWorld *world) {
    static unsigned calls;
    if (++calls % 16 != 0) return;
    LariatSnapshot *snapshot;
    OK(lariat_world_snapshot(world, &snapshot));
    play_beside_restless(world, 30, 0.1);
    OK(lariat_world_restore(world, snapshot));
    play_beside_restless(world, 2, 1 / 60.0);
    OK(lariat_world_restore(world, snapshot));
    lariat_snapshot_destroy(snapshot);
}

static void no_result_depends_on_what_rests(void **state) {
    (void)state;
    const char *asked = getenv("LARIAT_SEEDS");
    for (uint64_t seed = 1; seed <= (asked ? strtoull(asked, NULL, 10) : 25); seed++) {
        if (asked) fprintf(stderr, "seed %d\r", (int)seed);
        stress_run_seed(seed, 800, &(Ledger){.observe = let_it_rest});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_object_comes_to_rest),
        cmocka_unit_test(each_wakes_what_depends_on_it),
        cmocka_unit_test(a_blow_finds_each_as_if_it_had_never_rested),
        cmocka_unit_test(no_result_depends_on_what_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
