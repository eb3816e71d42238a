// Saving, snapshots and checksums, in every state that random calls reach. LARIAT_SEEDS asks for more of
// them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "save/file.h" // first, since cmocka takes the name `fail`
#include "world/rope.h"

#include <cmocka.h>

#include "stress/stress.h"
#include "support/forgery.h"

#define OK(call) assert_int_equal(call, LARIAT_OK)

enum { CALL_BYTES = 800, MOST_CALLS = CALL_BYTES };

static void for_each_seed(uint64_t usual, void (*run)(uint64_t seed)) {
    const char *asked = getenv("LARIAT_SEEDS");
    for (uint64_t seed = 1; seed <= (asked ? strtoull(asked, NULL, 10) : usual); seed++) {
        if (asked) fprintf(stderr, "seed %d\r", (int)seed);
        run(seed);
    }
}

static void assert_same_bytes(Saved saved, LariatWorld *world) {
    Saved again = saved_from(world);
    assert_int_equal(again.size, saved.size);
    assert_true(memcmp(again.bytes, saved.bytes, saved.size) == 0);
    free(again.bytes);
}

// The loaded world's checksum is worked out from nothing, so this also finds a write to a slot or a shape
// that the mirror was not told of; see slot_to_change and note_object_change.
static void compare_with_loaded(LariatWorld *world) {
    Saved saved = saved_from(world);
    LariatWorld *loaded = saved_load(saved);
    assert_int_equal(checksum_of(loaded), checksum_of(world));
    stress_digest(loaded); // one player may look at more than another
    assert_same_bytes(saved, loaded);

    LariatSnapshot *snapshot;
    OK(lariat_world_snapshot(world, &snapshot));
    OK(lariat_world_update(world, 1 / 60.0));
    OK(lariat_world_update(loaded, 1 / 60.0));
    assert_int_equal(checksum_of(loaded), checksum_of(world));
    assert_int_equal(stress_digest(loaded), stress_digest(world));
    OK(lariat_world_restore(world, snapshot));
    lariat_snapshot_destroy(snapshot);
    lariat_world_destroy(loaded);
    free(saved.bytes);
}

static void run_beside_loaded(uint64_t seed) {
    stress_run_seed(seed, CALL_BYTES, &(Ledger){.observe = compare_with_loaded});
}

static void a_loaded_world_is_the_saved_one(void **state) {
    (void)state;
    for_each_seed(25, run_beside_loaded);
}

static uint64_t checksums[MOST_CALLS];
static size_t call_count;

static void note_checksum(LariatWorld *world) {
    checksums[call_count++] = checksum_of(world);
}

// As a player who guessed wrong: destroys the oldest of each type, makes more, and takes it all back.
static void mispredict(LariatWorld *world) {
    assert_int_equal(checksum_of(world), checksums[call_count++]);
    LariatSnapshot *snapshot;
    OK(lariat_world_snapshot(world, &snapshot));
    for (int type = LARIAT_OBSTACLE; type < TYPE_COUNT; type++) {
        LariatObjects objects;
        OK(lariat_world_objects(world, (LariatType)type, &objects));
        if (objects.count > 0) OK(lariat_destroy(objects.items[0]));
    }
    for (int i = 0; i < 20; i++) {
        LariatObstacle post;
        OK(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &(Vec){40 * i, 100}, 1, 5, NULL},
                                  &post));
    }
    assert_int_not_equal(checksum_of(world), checksums[call_count - 1]);
    OK(lariat_world_restore(world, snapshot));
    lariat_snapshot_destroy(snapshot);
}

static void run_with_and_without_rollbacks(uint64_t seed) {
    call_count = 0;
    stress_run_seed(seed, CALL_BYTES, &(Ledger){.observe = note_checksum});
    call_count = 0;
    stress_run_seed(seed, CALL_BYTES, &(Ledger){.observe = mispredict});
}

// A restore zeroes all scratch, so this also finds state that has been taken for scratch.
static void a_rollback_leaves_no_trace(void **state) {
    (void)state;
    for_each_seed(25, run_with_and_without_rollbacks);
    run_with_and_without_rollbacks(77);   // a flag that outlived a grip
    run_with_and_without_rollbacks(1283); // a cache that kept an old order
}

static void snapshots_share_the_level_and_all_that_rests(void **state) {
    (void)state;
    enum { COUNT = 100 };
    Ledger ledger = {0};
    LariatWorld *world;
    OK(lariat_world_create(&(LariatWorldDef){.allocate = ledger_allocate, .allocate_context = &ledger},
                           &world));
    for (int i = 0; i < COUNT; i++) {
        LariatObstacle post;
        LariatChain chain;
        OK(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &(Vec){40 * i, 0}, 1, 5, NULL},
                                  &post));
        OK(lariat_chain_create(world, (Vec){40 * i, 50}, (Vec){40 * i, 150}, NULL, &chain));
    }
    LariatBody runner;
    OK(lariat_body_create(world, (Vec){0, -50}, NULL, &runner));
    OK(lariat_body_apply_impulse(runner, (Vec){100, 0}));
    for (int frame = 0; frame < 200; frame++) OK(lariat_world_update(world, 1 / 60.0));

    LariatSnapshot *first, *second;
    size_t alone = ledger.bytes;
    OK(lariat_world_snapshot(world, &first));
    OK(lariat_world_update(world, 1 / 60.0));
    size_t with_one = ledger.bytes, allocations = ledger.allocations;
    OK(lariat_world_snapshot(world, &second));
    assert_true(ledger.bytes - with_one < (with_one - alone) / 50);
    OK(lariat_world_restore(world, first));
    assert_true(ledger.allocations - allocations < COUNT);
    lariat_world_destroy(world);
    lariat_snapshot_destroy(first);
    lariat_snapshot_destroy(second);
    assert_int_equal(ledger.bytes, 0);
}

static const char *const KEPT = "tests/core/saved/world-1.lariat";

static void assert_refused(Saved saved, const char *cause) {
    LariatWorld *world;
    const char *error;
    assert_int_equal(lariat_world_load(NULL, saved.bytes, saved.size, &world, &error), LARIAT_INVALID);
    assert_null(world);
    if (!strstr(error, cause)) fail_msg("expected '%s', got '%s'", cause, error);
}

static void every_cut_and_flipped_bit_is_refused(void **state) {
    (void)state;
    Saved saved = saved_read(KEPT);
    for (size_t size = 1; size < saved.size; size++) assert_refused((Saved){saved.bytes, size}, "truncated");
    for (size_t i = HEADER_BYTES; i < saved.size; i += 37) {
        saved.bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_refused(saved, "damaged");
        saved.bytes[i] ^= (uint8_t)(1 << i % 8);
    }
    free(saved.bytes);
}

static void a_cut_with_a_right_checksum_is_refused(void **state) {
    (void)state;
    Saved saved = saved_read(KEPT);
    for (; saved.size > HEADER_BYTES + CRC_BYTES + 53; assert_refused(saved, "damaged")) {
        saved.size -= 53;
        saved_seal(saved);
    }
    free(saved.bytes);
}

static void a_load_that_runs_out_of_memory_leaves_nothing(void **state) {
    (void)state;
    Saved saved = saved_read(KEPT);
    LariatWorld *world = NULL;
    for (size_t fail_at = 1; !world; fail_at++) {
        Ledger ledger = {.fail_at = fail_at};
        LariatWorldDef def = {.allocate = ledger_allocate, .allocate_context = &ledger};
        LariatStatus status = lariat_world_load(&def, saved.bytes, saved.size, &world, NULL);
        assert_int_equal(status, ledger.allocations >= fail_at ? LARIAT_NO_MEMORY : LARIAT_OK);
        lariat_world_destroy(world);
        assert_int_equal(ledger.bytes, 0);
    }
    free(saved.bytes);
}

static void a_path_whose_end_is_an_arc_is_refused(void **state) {
    (void)state;
    LariatWorld *world;
    LariatSolver solver;
    OK(lariat_world_create(NULL, &world));
    OK(lariat_solver_create(world, (Vec){0, 0}, NULL, &solver));
    ((Rope *)world_find(solver.object, LARIAT_SOLVER))->solver.path.nodes.items[0].radius = 1;
    Saved saved = saved_from(world);
    assert_refused(saved, "impossible: a path's ends");
    free(saved.bytes);
    lariat_world_destroy(world);
}

static void legs_that_fall_short_are_refused(void **state) {
    (void)state;
    LariatWorld *world;
    LariatSolver solver;
    OK(lariat_world_create(NULL, &world));
    OK(lariat_solver_create(world, (Vec){0, 0}, NULL, &solver));
    ((Rope *)world_find(solver.object, LARIAT_SOLVER))->solver.path.nodes.items[1].center.x = 1e9;
    Saved saved = saved_from(world);
    assert_refused(saved, "impossible: a path's legs");
    free(saved.bytes);
    lariat_world_destroy(world);
}

static void what_could_not_be_loaded_is_not_saved(void **state) {
    (void)state;
    LariatWorld *world;
    LariatBody body;
    OK(lariat_world_create(NULL, &world));
    OK(lariat_body_create(world, (Vec){0, 0}, NULL, &body));
    ((Body *)world_find(body.object, LARIAT_BODY))->now.velocity.x = NAN;
    assert_int_equal(lariat_world_save(world, NULL, 0, &(size_t){0}), LARIAT_LIMIT);
    assert_non_null(strstr(lariat_world_error(world), "overflowed"));
    lariat_world_destroy(world);
}

// Memory stands in for time in these two, since both went to the same lists.
static size_t load_and_call(LariatWorld *forged, LariatStatus (*call)(LariatWorld *world)) {
    Ledger ledger = {0};
    LariatWorld *world;
    Saved saved = saved_from(forged);
    OK(lariat_world_load(&(LariatWorldDef){.allocate = ledger_allocate, .allocate_context = &ledger},
                         saved.bytes, saved.size, &world, NULL));
    OK(call(world));
    size_t bytes = ledger.bytes;
    lariat_world_destroy(world);
    lariat_world_destroy(forged);
    free(saved.bytes);
    return bytes;
}

static LariatStatus add_post(LariatWorld *world, double radius) {
    return lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &(Vec){0, 0}, 1, radius, NULL},
                                  &(LariatObstacle){0});
}

static LariatStatus bury_post(LariatWorld *world) {
    return add_post(world, 30);
}

static void a_forged_coil_costs_little_for_each_lap(void **state) {
    (void)state;
    enum { LAPS = 500 };
    LariatWorld *world;
    LariatSolver solver;
    OK(lariat_world_create(NULL, &world));
    OK(add_post(world, 20));
    OK(lariat_solver_create(world, (Vec){-100, 0}, NULL, &solver));
    OK(lariat_solver_move(solver, LARIAT_HAND, (Vec){0, -100}, NULL));
    OK(lariat_solver_move(solver, LARIAT_HAND, (Vec){100, 0}, NULL));
    Path *path = &((Rope *)world_find(solver.object, LARIAT_SOLVER))->solver.path;
    path->nodes.items[1].span += sign_of(path->nodes.items[1].span) * 2 * PI * LAPS;
    lr_path_measure(path);
    assert_in_range(load_and_call(world, bury_post) / LAPS, 1, 3000);
}

static LariatStatus update_once(LariatWorld *world) {
    return lariat_world_update(world, 1 / 60.0);
}

static void solid_bodies_in_one_place_are_not_all_paired(void **state) {
    (void)state;
    enum { BODIES = 200 };
    LariatWorld *world;
    OK(lariat_world_create(NULL, &world));
    LariatBodyDef def = lariat_body_defaults();
    def.is_solid = true;
    def.filter = &(LariatFilter){.ignored_layers = (const char *[]){"default"}, .ignored_layer_count = 1};
    for (int i = 0; i < BODIES; i++)
        OK(lariat_body_create(world, (Vec){i * 1e-3, 0}, &def, &(LariatBody){0}));
    FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) world->state.slots.items[slot].filter.ignored_layers = 0;
    assert_in_range(load_and_call(world, update_once) / BODIES, 1, 8000);
}

static size_t accepted;

static void try_forged(uint64_t seed) {
    Saved saved = saved_read(KEPT);
    size_t capacity = 2 * saved.size;
    uint8_t *bytes = realloc(saved.bytes, capacity);
    size_t size = forge((Saved){bytes, saved.size}, capacity, seed);
    assert_true(size > 0);
    accepted += try_forgery((Saved){bytes, size});
    free(bytes);
}

static void forgeries_are_refused_or_harmless(void **state) {
    (void)state;
    for_each_seed(400, try_forged);
    assert_true(accepted > 0);
}

static void assert_rows_in_order(const Record *record) {
    size_t end = 0;
    FOR_EACH_MEMBER(record, member) {
        if (!member->type && member->offset < end) fail_msg("the row of %s is out of order", member->name);
        end = member->offset + member->size;
        if (member->record && member->item_size) assert_int_equal(member->item_size, member->record()->size);
        if (member->record) assert_rows_in_order(member->record());
    }
    if (record->block) assert_true(record->size <= LARGEST_VIEW);
}

// The compiler counts the rows, so with none twice, none is missing.
static void no_member_has_two_rows(void **state) {
    (void)state;
    assert_rows_in_order(lr_saved_world_record());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_member_has_two_rows),
        cmocka_unit_test(a_loaded_world_is_the_saved_one),
        cmocka_unit_test(a_rollback_leaves_no_trace),
        cmocka_unit_test(snapshots_share_the_level_and_all_that_rests),
        cmocka_unit_test(every_cut_and_flipped_bit_is_refused),
        cmocka_unit_test(a_cut_with_a_right_checksum_is_refused),
        cmocka_unit_test(a_load_that_runs_out_of_memory_leaves_nothing),
        cmocka_unit_test(a_path_whose_end_is_an_arc_is_refused),
        cmocka_unit_test(legs_that_fall_short_are_refused),
        cmocka_unit_test(what_could_not_be_loaded_is_not_saved),
        cmocka_unit_test(a_forged_coil_costs_little_for_each_lap),
        cmocka_unit_test(solid_bodies_in_one_place_are_not_all_paired),
        cmocka_unit_test(forgeries_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
