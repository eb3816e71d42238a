// The link from C: bad arguments, and each allocation failing in turn. tests/love has its physics.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lariat.h"
#include "stress/stress.h"

#define STEP (1.0 / 60)
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        LariatStatus status = (call);                                                                        \
        if (status != LARIAT_OK) return status;                                                              \
    } while (0)

// A disc of radius 20 in the bight of a rope with friction. It runs on a rail, beside a wall.
static LariatStatus play(LariatWorld *world, double *depth) {
    LariatRigidPose pose = {0, {0, 100}, 0, false};
    LariatObstacle disc;
    LariatRope rope;
    LariatBody tie;
    LariatRopeDef def = lariat_rope_defaults();
    LariatBodyDef tie_def = lariat_body_defaults();
    def.settings.friction = 0.5;
    tie_def.radius = 2;
    tie_def.settings.mass = INFINITY;
    TRY(lariat_body_create(world, (LariatVec){0, 60}, &tie_def, &tie));
    TRY(lariat_link_add_tie(tie, pose, (LariatVec){0, -40}));
    TRY(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &pose.position, 1, 20, NULL}, &disc));
    TRY(lariat_link_add_obstacle(disc, pose));
    TRY(lariat_rope_create(world, (LariatVec){-22, 0}, &def, &rope));
    const LariatVec way[] = {{-30, 0}, {-30, 150}, {30, 150}, {30, 0}, {22, 0}};
    for (int i = 0; i < 5; i++) TRY(lariat_solver_move(rope.solver, LARIAT_HAND, way[i], NULL));
    LariatSolverState state;
    TRY(lariat_solver_state(rope.solver, &state));
    state.settings.max_length = 200 + 22 * acos(-1);
    TRY(lariat_solver_configure(rope.solver, &state.settings));

    LariatRigidState body = {0, pose.position, .mass = 3, .inertia = 600, .acceleration = {0, 980}};
    for (int i = 0; i < 60; i++) {
        LariatRigidContact wall = {{LARIAT_NO_RIGID, 0}, {-20, body.center.y}, {1, 0}, 0};
        LariatRigidJoint rail = {
            {{0, body.center, {1, 0}, 0}}, 1, .min_force = -INFINITY, .max_force = INFINITY};
        LariatRigids loaded;
        LariatRigidImpulse impulse;
        TRY(lariat_link_loaded(world, &loaded));
        assert_int_equal(loaded.count, 1);
        TRY(lariat_link_solve(world, &(LariatLinkStep){STEP, &body, &wall, &rail, 1, 1, 1}, &impulse));
        body.velocity.y += impulse.linear.y / body.mass + STEP * 980;
        pose.position.y = body.center.y += STEP * body.velocity.y;
        TRY(lariat_link_update(world, &pose, 1, STEP));
    }
    assert_int_equal(lariat_type_of(tie.object), LARIAT_NOTHING); // nothing held it
    *depth = body.center.y;
    return LARIAT_OK;
}

static void survives_each_failed_allocation(void **unused) {
    (void)unused;
    for (size_t fail_at = 1;; fail_at++) {
        Ledger ledger = {.fail_at = fail_at};
        LariatWorld *world = NULL;
        double depth = 0;
        LariatStatus status = lariat_world_create(
            &(LariatWorldDef){.allocate = ledger_allocate, .allocate_context = &ledger}, &world);
        if (status == LARIAT_OK) status = play(world, &depth);
        lariat_world_destroy(world);
        assert_int_equal(ledger.bytes, 0);
        assert_true(status == LARIAT_NO_MEMORY || (status == LARIAT_OK && fabs(depth - 100) < 0.01));
        if (ledger.allocations < fail_at) return;
    }
}

static void refuses_bad_arguments(void **unused) {
    (void)unused;
    LariatWorld *world;
    LariatBody body;
    LariatRigidImpulse impulse;
    const LariatBodyDef def = lariat_body_defaults();
    assert_int_equal(lariat_world_create(NULL, &world), LARIAT_OK);
    assert_int_equal(lariat_body_create(world, (LariatVec){0, 0}, &def, &body), LARIAT_OK);
    const LariatRigidState good = {.mass = 1, .inertia = 1}, massless = {.inertia = 1},
                           lost = {.center = {NAN, 0}, .mass = 1, .inertia = 1};
    const LariatLinkStep steps[] = {
        {0, &good, .state_count = 1},
        {STEP, .state_count = 1},
        {STEP, &massless, .state_count = 1},
        {STEP, &lost, .state_count = 1},
        {STEP, .contacts = &(LariatRigidContact){.normal = {0, 2}}, .contact_count = 1},
        {STEP, .joints = &(LariatRigidJoint){.term_count = 5}, .joint_count = 1},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        assert_int_equal(lariat_link_solve(world, &steps[i], &impulse), LARIAT_INVALID);
    assert_int_equal(lariat_link_add_tie(body, (LariatRigidPose){0}, (LariatVec){0, 0}), LARIAT_INVALID);
    assert_int_equal(lariat_link_update(world, &(LariatRigidPose){.angle = NAN}, 1, STEP), LARIAT_INVALID);
    assert_int_equal(lariat_link_update(world, NULL, 0, -1), LARIAT_INVALID);
    assert_int_equal(lariat_link_update(NULL, NULL, 0, STEP), LARIAT_INVALID);
    lariat_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_each_failed_allocation),
        cmocka_unit_test(refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
