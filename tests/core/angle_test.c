// The core's own arctangent, against the C library's.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <float.h>

#include "base/angle.h"

static void assert_agrees(Vec a) {
    double expected = atan2(a.y, a.x);
    assert_true(fabs(angle_of(a) - expected) <= 2 * DBL_EPSILON * fabs(expected));
}

static void it_is_right_all_round(void **state) {
    (void)state;
    for (int i = 0; i < 200000; i++) assert_agrees(mul(from_angle(i * 0.001), pow(10, i % 41 - 20)));
}

static void it_is_right_on_and_beside_the_axes(void **state) {
    (void)state;
    const double parts[] = {0.0, -0.0, 1e-300, -1e-300, 1e-17, -1e-17, 1, -1};
    for (int i = 0; i < 64; i++) assert_agrees((Vec){parts[i / 8], parts[i % 8]});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_right_all_round),
        cmocka_unit_test(it_is_right_on_and_beside_the_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
