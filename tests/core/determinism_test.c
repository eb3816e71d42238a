// One rich scene gives one hash, with every compiler, processor and vector width.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/rich_scene.h"

static void the_rich_scene_gives_the_expected_hash(void **state) {
    (void)state;
    assert_int_equal(rich_scene_hash(), RICH_SCENE_HASH);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rich_scene_gives_the_expected_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
