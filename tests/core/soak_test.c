// A million moves among pegs, in long walks that each end in a full retrace.
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "lariat.h"

#include <cmocka.h>

enum { ROUNDS = 50, WALKS = 10, STEPS = 10000, PEGS = 12 };

static const double PITCH = 100;

static void *counted(void *context, void *block, size_t old_size, size_t new_size) {
    *(size_t *)context += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static uint32_t next_random(uint32_t *state, uint32_t below) {
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) % below;
}

static void plant_pegs(LariatWorld *world) {
    for (int row = 0; row < PEGS; row++) {
        for (int column = 0; column < PEGS; column++) {
            LariatVec centre = {PITCH * (column + 0.5), PITCH * (row + 0.5)};
            LariatVec corners[2] = {{centre.x - 20, centre.y - 20}, {centre.x + 20, centre.y + 20}};
            LariatShape disc = {LARIAT_CIRCLE, &centre, 1, 20, NULL};
            LariatShape box = {LARIAT_RECTANGLE, corners, 2, 0, NULL};
            LariatObstacle peg;
            assert_int_equal(lariat_obstacle_create(world, (row + column) % 3 ? &disc : &box, &peg),
                             LARIAT_OK);
        }
    }
}

// A walk from crossroads to crossroads between the pegs, never quite through the middle.
static void plan_walk(LariatVec *walk, uint32_t seed) {
    int at[2] = {0, 0};
    walk[0] = (LariatVec){0, 0};
    for (int i = 1; i <= STEPS; i++) {
        int *axis = &at[next_random(&seed, 2)];
        *axis += *axis == 0 || (*axis < PEGS && next_random(&seed, 2)) ? 1 : -1;
        walk[i].x = PITCH * at[0] + next_random(&seed, 4000) / 100.0 - 20;
        walk[i].y = PITCH * at[1] + next_random(&seed, 4000) / 100.0 - 20;
    }
}

static LariatSolverState walk_to(LariatSolver solver, LariatVec target) {
    LariatSolverState state;
    assert_int_equal(lariat_solver_move(solver, LARIAT_HAND, target, NULL), LARIAT_OK);
    assert_int_equal(lariat_solver_state(solver, &state), LARIAT_OK);
    return state;
}

static void a_million_moves_leave_no_length_and_no_memory(void **unused) {
    (void)unused;
    static LariatVec walk[STEPS + 1];
    size_t bytes = 0, early_bytes = 0;
    LariatWorld *world;
    LariatSolver solver;
    LariatWorldDef def = {.allocate = counted, .allocate_context = &bytes};
    assert_int_equal(lariat_world_create(&def, &world), LARIAT_OK);
    plant_pegs(world);
    assert_int_equal(lariat_solver_create(world, (LariatVec){0, 0}, NULL, &solver), LARIAT_OK);

    for (uint32_t round = 0; round < ROUNDS; round++) {
        LariatSolverState state;
        plan_walk(walk, round % WALKS);
        for (int i = 1; i <= STEPS; i++) state = walk_to(solver, walk[i]);
        assert_true(state.wrap_count > 1000);
        for (int i = STEPS - 1; i >= 0; i--) state = walk_to(solver, walk[i]);
        assert_true(state.taut_length == 0 && state.wrap_count == 0);
        if (round == WALKS) early_bytes = bytes;
    }
    assert_true(bytes <= early_bytes);
    lariat_world_destroy(world);
    assert_int_equal(bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_moves_leave_no_length_and_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
