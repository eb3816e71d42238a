// A thousand ropes: moving, on two threads, at rest, and far from an obstacle that moves.
#include "../core/support/pool.h"
#include "base/vec.h"
#include "bench.h"

enum { ROPES = CROWD_MAX_ROPES, HERMITS = 40, WARM_UP = 120, FRAMES = CROWD_PERIOD, ROUNDS = 8 };

typedef double Clock(void);

// A crowd that plays the same frames in every round. Each keeps its least time.
typedef struct {
    Crowd *crowd;
    LariatSnapshot *start;
    double least[FRAMES];
} Trial;

static void start_trial(Trial *trial, Crowd *crowd) {
    trial->crowd = crowd;
    crowd_play(crowd, WARM_UP);
    must(lariat_world_snapshot(crowd->world, &trial->start));
}

static void play_round(Trial *trial, int round, Clock *clock, int frames_at_once) {
    must(lariat_world_restore(trial->crowd->world, trial->start));
    trial->crowd->frame = WARM_UP;
    for (int i = 0; i < FRAMES; i += frames_at_once) {
        double before = clock();
        crowd_play(trial->crowd, frames_at_once);
        trial->least[i] = min_of(clock() - before, round > 0 ? trial->least[i] : INFINITY);
    }
}

// In seconds for a rope and a frame.
static double mean_time(const Trial *trial) {
    double sum = 0;
    for (int i = 0; i < FRAMES; i++) sum += trial->least[i];
    return sum / FRAMES / trial->crowd->count;
}

static bool agrees_with(const Trial *trial, const Trial *all) {
    bool is_same = true;
    for (int i = trial->crowd->first; i < trial->crowd->first + trial->crowd->count; i++)
        is_same &= crowd_digest(trial->crowd, i) == crowd_digest(all->crowd, i);
    return is_same;
}

static void end_trial(Trial *trial) {
    lariat_snapshot_destroy(trial->start);
    crowd_destroy(trial->crowd);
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

// The rivals take turns, so that a machine whose speed drifts treats them alike. Returns the time of one
// alone.
static double bench_moving(Trial *all) {
    static Trial shared, hermits[HERMITS];
    Pool *pool = pool_create(2);
    LariatWorldDef threaded = {.parallel_for = pool_run, .parallel_context = pool};
    start_trial(&shared, crowd_create(&threaded, ROPES, 0, ROPES));
    for (int i = 0; i < HERMITS; i++)
        start_trial(&hermits[i], crowd_create(NULL, ROPES, i * ROPES / HERMITS, 1));
    for (int round = 0; round < ROUNDS; round++) {
        play_round(all, round, bench_clock, 1);
        play_round(&shared, round, bench_wall_clock, 1);
        for (int i = 0; i < HERMITS; i++) play_round(&hermits[i], round, bench_clock, FRAMES);
    }
    double one = mean_time(all), two = mean_time(&shared), alone = 0;
    bool is_same = true;
    for (int i = 0; i < HERMITS; i++) {
        alone += mean_time(&hermits[i]) / HERMITS;
        is_same &= agrees_with(&hermits[i], all);
        end_trial(&hermits[i]);
    }
    print_row("1,000 moving ropes among 1,000 obstacles", text("%s a frame", duration(one * ROPES)),
              sameness(is_same, "alone"), text("each %.2fx one alone", one / alone),
              at_most(one / alone, 1.5));
    print_row("The same on two threads", text("%s a frame", duration(two * ROPES)),
              sameness(agrees_with(&shared, all), "on one"), text("%.2fx as fast", one / two),
              at_least(one / two, 1.6));
    end_trial(&shared);
    pool_destroy(pool);
    return alone;
}

void bench_crowd(void) {
    static Trial all;
    Crowd *crowd = crowd_create(NULL, ROPES, 0, ROPES);
    start_trial(&all, crowd);
    double alone = bench_moving(&all);

    double rest = time_rest(crowd);
    print_row("A rope at rest, one of 1,000", text("%s a frame", duration(rest)), "",
              text("%.0fx cheaper than moving", alone / rest), at_least(alone / rest, 50));

    Crowd *few = crowd_create(NULL, ROPES, 0, 10);
    crowd_play(few, WARM_UP);
    double among_few = time_obstacle(few), among_many = time_obstacle(crowd);
    print_row("Moving an obstacle far from 1,000 ropes", duration(among_many), "",
              text("%.2fx that with 10 ropes", among_many / among_few), "the same");
    crowd_destroy(few);
    end_trial(&all);
}
