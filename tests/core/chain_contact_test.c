// Chains among obstacles, still and moving.
#include <stdlib.h>

#include "chains/scenes.h"

static void it_slides_over_a_peg_toward_the_heavier_end(void **unused) {
    (void)unused;
    const double radii[] = {0, 1, 8, 30};
    for (int i = 0; i < 16; i++) {
        size_t links = i & 8 ? 128 : 32, heavy = i & 4 ? links : 0;
        double radius = radii[i % 4];
        LariatWorld *world = new_world();
        new_peg(world, (Vec){0, 0}, radius);
        LariatChain chain = new_chain(world, (Vec){-155, -radius - 3}, (Vec){165, -radius - 3}, links, 0);
        OK(lariat_chain_set_mass(chain, heavy, 6));
        OK(lariat_chain_set_mass(chain, links - heavy, 2));
        LariatChainSettings settings = state_of(chain).settings;
        settings.damping = 4;
        OK(lariat_chain_configure(chain, &settings));
        double winding = winding_of(chain, (Vec){0, 0});
        for (int frame = 0; norm(bead_of(chain, links - heavy).point) > radius + 30; frame++) {
            assert_in_range(frame, 0, 600);
            run(world, FRAME);
            ASSERT_BETWEEN(winding_of(chain, (Vec){0, 0}) / winding, 0.8, 2.5);
            ASSERT_BETWEEN(stretch_of(chain), -0.1, 1e-3);
        }
        ASSERT_BETWEEN(norm(bead_of(chain, heavy).point), radius + 130, 320);
        lariat_world_destroy(world);
    }
}

static LariatObstacle new_floor(LariatWorld *world, double y) {
    LariatObstacle floor;
    OK(lariat_obstacle_create(
        world, &(LariatShape){LARIAT_CAPSULE, (Vec[]){{-2000, y}, {2000, y}}, 2, 0, NULL}, &floor));
    return floor;
}

static void it_lands_dead_on_a_thin_floor(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    new_floor(world, 400);
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){270, 0}, 32, 320);
    OK(lariat_chain_set_mass(chain, 16, 4));
    run(world, 1);
    for (int frame = 0; frame < 120; frame++) {
        run(world, FRAME);
        for (size_t i = 0; i <= 32; i++)
            ASSERT_BETWEEN(bead_of(chain, i).point.y, frame < 60 ? 330 : 397, 398 + 1e-6);
    }
    lariat_world_destroy(world);
}

static void a_new_chain_sags_onto_what_is_under_it(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    new_floor(world, 30);
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){200, 0}, 32, 320);
    for (int frame = 0; frame < 60; frame++) {
        for (size_t i = 0; i <= 32; i++) ASSERT_BETWEEN(bead_of(chain, i).point.y, -30, 28 + 1e-6);
        run(world, FRAME);
    }
    lariat_world_destroy(world);
}

static void a_lift_carries_it_and_throws_it(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    LariatObstacle lift = new_floor(world, 2);
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){100, 0}, 10, 0);
    for (int frame = 1; frame <= 30; frame++) {
        OK(lariat_obstacle_move_to(lift, (Vec){0, 2 - 300 * FRAME * frame}, 0));
        run(world, FRAME);
        ASSERT_BETWEEN(bead_of(chain, 5).point.y + 300 * FRAME * frame, -1, 1e-6);
    }
    run(world, 300 / GRAVITY);
    ASSERT_BETWEEN((-150 - bead_of(chain, 5).point.y) / (300 * 300 / (2 * GRAVITY)), 0.9, 1.1);
    lariat_world_destroy(world);
}

static void force_and_free(bool unpins) {
    LariatWorld *world = new_world();
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){320, 0}, 64, 0);
    OK(lariat_chain_pin(chain, 0, NULL));
    OK(lariat_chain_pin(chain, 64, NULL));
    LariatObstacle peg = new_peg(world, (Vec){160, -50}, 20);
    for (int frame = 0; frame < 120; frame++) {
        OK(lariat_obstacle_move_to(peg, (Vec){160, min_of(3 * frame - 50, 150)}, 0));
        run(world, FRAME);
        ASSERT_BETWEEN(top_speed_of(chain), 0, frame < 110 ? 500 : 5);
    }
    ASSERT_BETWEEN(bead_of(chain, 32).point.y, 171, 173);
    OK(unpins ? lariat_chain_unpin(chain, 64) : lariat_destroy(peg.object));
    run(world, FRAME);
    ASSERT_BETWEEN(stretch_of(chain), -0.1, 1e-3);
    ASSERT_BETWEEN(top_speed_of(chain), 0, 100);
    lariat_world_destroy(world);
}

static void forced_round_a_peg_it_stays_calm_and_lets_go_gently(void **unused) {
    (void)unused;
    force_and_free(true);
    force_and_free(false);
}

static LariatObstacle new_solid(LariatWorld *world, uint64_t *seed, Vec center) {
    double size = between(seed, 4, 30);
    Vec arm = mul(from_angle(between(seed, 0, PI)), size), points[6] = {sub(center, arm), add(center, arm)};
    LariatShape shape = {LARIAT_CAPSULE, points, 2, between(seed, 0, 1) < 0.5 ? 0 : 4, &center};
    int kind = (int)between(seed, 0, 4);
    if (kind == 0) return new_peg(world, center, between(seed, 0, 1) < 0.5 ? 0.3 : size);
    if (kind == 1) {
        points[0] = sub(center, (Vec){size, 5});
        points[1] = add(center, (Vec){size, 5});
        shape = (LariatShape){LARIAT_RECTANGLE, points, 2, 0, &center};
    } else if (kind == 2) {
        for (int i = 0; i < 6; i++)
            points[i] = add_scaled(center, rotate(arm, from_angle(i * PI / 3)), i % 2 ? 0.3 : 1);
        shape = (LariatShape){LARIAT_POLYGON, points, 6, 0, &center};
    }
    LariatObstacle solid;
    OK(lariat_obstacle_create(world, &shape, &solid));
    return solid;
}

static void assert_clear(LariatWorld *world, LariatChain chain, uint64_t scene, int frame) {
    LariatStroke stroke;
    OK(lariat_stroke_of(chain.object, &stroke));
    for (const LariatCurve *curve = stroke.items; curve < stroke.items + stroke.count; curve++) {
        Vec middle = lerp(lerp(curve->from, curve->to, 0.5), curve->control, 0.5);
        LariatHit hit;
        OK(lariat_world_ray_cast(world, middle, middle, &hit));
        if (hit.obstacle.object.world) fail_msg("scene %d is in a solid on frame %d", (int)scene, frame);
    }
}

enum { SOLIDS = 8 };

// Every kind of solid, in a room. Half of them swing and spin, but never meet another or the pins.
static void shake_among_solids(uint64_t scene) {
    uint64_t seed = scene;
    LariatWorld *world = new_world();
    LariatObstacle room, solids[SOLIDS];
    const Vec walls[] = {{-400, -100}, {400, -100}, {400, 330}, {0, 300}, {-400, 330}};
    OK(lariat_obstacle_create(world, &(LariatShape){LARIAT_BOUNDARY, walls, 5, 0, NULL}, &room));
    size_t links = (size_t)between(&seed, 8, 90);
    LariatChain chain = new_chain(world, (Vec){-280, 0}, (Vec){280, 0}, links, 0);
    OK(lariat_chain_pin(chain, 0, NULL));
    if (scene % 2) OK(lariat_chain_set_mass(chain, links / 2, 10));
    Vec homes[SOLIDS];
    double turns[SOLIDS];
    for (int i = 0; i < SOLIDS; i++) {
        homes[i] = (Vec){-200 + 130 * (i % 4) + between(&seed, -5, 5), i < 4 ? 80 : 210};
        solids[i] = new_solid(world, &seed, homes[i]);
        turns[i] = winding_of(chain, homes[i]);
    }
    double time = 0;
    for (int frame = 0; frame < 200; frame++) {
        double dt = scene % 3 ? FRAME : uneven_frame(&seed);
        time += dt;
        OK(lariat_chain_pin(
            chain, links,
            &(Vec){180 * cos(3 * time) - 150 + 250 * exp(-3 * time), -20 * fabs(sin(7 * time))}));
        Vec places[SOLIDS];
        for (int i = 0; i < SOLIDS; i++) {
            bool moves = (i + scene / 2) % 2;
            places[i] = add_scaled(homes[i], from_angle(i), moves ? 25 * sin(6 * time) : 0);
            OK(lariat_obstacle_move_to(solids[i], places[i], moves ? 2 * sin(2 * time) : 0));
        }
        OK(lariat_world_update(world, dt));
        assert_clear(world, chain, scene, frame);
        for (int i = 0; i < SOLIDS; i++) {
            double now = winding_of(chain, places[i]);
            if (!(fabs(now - turns[i]) < 0.5))
                fail_msg("scene %d jumps solid %d on frame %d", (int)scene, i, frame);
            turns[i] = now;
        }
    }
    lariat_world_destroy(world);
}

// LARIAT_SCENES asks for more.
static void it_never_passes_through_a_solid(void **unused) {
    (void)unused;
    const char *count = getenv("LARIAT_SCENES");
    for (uint64_t scene = 0; scene < (count ? strtoul(count, NULL, 10) : 12); scene++)
        shake_among_solids(scene);
}

static void solids_may_appear_in_it_and_vanish(void **unused) {
    (void)unused;
    uint64_t seed = 5;
    LariatWorld *world = new_world();
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){200, 0}, 40, 400);
    OK(lariat_chain_pin(chain, 0, NULL));
    for (int round = 0; round < 40; round++) {
        LariatObstacle solid = new_solid(world, &seed, bead_of(chain, (size_t)between(&seed, 15, 41)).point);
        for (int frame = 0; frame < 10; frame++) {
            assert_clear(world, chain, (uint64_t)round, frame);
            run(world, FRAME);
            ASSERT_BETWEEN(stretch_of(chain), -0.3, 1e-3);
            ASSERT_BETWEEN(top_speed_of(chain), 0, 5000);
        }
        OK(lariat_destroy(solid.object));
    }
    lariat_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_over_a_peg_toward_the_heavier_end),
        cmocka_unit_test(it_lands_dead_on_a_thin_floor),
        cmocka_unit_test(a_new_chain_sags_onto_what_is_under_it),
        cmocka_unit_test(a_lift_carries_it_and_throws_it),
        cmocka_unit_test(forced_round_a_peg_it_stays_calm_and_lets_go_gently),
        cmocka_unit_test(it_never_passes_through_a_solid),
        cmocka_unit_test(solids_may_appear_in_it_and_vanish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
