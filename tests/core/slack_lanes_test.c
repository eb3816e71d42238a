// The slack's system in plain C, as a compiler without vectors builds it, against the one in the library.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // the world has its own

#include "simulate/slack/system.h"
#include "support/crowd.h"
#include "world/rope.h"

typedef struct {
    bool (*reserve)(Workspace *work, System *system);
    void (*measure)(const System *system);
    double (*solve)(const System *system);
    double (*length)(const System *system);
} Build;

static const Build vectors = {lr_system_reserve, lr_system_measure, lr_system_solve, lr_system_length};

#define LANES 1
#define lr_system_reserve plain_reserve
#define lr_system_measure plain_measure
#define lr_system_solve plain_solve
#define lr_system_length plain_length
#include "simulate/slack/system.c" // NOLINT(bugprone-suspicious-include)

static const Build plain = {plain_reserve, plain_measure, plain_solve, plain_length};

typedef struct {
    double shift_x, shift_y, tension;
} Answer;

// On a copy of the slack. The last answer is for the whole rope.
static void solve_with(const Build *build, Workspace *work, Slack slack, Answer *answers) {
    assert_true(lr_slack_unshare(&work->memory, &slack));
    System system = {&slack, slack.masses.count - 1, 1e4, 0.3, 10, 1 / 3600.0, .gravity = {0, 300}};
    assert_true(build->reserve(work, &system));
    for (uint32_t i = 0; i <= system.last; i++)
        system.strides[i] =
            (Stride){.wish = from_angle(i), .room = {0.1, 0}, .rest = slack.masses.items[i].rest};
    build->measure(&system);
    answers[system.last] = (Answer){.shift_x = build->solve(&system), .shift_y = build->length(&system)};
    for (uint32_t i = 0; i < system.last; i++) {
        Vec shift = system.strides[i].shift;
        answers[i] = (Answer){shift.x + 0, shift.y + 0, slack.masses.items[i].tension + 0}; // never -0
    }
    assert_true(fabs(answers[system.last].shift_y - lr_strand_length(&slack.strand)) < 1e-9);
    lr_slack_free(&work->memory, &slack);
}

static void every_width_gives_the_same_bits(void **state) {
    (void)state;
    Crowd *crowd = crowd_create(&(LariatWorldDef){.gravity = {0, 300}}, 2, 0, 2);
    must(lariat_rope_set_deployed(crowd->ropes[1], 400)); // an even number of links beside an odd one
    for (int frame = 0; frame < CROWD_PERIOD; frame++) {
        crowd_play(crowd, 1);
        for (int i = 0; i < crowd->count; i++) {
            const Rope *rope = world_find(crowd->ropes[i].solver.object, LARIAT_ROPE);
            Answer first[2 * CROWD_BEADS] = {0}, second[2 * CROWD_BEADS] = {0};
            assert_in_range(rope->slack.masses.count, 3, 2 * CROWD_BEADS);
            solve_with(&vectors, &crowd->world->work, rope->slack, first);
            solve_with(&plain, &crowd->world->work, rope->slack, second);
            assert_memory_equal(first, second, sizeof first);
        }
    }
    crowd_destroy(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_width_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
