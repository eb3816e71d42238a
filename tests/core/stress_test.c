// Random sequences of calls, with plenty of memory and with each allocation failing in turn.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "stress/stress.h"

static void promises_hold_for_any_calls(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Ledger ledger = {0};
        stress_run_seed(seed, 1000, &ledger);
        assert_true(ledger.allocations > 0);
        assert_int_equal(ledger.bytes, 0);
    }
}

static void promises_hold_in_rare_runs(void **state) {
    (void)state;
    stress_run_seed(12806, 1000, &(Ledger){0});  // a path falls out of a pinch when another solid goes
    stress_run_seed(7258, 1000, &(Ledger){0});   // a corridor closes to 1e-7 less than the rope
    stress_run_seed(234915, 1000, &(Ledger){0}); // a moving box's sweep misses one of its corners
    stress_run_seed(222441, 1000, &(Ledger){0}); // a capsule spins with an anchor on its rim
}

// The run itself insists that the call reports the failure, and that every promise holds from then on.
static void each_allocation_may_fail(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Ledger whole = {0};
        stress_run_seed(seed, 480, &whole);
        for (size_t fail_at = 1; fail_at <= whole.allocations; fail_at++) {
            Ledger ledger = {.fail_at = fail_at};
            stress_run_seed(seed, 480, &ledger);
            assert_int_equal(ledger.bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(promises_hold_for_any_calls),
        cmocka_unit_test(promises_hold_in_rare_runs),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
