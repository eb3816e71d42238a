// Chains as objects of a world: the same bits in any lanes, company and thread, rewinding, and memory.
#include "world/chain.h" // first, as cmocka has a macro named fail

#include "chains/scenes.h"
#include "stress/stress.h"
#include "support/footprint.h"
#include "support/pool.h"

enum { CROWD = 70 };

// All different, and some within reach of a peg.
static LariatChain add_member(LariatWorld *world, int index) {
    uint64_t seed = (uint64_t)index;
    Vec at = {1000.0 * index, 0};
    size_t links = (size_t)between(&seed, 1, 24);
    LariatChain chain = new_chain(world, at, add_scaled(at, from_angle(between(&seed, -3, 3)), 150), links,
                                  between(&seed, 150, 200));
    OK(lariat_chain_pin(chain, 0, NULL));
    OK(lariat_chain_set_mass(chain, links, between(&seed, 0.1, 100)));
    OK(lariat_chain_configure(
        chain, &(LariatChainSettings){index % 3, index % 5 ? INFINITY : 5000, INFINITY, INFINITY, 0}));
    return chain;
}

static LariatWorld *new_crowd(LariatWorldDef def, LariatChain chains[CROWD], int only) {
    LariatWorld *world;
    def.gravity = (Vec){0, GRAVITY};
    OK(lariat_world_create(&def, &world));
    for (int i = 0; i < CROWD; i += 4) new_peg(world, (Vec){1000.0 * i + 20, 100}, 10);
    for (int i = 0; i < CROWD; i++) {
        if (only < 0 || only == i) chains[i] = add_member(world, i);
    }
    return world;
}

static void run_unevenly(LariatWorld *world) {
    uint64_t seed = 1;
    for (int frame = 0; frame < 80; frame++) OK(lariat_world_update(world, uneven_frame(&seed)));
}

static void assert_same(LariatChain chain, LariatChain other) {
    for (size_t i = 0; i <= state_of(chain).links; i++) {
        LariatBead a = bead_of(chain, i), b = bead_of(other, i);
        assert_memory_equal(&a.point, &b.point, sizeof a.point);
        assert_memory_equal(&a.velocity, &b.velocity, sizeof a.velocity);
    }
}

static void company_changes_no_bit(void **unused) {
    (void)unused;
    LariatChain together[CROWD], alone[CROWD];
    LariatWorld *crowd = new_crowd((LariatWorldDef){0}, together, -1);
    run_unevenly(crowd);
    for (int i = 0; i < CROWD; i++) {
        LariatWorld *world = new_crowd((LariatWorldDef){0}, alone, i);
        run_unevenly(world);
        assert_same(together[i], alone[i]);
        lariat_world_destroy(world);
    }
    lariat_world_destroy(crowd);
}

static LariatWorld *run_in_groups(LariatChain chains[CROWD], int size) {
    LariatWorld *world = new_crowd((LariatWorldDef){0}, chains, -1);
    uint64_t seed = 1;
    for (int frame = 0; frame < 80; frame++) {
        double dt = uneven_frame(&seed);
        for (int next = 0; next < CROWD;) {
            Group group = {0};
            while (group.count < size && next < CROWD)
                group.chains[group.count++] =
                    &((ChainObject *)world_find(chains[next++].object, LARIAT_CHAIN))->chain;
            lr_chains_step(&world->work, &group, &(Group){0}, (Vec){0, GRAVITY}, dt);
        }
    }
    return world;
}

static void the_width_of_the_vectors_changes_no_bit(void **unused) {
    (void)unused;
    LariatChain plain[CROWD], wide[CROWD];
    LariatWorld *reference = run_in_groups(plain, 1), *world = run_in_groups(wide, lr_chain_group_size());
    for (int i = 0; i < CROWD; i++) assert_same(plain[i], wide[i]);
    lariat_world_destroy(world);
    lariat_world_destroy(reference);
}

static void threads_change_no_bit(void **unused) {
    (void)unused;
    Pool *pool = pool_create(3);
    LariatChain plain[CROWD], threaded[CROWD];
    LariatWorld *reference = new_crowd((LariatWorldDef){0}, plain, -1);
    LariatWorld *world =
        new_crowd((LariatWorldDef){.parallel_for = pool_run, .parallel_context = pool}, threaded, -1);
    run_unevenly(reference);
    run_unevenly(world);
    assert_in_range(world->task_work.count, 2, CROWD);
    pool_destroy(pool);
    for (int i = 0; i < CROWD; i++) assert_same(plain[i], threaded[i]);
    lariat_world_destroy(reference);
    lariat_world_destroy(world);
}

static void a_restored_world_repeats_itself(void **unused) {
    (void)unused;
    LariatChain plain[CROWD], rewound[CROWD];
    LariatWorld *reference = new_crowd((LariatWorldDef){0}, plain, -1),
                *world = new_crowd((LariatWorldDef){0}, rewound, -1);
    run_unevenly(reference);
    run_unevenly(reference);
    run_unevenly(world);
    LariatSnapshot *snapshot;
    OK(lariat_world_snapshot(world, &snapshot));
    OK(lariat_chain_unpin(rewound[0], 0));
    OK(lariat_destroy(rewound[4].object));
    run(world, 0.2);
    OK(lariat_world_restore(world, snapshot));
    run_unevenly(world);
    for (int i = 0; i < CROWD; i++) assert_same(plain[i], rewound[i]);
    lariat_snapshot_destroy(snapshot);
    lariat_world_destroy(reference);
    lariat_world_destroy(world);
}

static LariatWorldDef counted(Ledger *ledger) {
    return (LariatWorldDef){.gravity = {0, GRAVITY}, .allocate = ledger_allocate, .allocate_context = ledger};
}

static void a_bead_is_small_and_a_steady_frame_allocates_nothing(void **unused) {
    (void)unused;
    Ledger ledger = {0};
    LariatWorldDef def = counted(&ledger);
    LariatWorld *world;
    OK(lariat_world_create(&def, &world));
    for (int i = 0; i < 10; i++) {
        LariatChain chain = new_chain(world, (Vec){1000.0 * i, 0}, (Vec){1000.0 * i + 320, 0}, 64, 0);
        OK(lariat_chain_pin(chain, 0, NULL));
        if (i > 0) continue;
        OK(lariat_chain_pin(chain, 64, &(Vec){250, 0}));
        new_peg(world, (Vec){130, 50}, 5);
    }
    run(world, 2);
    ASSERT_BETWEEN(bytes_for_each_chain_bead(200), 100, 256);
    size_t allocations = ledger.allocations;
    run(world, 0.5);
    assert_int_equal(ledger.allocations, allocations);
    lariat_world_destroy(world);
}

// A call that fails for want of memory is made again.
#define RETRY(call)                                                                                          \
    do {                                                                                                     \
        LariatStatus status = (call);                                                                        \
        OK(status == LARIAT_NO_MEMORY ? (call) : status);                                                    \
    } while (0)

static void play(Ledger *ledger) {
    LariatWorldDef def = counted(ledger);
    LariatWorld *world;
    LariatObstacle peg, other;
    LariatRope rope;
    LariatChain chain, pieces[2];
    LariatSnapshot *snapshot;
    LariatChainDef sagging = lariat_chain_defaults();
    sagging.links = 12;
    sagging.length = 260;
    RETRY(lariat_world_create(&def, &world));
    RETRY(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &(Vec){105, 40}, 1, 3, NULL}, &peg));
    RETRY(lariat_chain_create(world, (Vec){0, 0}, (Vec){200, 0}, &sagging, &chain));
    RETRY(lariat_chain_pin(chain, 0, NULL));
    RETRY(lariat_rope_create(world, (Vec){0, 60}, NULL, &rope));
    RETRY(lariat_solver_move(rope.solver, LARIAT_HAND, (Vec){100, 0}, NULL));
    RETRY(lariat_solver_move(rope.solver, LARIAT_HAND, (Vec){200, 60}, NULL));
    RETRY(lariat_rope_cut(rope, (Vec){150, 0}, (Vec){150, 100}, pieces));
    for (int frame = 0; frame < 20; frame++) {
        RETRY(lariat_obstacle_move_to(peg, (Vec){105, 40 - frame}, 0));
        RETRY(lariat_world_update(world, FRAME));
    }
    Vec middle = bead_of(chain, 4).point;
    RETRY(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &middle, 1, 15, NULL}, &other));
    RETRY(lariat_chain_cut(chain, (Vec){10, -100}, (Vec){10, 100}, NULL));
    RETRY(lariat_world_snapshot(world, &snapshot));
    RETRY(lariat_world_restore(world, snapshot));
    RETRY(lariat_destroy(peg.object));
    RETRY(lariat_world_update(world, FRAME));
    ledger->fail_at = 0;
    LariatObjects chains;
    OK(lariat_world_objects(world, LARIAT_CHAIN, &chains));
    assert_int_equal(chains.count, 3);
    ASSERT_BETWEEN(stretch_of(pieces[LARIAT_HAND]), -0.2, 1e-3);
    lariat_snapshot_destroy(snapshot);
    lariat_world_destroy(world);
    assert_int_equal(ledger->bytes, 0);
}

static void any_allocation_may_fail(void **unused) {
    (void)unused;
    Ledger whole = {0};
    play(&whole);
    for (size_t i = 1; i <= whole.allocations; i++) play(&(Ledger){.fail_at = i});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(company_changes_no_bit),
        cmocka_unit_test(the_width_of_the_vectors_changes_no_bit),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_restored_world_repeats_itself),
        cmocka_unit_test(a_bead_is_small_and_a_steady_frame_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
