// A thousand ropes: moving, on two threads, at rest, and far from an obstacle that moves.
#include "../core/support/pool.h"
#include "base/vec.h"
#include "bench.h"

enum { ROPES = CROWD_MAX_ROPES, WARM_UP = 120, FRAMES = CROWD_PERIOD, SAMPLE_STEP = 25, ROUNDS = 3 };

typedef double Clock(void);

// Each frame's time is the least of several rounds. Returns the mean, in seconds for each rope.
static double time_frames(Crowd *crowd, Clock *clock, int frames_at_once) {
    double least[FRAMES], sum = 0;
    LariatSnapshot *start;
    crowd_play(crowd, WARM_UP);
    must(lariat_world_snapshot(crowd->world, &start));
    for (int round = 0; round < ROUNDS; round++) {
        must(lariat_world_restore(crowd->world, start));
        crowd->frame = WARM_UP;
        for (int i = 0; i < FRAMES; i += frames_at_once) {
            double before = clock();
            crowd_play(crowd, frames_at_once);
            least[i] = min_of(clock() - before, round > 0 ? least[i] : INFINITY);
        }
    }
    lariat_snapshot_destroy(start);
    for (int i = 0; i < FRAMES; i += frames_at_once) sum += least[i];
    return sum / FRAMES / crowd->count;
}

static double time_rest(Crowd *crowd) {
    for (int frame = 0; frame < 60 * 20; frame++) must(lariat_world_update(crowd->world, FRAME));
    double least = INFINITY;
    for (int round = 0; round < 20; round++) {
        double before = bench_clock();
        for (int frame = 0; frame < 60; frame++) must(lariat_world_update(crowd->world, FRAME));
        least = min_of(least, (bench_clock() - before) / 60);
    }
    return least / crowd->count;
}

// To and fro beside the grid.
static double time_obstacle(Crowd *crowd) {
    enum { MOVES = 20000 };
    Vec home = crowd_disc_center(ROPES + 150);
    LariatObstacle disc = crowd_add_disc(crowd->world, home);
    double least = INFINITY;
    for (int round = 0; round < 20; round++) {
        double before = bench_clock();
        for (int i = 0; i < MOVES; i++)
            must(lariat_obstacle_move_to(disc, (Vec){home.x + 3 * fabs(i % 100 - 50.0), home.y}, 0));
        least = min_of(least, (bench_clock() - before) / MOVES);
    }
    return least;
}

static const char *sameness(bool is_same, const char *other) {
    return text("%s %s", is_same ? "the same bits as" : "**differs** from", other);
}

// Timed by the wall clock, so this alone needs both cores idle.
static void bench_threads(double one, const uint64_t *digests) {
    Pool *pool = pool_create(2);
    Crowd *shared =
        crowd_create(&(LariatWorldDef){.parallel_for = pool_run, .parallel_context = pool}, ROPES, 0, ROPES);
    double two = time_frames(shared, bench_wall_clock, 1);
    bool is_same = true;
    for (int i = 0; i < ROPES; i++) is_same &= crowd_digest(shared, i) == digests[i];
    print_row("The same on two threads", text("%s a frame", duration(two * ROPES)),
              sameness(is_same, "on one"), text("%.2fx as fast", one / two), at_least(one / two, 1.6));
    crowd_destroy(shared);
    pool_destroy(pool);
}

void bench_crowd(void) {
    static uint64_t digests[ROPES];
    Crowd *crowd = crowd_create(NULL, ROPES, 0, ROPES);
    double together = time_frames(crowd, bench_clock, 1), alone = 0;
    for (int i = 0; i < ROPES; i++) digests[i] = crowd_digest(crowd, i);
    bool is_same = true;
    for (int i = 0; i < ROPES; i += SAMPLE_STEP) {
        Crowd *hermit = crowd_create(NULL, ROPES, i, 1);
        alone += time_frames(hermit, bench_clock, FRAMES) * SAMPLE_STEP / ROPES;
        is_same &= crowd_digest(hermit, i) == digests[i];
        crowd_destroy(hermit);
    }
    print_row("1,000 moving ropes among 1,000 obstacles", text("%s a frame", duration(together * ROPES)),
              sameness(is_same, "alone"), text("each %.2fx one alone", together / alone),
              at_most(together / alone, 1.5));
    bench_threads(together, digests);

    double rest = time_rest(crowd);
    print_row("A rope at rest, one of 1,000", text("%s a frame", duration(rest)), "",
              text("%.0fx cheaper than moving", alone / rest), at_least(alone / rest, 50));

    Crowd *few = crowd_create(NULL, ROPES, 0, 10);
    crowd_play(few, WARM_UP);
    double among_few = time_obstacle(few), among_many = time_obstacle(crowd);
    print_row("Moving an obstacle far from 1,000 ropes", duration(among_many), "",
              text("%.2fx that with 10 ropes", among_many / among_few), "the same");
    crowd_destroy(few);
    crowd_destroy(crowd);
}
