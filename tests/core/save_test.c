// Saving, snapshots and checksums, in every state that random calls reach. LARIAT_SEEDS asks for more of
// them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "save/file.h" // first, since cmocka takes the name `fail`

#include <cmocka.h>

#include "stress/stress.h"
#include "support/saving.h"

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
// that the mirror was not told of; see slot_to_change and note_shape_change.
static void compare_with_loaded(LariatWorld *world) {
    Saved saved = saved_from(world);
    LariatWorld *loaded = saved_load(saved);
    assert_int_equal(checksum_of(loaded), checksum_of(world));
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
}

static void assert_rows_in_order(const Record *record) {
    size_t end = 0;
    FOR_EACH_MEMBER(record, member) {
        if (!member->type) assert_true(member->offset >= end);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
