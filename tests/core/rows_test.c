// The row solver on its own: its answers meet every row's conditions, whatever the rows' graph.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dynamics/rows/row_matrix.h"

#define TOLERANCE 1e-8

static Memory memory;
static RowSystem solver;

static double between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

static void start(void) {
    memory = lr_memory(NULL, NULL);
    rows_reset(&solver);
    assert_true(lr_rows_clear(&memory, &solver));
}

static void add_link(uint32_t a, uint32_t b, Vec direction, Row row) {
    lr_rows_add_term(&memory, &solver, a, direction);
    lr_rows_add_term(&memory, &solver, b, neg(direction));
    lr_rows_add(&memory, &solver, row);
}

static void assert_solved(void) {
    for (const Row *row = solver.rows.items; row <= &array_last(&solver.rows); row++) {
        double surplus = row_velocity(&solver, row) + row->compliance * row->impulse - row->target_velocity;
        if (row->impulse > row->min_impulse + 1e-6) assert_true(surplus < 1e-6);
        if (row->impulse < row->max_impulse - 1e-6) assert_true(surplus > -1e-6);
        for (uint32_t i = row->first_term; i < row->end_term; i++) {
            Dof *dof = &solver.dofs.items[solver.terms.items[i].dof];
            dof->free_velocity =
                add_scaled(dof->free_velocity, solver.terms.items[i].direction, row->impulse / dof->mass);
        }
    }
    for (uint32_t i = 1; i < solver.dofs.count; i++)
        assert_true(distance(solver.dofs.items[i].free_velocity, solver.dofs.items[i].velocity) < 1e-4);
}

static void random_rows_are_met_with_the_impulses_reported(void **state) {
    (void)state;
    int unsettled = 0;
    for (uint64_t scene = 1; scene <= 2000; scene++) {
        uint64_t seed = scene;
        start();
        uint32_t count = 2 + scene % 12;
        for (uint32_t i = 0; i < count; i++)
            lr_rows_add_dof(&memory, &solver, i % 5 ? 1 : 100,
                            (Vec){between(&seed, -50, 50), between(&seed, -50, 50)});
        for (uint32_t i = 0; i < 3 * count / 2; i++) {
            Row row = row_at_least(between(&seed, -10, 0));
            if (i % 4 == 0) row.max_impulse = 20;
            if (i % 7 == 0) row.compliance = 0.5;
            add_link(1 + i % count, (uint32_t)between(&seed, 0, 1 + i % count),
                     from_angle(between(&seed, 0, 7)), row);
        }
        if (lr_rows_solve(&memory, &solver, TOLERANCE)) {
            assert_solved();
        } else {
            unsettled++;
        }
    }
    assert_int_equal(unsettled, 0);
}

static void friction_slips_with_exactly_its_share_of_the_load(void **state) {
    (void)state;
    for (int is_slipping = 0; is_slipping < 2; is_slipping++) {
        start();
        uint32_t crate = lr_rows_add_dof(&memory, &solver, 2, (Vec){is_slipping ? 9 : 4, 10});
        add_link(crate, 0, (Vec){0, -1}, row_at_least(0));
        add_link(crate, 0, (Vec){1, 0}, (Row){.min_velocity = -INFINITY, .friction = 0.5, .loads = {0, 0}});
        assert_true(lr_rows_solve(&memory, &solver, TOLERANCE));
        assert_true(distance(solver.dofs.items[crate].velocity, (Vec){is_slipping ? 4 : 0, 0}) < 1e-7);
    }
}

// The number of blocks in the factors, for each body, when each is linked to those that many before it.
static double fill_of(uint32_t count, uint32_t far_step, bool has_hub) {
    start();
    for (uint32_t i = 1; i <= count; i++) {
        lr_rows_add_dof(&memory, &solver, 1, (Vec){0, 1});
        if ((i - 1) % far_step) add_link(i, i - 1, (Vec){1, 0}, row_at_least(0));
        if (i > far_step) add_link(i, i - far_step, (Vec){0, 1}, row_at_least(0));
        if (has_hub && i > 1) add_link(i, 1, from_angle(i), row_at_least(0));
    }
    assert_true(lr_rows_solve(&memory, &solver, TOLERANCE));
    return (double)solver.matrix.entries.count / count;
}

// The interior-point method has nothing to do here, and must not leave a row at a bound that is infinite.
static void rows_that_are_already_met_stay_finite(void **state) {
    (void)state;
    start();
    uint32_t dof = lr_rows_add_dof(&memory, &solver, 1, (Vec){0, 0});
    add_link(dof, 0, (Vec){1, 0}, row_exactly(0, INFINITY));
    add_link(dof, 0, (Vec){-1, 0}, row_at_least(0));
    assert_true(lr_rows_solve(&memory, &solver, TOLERANCE));
    lr_rows_solve_interior(&memory, &solver, 1e-8, INFINITY);
    assert_true(lr_rows_solve(&memory, &solver, TOLERANCE));
    assert_true(solver.rows.items->impulse == 0 && solver.dofs.items[dof].velocity.x == 0);
    lr_rows_free(&memory, &solver);
}

// The nearest point to (0, 3) with  x >= y² / 2  has  y³ + 2y = 6.
static void a_bent_row_finds_the_nearest_point_of_its_parabola_from_within(void **state) {
    (void)state;
    start();
    uint32_t dof = lr_rows_add_dof(&memory, &solver, 1, (Vec){0, 3});
    add_link(dof, 0, (Vec){1, 0}, row_at_least(1e-3));
    add_link(dof, 0, (Vec){0, 1}, row_bend(0, 0.5));
    lr_rows_solve_bent(&memory, &solver, TOLERANCE);
    Vec found = solver.dofs.items[dof].velocity;
    assert_true(found.x >= found.y * found.y / 2);
    assert_true(fabs(found.y * (found.y * found.y + 2) - 6) < 0.01);
    lr_rows_free(&memory, &solver);
}

static void strings_ladders_and_hubs_do_not_fill_in_and_nets_only_slowly(void **state) {
    (void)state;
    assert_true(fill_of(2000, 1, false) < 1);
    assert_true(fill_of(2000, 2, false) < 2);
    assert_true(fill_of(2000, 1, true) < 2);
    assert_true(fill_of(60 * 60, 60, false) < 2 * fill_of(20 * 20, 20, false)); // a band would triple
    lr_rows_free(&memory, &solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rows_are_met_with_the_impulses_reported),
        cmocka_unit_test(friction_slips_with_exactly_its_share_of_the_load),
        cmocka_unit_test(rows_that_are_already_met_stay_finite),
        cmocka_unit_test(a_bent_row_finds_the_nearest_point_of_its_parabola_from_within),
        cmocka_unit_test(strings_ladders_and_hubs_do_not_fill_in_and_nets_only_slowly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
