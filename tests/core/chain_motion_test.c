// How chains move in the open: stretch, energy, shape and tension.
#include "chains/scenes.h"

#define LENGTH 320.0

typedef enum { LEVEL, ABOVE, UPRIGHT, SLACK, SHAKEN } Start;

// Checks the stretch and the energy on every frame, and returns the share of the energy that is left.
static double swing(Start start, size_t links, bool is_loaded, bool is_uneven, double seconds) {
    const Vec ends[] = {{LENGTH, 0}, mul(from_angle(-1.3), LENGTH), {0, -LENGTH}, {40, 0}, {0, LENGTH}};
    LariatWorld *world = new_world();
    LariatChain chain = new_chain(world, (Vec){0, 0}, ends[start], links, LENGTH);
    OK(lariat_chain_pin(chain, 0, NULL));
    if (is_loaded) OK(lariat_chain_set_mass(chain, links, 100));
    double energy = energy_of(chain), time = 0;
    for (uint64_t seed = links + start; time < seconds;) {
        double dt = is_uneven ? uneven_frame(&seed) : FRAME;
        time += dt;
        if (start == SHAKEN) OK(lariat_chain_pin(chain, 0, &(Vec){60 * sin(19 * time), 40 * sin(13 * time)}));
        OK(lariat_world_update(world, dt));
        // A load that flies at its pin may close a whole link, which is an eighth of the shortest chain.
        ASSERT_BETWEEN(stretch_of(chain), -max_of(0.1, 1.0 / (double)links), 1e-3);
        if (start != SHAKEN) ASSERT_BETWEEN(energy_of(chain) / energy, -1e-3, 1.001);
    }
    double left = energy_of(chain) / energy;
    lariat_world_destroy(world);
    return left;
}

static void no_scene_stretches_a_chain_or_gains_energy(void **unused) {
    (void)unused;
    const size_t sizes[] = {8, 64, 1024};
    for (Start start = LEVEL; start <= SHAKEN; start++) {
        for (int i = 0; i < 12; i++) swing(start, sizes[i / 4], i & 1, i & 2, i < 8 ? 6 : 2);
    }
}

static void a_loaded_chain_keeps_its_swing(void **unused) {
    (void)unused;
    for (size_t links = 8; links <= 1024; links *= links == 8 ? 8 : 16) {
        ASSERT_BETWEEN(swing(LEVEL, links, true, false, 10), 0.98, 1);
        ASSERT_BETWEEN(swing(LEVEL, links, true, true, 10), 0.9, 1);
    }
}

static void an_upright_chain_falls(void **unused) {
    (void)unused;
    ASSERT_BETWEEN(swing(UPRIGHT, 8, false, false, 3), 0, 0.6);
}

static void configure(LariatChain chain, double damping, double stiffness, double stretch, double tension) {
    OK(lariat_chain_configure(chain, &(LariatChainSettings){damping, stiffness, stretch, tension, 0}));
}

static LariatChain new_bridge(LariatWorld *world, double span, size_t links, double length) {
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){span, 0}, links, length);
    OK(lariat_chain_pin(chain, 0, NULL));
    OK(lariat_chain_pin(chain, links, NULL));
    return chain;
}

static void it_starts_and_settles_as_a_catenary(void **unused) {
    (void)unused;
    const double scale = 90, length = 2 * scale * sinh(150 / scale), sag = scale * (cosh(150 / scale) - 1);
    LariatWorld *world = new_world();
    LariatChain laid = new_bridge(world, 300, 64, length), dragged = new_bridge(world, length, 64, length);
    configure(dragged, 3, INFINITY, INFINITY, INFINITY);
    run(world, 0.1);
    OK(lariat_chain_pin(dragged, 64, &(Vec){300, 0}));
    run(world, 10);
    ASSERT_BETWEEN(bead_of(laid, 32).point.y / sag, 0.995, 1.005);
    ASSERT_BETWEEN(top_speed_of(laid), 0, 0.1);
    ASSERT_BETWEEN(bead_of(dragged, 32).point.y / sag, 0.995, 1.005);
    lariat_world_destroy(world);
}

static size_t count_breaks(LariatWorld *world, size_t *link) {
    size_t count = 0;
    for (LariatEvent event; lariat_world_next_event(world, &event); count++) *link = event.link;
    return count;
}

static void pins_too_far_apart_leave_it_straight_and_calm(void **unused) {
    (void)unused;
    for (size_t links = 8; links <= 1024; links *= 2) {
        LariatWorld *world = new_world();
        LariatChain chain = new_bridge(world, 200, links, LENGTH);
        OK(lariat_chain_set_mass(chain, links / 4, 100));
        run(world, 0.1);
        for (int frame = 1; frame <= 20; frame++) {
            OK(lariat_chain_pin(chain, links, &(Vec){200 + 15.0 * frame, 0}));
            run(world, FRAME);
        }
        run(world, 0.5);
        ASSERT_BETWEEN(top_speed_of(chain), 0, 0.5);
        ASSERT_BETWEEN(distance(bead_of(chain, links / 2).point, (Vec){250, 0}), 0, 0.01);

        // The halves must not be flung by the stretch that they lose, or break again.
        size_t link = 0;
        configure(chain, 0, INFINITY, 1.5, INFINITY);
        run(world, 2 * FRAME);
        ASSERT_BETWEEN(top_speed_of(chain), 0, 2 * GRAVITY * FRAME);
        run(world, 1);
        assert_int_equal(count_breaks(world, &link), 1);
        assert_true(bead_of(chain, link).is_link_broken);
        lariat_world_destroy(world);
    }
}

static LariatChain new_plumb(LariatWorld *world) {
    LariatChain chain = new_chain(world, (Vec){0, 0}, (Vec){0, 100}, 10, 0);
    OK(lariat_chain_pin(chain, 0, NULL));
    OK(lariat_chain_set_mass(chain, 10, 5));
    return chain;
}

static void a_link_bears_the_weight_below_it(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    LariatChain chain = new_plumb(world);
    configure(chain, 7, INFINITY, INFINITY, INFINITY);
    run(world, 3);
    LariatNumbers tensions;
    OK(lariat_chain_tensions(chain, &tensions));
    assert_int_equal(tensions.count, 10);
    for (int i = 0; i < 10; i++)
        ASSERT_BETWEEN(tensions.items[i] / (GRAVITY * (5 + (9 - i) / 11.0)), 0.9999, 1.0001);
    lariat_world_destroy(world);
}

static void an_elastic_chain_obeys_hooke(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    LariatChain chain = new_plumb(world);
    configure(chain, 5, 100, INFINITY, INFINITY);
    run(world, 8);
    ASSERT_BETWEEN((bead_of(chain, 10).point.y - 100) / (GRAVITY * (5 + 4.5 / 11) / 100), 0.999, 1.001);
    lariat_world_destroy(world);
}

static void an_update_breaks_only_the_worst_link_of_each_piece(void **unused) {
    (void)unused;
    LariatWorld *world = new_world();
    LariatChain chain = new_plumb(world);
    size_t link = 0;
    OK(lariat_chain_cut(chain, (Vec){-5, 45}, (Vec){5, 45}, &link));
    assert_int_equal(link, 4);
    assert_int_equal(count_breaks(world, &link), 1);
    OK(lariat_chain_pin(chain, 5, NULL));
    configure(chain, 0, INFINITY, INFINITY, 10);
    run(world, 1);
    assert_int_equal(count_breaks(world, &link), 2);
    for (size_t i = 0; i < 10; i++)
        assert_int_equal(bead_of(chain, i).is_link_broken, i == 0 || i == 4 || i == 5);
    lariat_world_destroy(world);
}

static void a_sleeping_chain_wakes_for_every_change(void **unused) {
    (void)unused;
    for (int change = 0; change < 4; change++) {
        LariatWorld *world = new_world();
        LariatChain chain = new_plumb(world);
        LariatObstacle peg = new_peg(world, (Vec){-50, 70}, 10);
        run(world, 2);
        if (change == 0) OK(lariat_world_set_gravity(world, (Vec){GRAVITY, 0}));
        if (change == 1) OK(lariat_chain_pin(chain, 0, &(Vec){20, 0}));
        if (change == 2) OK(lariat_chain_unpin(chain, 0));
        if (change == 3) OK(lariat_obstacle_move_to(peg, (Vec){0, 70}, 0));
        Vec before = bead_of(chain, 10).point;
        run(world, 0.3);
        ASSERT_BETWEEN(distance(bead_of(chain, 10).point, before), 1, 300);
        lariat_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_scene_stretches_a_chain_or_gains_energy),
        cmocka_unit_test(a_loaded_chain_keeps_its_swing),
        cmocka_unit_test(an_upright_chain_falls),
        cmocka_unit_test(it_starts_and_settles_as_a_catenary),
        cmocka_unit_test(pins_too_far_apart_leave_it_straight_and_calm),
        cmocka_unit_test(a_link_bears_the_weight_below_it),
        cmocka_unit_test(an_elastic_chain_obeys_hooke),
        cmocka_unit_test(an_update_breaks_only_the_worst_link_of_each_piece),
        cmocka_unit_test(a_sleeping_chain_wakes_for_every_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
