// Chains that lie on the ground: how they start, rub, are dragged and are crushed.
#include <stdlib.h>

#include "world/chain.h"
// Later, because cmocka's `fail` hides the world's.
#include "chains/scenes.h"

static LariatObstacle new_box(LariatWorld *world, Vec low, Vec size) {
    LariatObstacle box;
    LariatShape shape = {.kind = LARIAT_RECTANGLE, .points = (Vec[]){low, add(low, size)}, .count = 2};
    OK(lariat_obstacle_create(world, &shape, &box));
    return box;
}

static void set_friction(LariatChain chain, double friction, double damping) {
    LariatChainSettings settings = state_of(chain).settings;
    settings.friction = friction;
    settings.damping = damping;
    OK(lariat_chain_configure(chain, &settings));
}

// LARIAT_SCENES asks for more.
static uint64_t scene_count(uint64_t usual) {
    const char *count = getenv("LARIAT_SCENES");
    return count ? strtoul(count, NULL, 10) : usual;
}

// Round the corners that its links wrap. The drawn line is shorter where it rounds a fold.
static double length_of(LariatChain chain) {
    return lr_strand_length(&((ChainObject *)world_find(chain.object, LARIAT_CHAIN))->chain.strand);
}

static void dragged_past_its_length_among_tiles_it_never_bursts(void **unused) {
    (void)unused;
    for (uint64_t scene = 0; scene < scene_count(10); scene++) {
        uint64_t seed = scene;
        LariatWorld *world = new_world();
        for (int i = 0; i < 40 * 23; i++) {
            int row = i / 40;
            if (row == 22 || (row > 3 && between(&seed, 0, 1) < 0.1))
                new_box(world, (Vec){32 * (i % 40), 32 * row}, (Vec){32, 32});
        }
        size_t links = 16u << scene % 3;
        LariatChain chain = new_chain(world, (Vec){500, 50}, (Vec){820, 50}, links, 0);
        set_friction(chain, scene % 4 == 3 ? 0.5 : 0, 0.5);
        OK(lariat_chain_pin(chain, links, NULL));
        Vec target = {500, 50};
        double angle = 1, speed = scene % 5 == 4 ? 20 : 6;
        for (int frame = 0; frame < 400; frame++) {
            angle += between(&seed, -0.2, 0.2);
            target = add_scaled(target, from_angle(angle), speed);
            target = (Vec){clamp(target.x, 50, 1200), clamp(target.y, 20, 690)};
            Vec from = bead_of(chain, 0).point;
            double before = max_of(length_of(chain), 320);
            OK(lariat_chain_pin(chain, 0, &target));
            run(world, FRAME);
            double growth = length_of(chain) - before - distance(from, target);
            if (growth > 0.03 * before)
                fail_msg("scene %d grows from %g by %g on frame %d", (int)scene, before, growth, frame);
        }
        lariat_world_destroy(world);
    }
}

static void it_starts_at_its_full_length_and_at_rest(void **unused) {
    (void)unused;
    for (uint64_t scene = 0; scene < scene_count(12); scene++) {
        uint64_t seed = scene;
        LariatWorld *world = new_world();
        new_box(world, (Vec){-1000, 50}, (Vec){2000, 50});
        if (scene % 3 == 1) new_peg(world, (Vec){between(&seed, 100, 200), 40}, 25);
        for (int i = 0; scene % 3 == 2 && i < 8; i++)
            new_box(world, (Vec){16 * floor(between(&seed, -4, 24)), 34}, (Vec){16, 16});
        size_t links = (size_t)between(&seed, 20, 100);
        double length = between(&seed, 340, 900), most = 0;
        LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){300, 0}, links, length);
        OK(lariat_chain_pin(chain, 0, NULL));
        OK(lariat_chain_pin(chain, links, NULL));
        for (int frame = 0; frame < 30; frame++) {
            ASSERT_BETWEEN(length_of(chain) / length, 0.998, 1.002);
            run(world, FRAME);
            most = max_of(most, top_speed_of(chain));
        }
        if (most > 5) fail_msg("scene %d moves at %g", (int)scene, most);
        lariat_world_destroy(world);
    }
}

// Returns how far it slides in two seconds.
static double slide(double slope, double friction, double scale, int rate) {
    LariatWorld *world = new_world();
    Vec down = from_angle(lr_atan2(slope, 1)), up = mul(perp(down), -2);
    LariatObstacle hill;
    LariatShape shape = {
        .kind = LARIAT_CAPSULE, .points = (Vec[]){mul(down, -100), mul(down, 5000)}, .count = 2};
    OK(lariat_obstacle_create(world, &shape, &hill));
    OK(lariat_obstacle_configure(hill, &(LariatObstacleSettings){.friction_scale = scale}));
    LariatChain chain = new_chain(world, up, add_scaled(up, down, 200), 20, 0);
    set_friction(chain, friction, 0);
    for (int frame = 0; frame < rate; frame++) OK(lariat_world_update(world, 1.0 / rate));
    LariatBead start = bead_of(chain, 10);
    for (int frame = 0; frame < rate; frame++) OK(lariat_world_update(world, 1.0 / rate));
    LariatBead end = bead_of(chain, 10);
    lariat_world_destroy(world);
    return slope < friction * scale ? dot(end.point, down) - 100
                                    : dot(sub(end.velocity, start.velocity), down);
}

static void it_stays_below_the_friction_angle_and_slides_above_it(void **unused) {
    (void)unused;
    const int rates[] = {30, 60, 240};
    for (int i = 0; i < 9; i++) {
        const double friction = 0.2 + 0.4 * (i % 3), scales[] = {1, 0.5, 0},
                     cosine = 1 / sqrt(1 + 1.1025 * friction * friction);
        ASSERT_BETWEEN(slide(0.98 * friction, friction, 1, rates[i / 3]), 0, 2);
        for (int k = 0; k < 3; k++) {
            double expected = GRAVITY * cosine * friction * (1.05 - scales[k]);
            ASSERT_BETWEEN(slide(1.05 * friction, friction, scales[k], rates[i / 3]) / expected, 0.99, 1.01);
        }
    }
}

static void a_rough_floor_resists_a_pull_and_carries_it(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    LariatObstacle floor = new_box(world, (Vec){-1000, 2}, (Vec){2000, 50});
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){200, 0}, 20, 0);
    set_friction(chain, 0.5, 0);
    for (int frame = 1; frame <= 60; frame++) {
        OK(lariat_obstacle_move_to(floor, (Vec){frame, 27}, 0));
        run(world, FRAME);
    }
    ASSERT_BETWEEN(bead_of(chain, 10).velocity.x, 59.9, 60.1);
    for (int frame = 1; frame <= 60; frame++) {
        OK(lariat_chain_pin(chain, 20, &(Vec){260 + 2 * frame, 0}));
        run(world, FRAME);
    }
    LariatNumbers tensions;
    OK(lariat_chain_tensions(chain, &tensions));
    ASSERT_BETWEEN(tensions.items[19] / (0.5 * GRAVITY * 20 / 21), 0.99, 1.01);
    lariat_world_destroy(world);
}

static void a_slope_that_turns_to_ice_wakes_it(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    OK(lariat_world_set_gravity(world, (Vec){200, GRAVITY}));
    LariatObstacle floor = new_box(world, (Vec){-1000, 2}, (Vec){2000, 50});
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){200, 0}, 20, 0);
    set_friction(chain, 0.5, 0);
    run(world, 3);
    OK(lariat_obstacle_configure(floor, &(LariatObstacleSettings){.friction_scale = 0}));
    run(world, 1);
    ASSERT_BETWEEN(bead_of(chain, 0).point.x, 98, 102);
    lariat_world_destroy(world);
}

static void assert_on_floor(LariatChain chain, double floor) {
    for (size_t i = 0; i <= state_of(chain).links; i++)
        ASSERT_BETWEEN(floor - bead_of(chain, i).point.y, 0, 25);
    ASSERT_BETWEEN(length_of(chain) / 400, 0.95, 1.05);
}

// The load is a crate, a narrow post or a disc. It comes down, slides, rides a lift and leaves.
static void it_stays_under_what_is_set_on_it(void **unused) {
    (void)unused;
    for (int scene = 0; scene < 9; scene++) {
        LariatWorld *world = new_world();
        LariatObstacle floor = new_box(world, (Vec){-500, 100}, (Vec){1000, 50});
        double width = scene % 3 ? 4 : 60, speed = scene < 3 ? 0.7 : scene < 6 ? 2 : 100;
        LariatObstacle load = scene % 3 == 2 ? new_peg(world, (Vec){3, 30}, 30)
                                             : new_box(world, (Vec){3 - width / 2, 0}, (Vec){width, 60});
        LariatChain chain = new_chain(world, (Vec){-200, 98}, (Vec){200, 98}, 40, 0);
        set_friction(chain, scene % 2, 1);
        for (int frame = 1; frame <= 200; frame++) {
            double lift = clamp(frame - 120, 0, 20) - clamp(frame - 140, 0, 40) * 0.5,
                   y = min_of(30 + speed * frame, 70);
            OK(lariat_obstacle_move_to(floor, (Vec){0, 125 - lift}, 0));
            OK(lariat_obstacle_move_to(
                load, (Vec){3 + clamp(frame - 70, 0, 40), y - lift - max_of(frame - 185, 0)}, 0));
            run(world, FRAME);
            assert_on_floor(chain, 100 - lift);
        }
        OK(lariat_chain_pin(chain, 0, NULL));
        Vec before = bead_of(chain, 40).point;
        OK(lariat_chain_pin(chain, 0, &(Vec){bead_of(chain, 0).point.x - 50, 98}));
        run(world, FRAME);
        ASSERT_BETWEEN(before.x - bead_of(chain, 40).point.x, 29, 51);
        lariat_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragged_past_its_length_among_tiles_it_never_bursts),
        cmocka_unit_test(it_starts_at_its_full_length_and_at_rest),
        cmocka_unit_test(it_stays_below_the_friction_angle_and_slides_above_it),
        cmocka_unit_test(a_rough_floor_resists_a_pull_and_carries_it),
        cmocka_unit_test(a_slope_that_turns_to_ice_wakes_it),
        cmocka_unit_test(it_stays_under_what_is_set_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
