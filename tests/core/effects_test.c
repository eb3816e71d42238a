// The effects as C calls them. Their shapes are tested through Lua, in tests/lua/effects_spec.lua.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#include "lariat.h"

static const LariatCurve line = {{0, 0}, {150, 0}, {300, 0}};

static LariatVec walk(void *context, double time) {
    return (LariatVec){*(const double *)context * time, 0};
}

static void a_short_buffer_learns_the_count(void **unused) {
    (void)unused;
    LariatCurve few[3];
    LariatCurve all[256];
    LariatStrandBuffer short_buffer = {.curves = few, .capacity = 3};
    LariatStrandBuffer buffer = {.curves = all, .capacity = 256};
    assert_int_equal(lariat_lightning((LariatStroke){&line, 1}, 2, NULL, &short_buffer), LARIAT_OK);
    assert_int_equal(lariat_lightning((LariatStroke){&line, 1}, 2, NULL, &buffer), LARIAT_OK);
    assert_in_range(buffer.count, 4, 256);
    assert_int_equal(short_buffer.count, buffer.count);
    assert_memory_equal(few, all, sizeof few);
}

static void a_scarf_reads_its_driver(void **unused) {
    (void)unused;
    LariatCurve curves[11];
    double widths[22];
    double speed = 400;
    LariatStrandBuffer out = {curves, widths, 11, 0};
    LariatScarfDef def = lariat_scarf_defaults();
    def.flutter = 0;
    assert_int_equal(lariat_scarf(walk, &speed, 1, &def, &out), LARIAT_OK);
    assert_int_equal(out.count, 11);
    assert_true(curves[0].from.x == 400 && fabs(curves[10].to.x - 290) < 1e-9 && curves[10].to.y == 36);
    LariatStrand strand = {{curves, out.count}, 5, widths, 0};
    assert_true(fabs(lariat_strand_distance(strand, curves[10].to) + 1.5) < 1e-9);
}

static void bad_arguments_change_nothing(void **unused) {
    (void)unused;
    LariatStrandBuffer out = {.count = 7};
    const LariatCurve broken = {{0, 0}, {NAN, 0}, {1, 0}};
    double speed = INFINITY;
    assert_int_equal(lariat_uncoil((LariatStroke){&line, 1}, NAN, NULL, &out), LARIAT_INVALID);
    assert_int_equal(lariat_uncoil((LariatStroke){&broken, 1}, 0, NULL, &out), LARIAT_INVALID);
    assert_int_equal(lariat_uncoil((LariatStroke){&line, 1}, 0, &(LariatUncoilDef){0}, &out), LARIAT_INVALID);
    assert_int_equal(lariat_lightning((LariatStroke){&line, 1}, INFINITY, NULL, &out), LARIAT_INVALID);
    assert_int_equal(lariat_scarf(walk, &speed, 1, NULL, &out), LARIAT_INVALID);
    assert_int_equal(lariat_scarf(walk, &speed, 1, &(LariatScarfDef){.nodes = 129}, &out), LARIAT_INVALID);
    assert_int_equal(out.count, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_buffer_learns_the_count),
        cmocka_unit_test(a_scarf_reads_its_driver),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
