// What bodies ask of memory: nothing in a steady frame, and nothing that they cannot do without.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "stress/stress.h"

enum { BODIES = 3, PERIOD = 120 };

// A string of bodies that hangs from a moving platform, with its lowest on a floor.
typedef struct {
    LariatWorld *world;
    LariatObstacle platform;
    LariatBody bodies[BODIES];
    LariatRope ropes[BODIES];
} Scene;

static LariatObstacle add_box(LariatWorld *world, LariatVec low, LariatVec high) {
    LariatShape shape = {LARIAT_RECTANGLE, (LariatVec[]){low, high}, 2, 0, NULL};
    LariatObstacle box;
    assert_int_equal(lariat_obstacle_create(world, &shape, &box), LARIAT_OK);
    return box;
}

static Scene build(Ledger *ledger) {
    Scene scene;
    LariatWorldDef def = {.gravity = {0, 980}, .allocate = ledger_allocate, .allocate_context = ledger};
    assert_int_equal(lariat_world_create(&def, &scene.world), LARIAT_OK);
    scene.platform = add_box(scene.world, (LariatVec){-20, -30}, (LariatVec){20, -10});
    add_box(scene.world, (LariatVec){-500, 188}, (LariatVec){500, 200});
    add_box(scene.world, (LariatVec){25, 20}, (LariatVec){35, 30});
    for (int i = 0; i < BODIES; i++) {
        LariatBodyDef body = lariat_body_defaults();
        body.settings = (LariatBodySettings){.mass = 1 + 20 * i, .damping = 2, .friction = 0.3};
        lariat_body_create(scene.world, (LariatVec){0, 60 + 60 * i}, &body, &scene.bodies[i]);
        lariat_rope_create(scene.world, (LariatVec){0, 60 * i}, NULL, &scene.ropes[i]);
        LariatObject above = i > 0 ? scene.bodies[i - 1].object : scene.platform.object;
        lariat_rope_attach(scene.ropes[i], LARIAT_ANCHOR, above, NULL);
        lariat_rope_attach(scene.ropes[i], LARIAT_HAND, scene.bodies[i].object, NULL);
        LariatSolverSettings leash = {.max_length = 60};
        assert_int_equal(lariat_solver_configure(scene.ropes[i].solver, &leash), LARIAT_OK);
    }
    return scene;
}

static LariatStatus move_platform(const Scene *scene, int frame) {
    double x = 90 * sin(2 * acos(-1) * frame / PERIOD);
    return lariat_obstacle_move_to(scene->platform, (LariatVec){x, -20}, 0);
}

static void play(const Scene *scene, int frames) {
    for (int frame = 1; frame <= frames; frame++) {
        assert_int_equal(move_platform(scene, frame), LARIAT_OK);
        assert_int_equal(lariat_world_update(scene->world, 1 / 60.0), LARIAT_OK);
    }
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    Ledger ledger = {0};
    Scene scene = build(&ledger);
    play(&scene, 20 * PERIOD);
    size_t allocations = ledger.allocations;
    play(&scene, 5 * PERIOD);
    assert_int_equal(ledger.allocations, allocations);
    lariat_world_destroy(scene.world);
}

static LariatStatus make_call(const Scene *scene, int call) {
    switch (call) {
    case 0:
        return move_platform(scene, PERIOD / 4);
    case 1:
        return lariat_body_move_to(scene->bodies[2], (LariatVec){300, 0}, NULL);
    case 2:
        return lariat_body_reset(scene->bodies[1], (LariatVec){80, -40});
    case 3:
        return lariat_solver_configure(scene->ropes[0].solver, &(LariatSolverSettings){.max_length = 5});
    case 4:
        return lariat_rope_attach(scene->ropes[0], LARIAT_HAND, scene->bodies[2].object, NULL);
    case 5:
        return lariat_destroy(scene->bodies[1].object);
    default:
        return lariat_world_update(scene->world, 0.25);
    }
}

static void a_failed_allocation_changes_nothing(void **state) {
    (void)state;
    enum { UPDATE = 6 };
    for (int call = 0; call <= UPDATE; call++) {
        LariatStatus status = LARIAT_NO_MEMORY;
        for (size_t nth = 1; status != LARIAT_OK; nth++) {
            Ledger ledger = {0};
            Scene scene = build(&ledger);
            uint64_t digest = stress_digest(scene.world);
            ledger.fail_at = ledger.allocations + nth;
            status = make_call(&scene, call);
            assert_int_equal(status, ledger.allocations >= ledger.fail_at ? LARIAT_NO_MEMORY : LARIAT_OK);
            ledger.fail_at = 0;
            if (status != LARIAT_OK && call != UPDATE) assert_int_equal(stress_digest(scene.world), digest);
            play(&scene, 3);
            assert_null(stress_check(scene.world, false, true, false));
            lariat_world_destroy(scene.world);
            assert_int_equal(ledger.bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
