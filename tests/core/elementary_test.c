// The core's own elementary functions, against the C library's.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <float.h>

#include "base/vec.h"

static void assert_agrees(Vec a) {
    double expected = atan2(a.y, a.x);
    assert_true(fabs(angle_of(a) - expected) <= 2 * DBL_EPSILON * fabs(expected));
}

static void the_arctangent_is_right_all_round(void **state) {
    (void)state;
    for (int i = 0; i < 200000; i++) assert_agrees(mul(from_angle(i * 0.001), pow(10, i % 41 - 20)));
}

static void the_arctangent_is_right_on_and_beside_the_axes(void **state) {
    (void)state;
    const double parts[] = {0.0, -0.0, 1e-300, -1e-300, 1e-17, -1e-17, 1, -1};
    for (int i = 0; i < 64; i++) assert_agrees((Vec){parts[i / 8], parts[i % 8]});
}

static void assert_follows(double (*own)(double), double (*library)(double), double range) {
    for (int i = -50000; i <= 50000; i++) {
        double x = range * pow(i / 50000.0, 5), expected = library(x);
        assert_true(fabs(own(x) - expected) <= 4 * DBL_EPSILON * fabs(expected));
    }
}

static void the_others_are_right_to_four_roundings(void **state) {
    (void)state;
    assert_follows(lr_sin, sin, 1e6);
    assert_follows(lr_cos, cos, 1e6);
    assert_follows(lr_tan, tan, 1e6);
    assert_follows(lr_exp, exp, 700);
    assert_follows(lr_expm1, expm1, 700);
    assert_follows(lr_sinh, sinh, 700);
    assert_follows(lr_tanh, tanh, 700);
}

static void they_take_any_argument(void **state) {
    (void)state;
    assert_true(isnan(lr_sin(INFINITY)) && isnan(lr_exp(NAN)));
    assert_true(fabs(norm(from_angle(1e300)) - 1) < 1e-15 && fabs(lr_sin(1e12) - sin(1e12)) < 1e-15);
    assert_true(lr_exp(-INFINITY) == 0 && lr_exp(1000) == INFINITY && lr_tanh(-INFINITY) == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arctangent_is_right_all_round),
        cmocka_unit_test(the_arctangent_is_right_on_and_beside_the_axes),
        cmocka_unit_test(the_others_are_right_to_four_roundings),
        cmocka_unit_test(they_take_any_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
