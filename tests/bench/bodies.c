// Bodies on ropes, beside Box2D: a net that hangs, one that lands, and a hundred balls in slings.
#include <stdlib.h>

#include "base/vec.h"
#include "bench.h"
#include "box2d.h"

enum {
    SIDE = 10,
    KNOTS = SIDE * SIDE,
    SLINGS = 100,
    SLING_LINKS = 64,
    FRAMES = 120,
    FREE_FRAMES = 10,
    ROUNDS = 3
};

#define GRAVITY ((Vec){0, 980})
#define MESH 30.0
#define KNOT_RADIUS 4.0
#define DAMPING 0.2
#define FRICTION 0.5 // of the net that lands
#define KICK 300.0   // px/s, to a corner of the one that hangs

static const Box FLOOR = {{-1000, 450}, {3000, 500}};
static const Vec DISC = {160, 380};
#define DISC_RADIUS 40.0

#define SLING_LENGTH 640.0 // a link for each bead that a rope has by default
#define SLING_SPAN 560.0
#define BALL_RADIUS 12.0

typedef struct {
    double least[FRAMES]; // seconds, over the rounds
    double stretch;       // of the worst rope in the worst frame
} Run;

static void note_time(Run *run, int round, int frame, double start) {
    run->least[frame] = min_of(bench_clock() - start, round > 0 ? run->least[frame] : INFINITY);
}

static double mean_time(const Run *run, int frames) {
    double sum = 0;
    for (int frame = 0; frame < frames; frame++) sum += run->least[frame];
    return sum / frames;
}

static double worst_time(const Run *run) {
    double worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) worst = max_of(worst, run->least[frame]);
    return worst;
}

static Vec knot_start(int knot) {
    int row = knot / SIDE;
    return (Vec){MESH * (1 + knot % SIDE), MESH * (1 + row)};
}

static void note_mesh(Run *run, const Vec *knots) {
    for (int i = 0; i < KNOTS; i++) {
        if (i >= SIDE) run->stretch = max_of(run->stretch, distance(knots[i], knots[i - SIDE]) / MESH - 1);
        if (i % SIDE > 0) run->stretch = max_of(run->stretch, distance(knots[i], knots[i - 1]) / MESH - 1);
    }
}

static void run_box2d_net(bool lands, Run *run, int round) {
    Box2d *world = box2d_create(GRAVITY);
    box2d_set_friction(world, lands ? FRICTION : 0);
    if (lands) box2d_add_rectangle(world, FLOOR.low, FLOOR.high);
    if (lands) box2d_add_disc(world, DISC, DISC_RADIUS);
    for (size_t i = 0; i < KNOTS; i++) {
        box2d_add_ball(world, knot_start((int)i), KNOT_RADIUS, DAMPING, false);
        if (i >= SIDE) box2d_tie(world, i, i - SIDE);
        if (i % SIDE > 0) box2d_tie(world, i, i - 1);
    }
    for (size_t i = 0; i < SIDE && !lands; i++) {
        box2d_add_ball(world, sub(knot_start((int)i), (Vec){0, MESH}), KNOT_RADIUS, 0, false);
        box2d_pin(world, KNOTS + i);
        box2d_tie(world, i, KNOTS + i);
    }
    if (!lands) box2d_set_velocity(world, KNOTS - 1, (Vec){KICK, 0});
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        box2d_step(world, FRAME);
        note_time(run, round, frame, start);
        Vec knots[KNOTS];
        for (size_t i = 0; i < KNOTS; i++) knots[i] = box2d_bead(world, i);
        note_mesh(run, knots);
    }
    box2d_destroy(world);
}

static void tie(LariatWorld *world, Vec from, LariatObject anchor, LariatBody body) {
    LariatRope rope;
    must(lariat_rope_create(world, from, NULL, &rope));
    must(lariat_rope_attach(rope, LARIAT_ANCHOR, anchor, NULL));
    must(lariat_rope_attach(rope, LARIAT_HAND, body.object, NULL));
    must(lariat_solver_configure(rope.solver, &(LariatSolverSettings){.max_length = MESH}));
}

static void run_net(bool lands, Run *run, int round) {
    LariatWorld *world;
    must(lariat_world_create(&(LariatWorldDef){.gravity = GRAVITY}, &world));
    LariatShape shapes[] = {{LARIAT_RECTANGLE, (Vec[]){FLOOR.low, FLOOR.high}, 2, 0, NULL},
                            {LARIAT_CIRCLE, &DISC, 1, DISC_RADIUS, NULL}};
    for (int i = 0; i < 2 && lands; i++)
        must(lariat_obstacle_create(world, &shapes[i], &(LariatObstacle){0}));
    LariatBody bodies[KNOTS];
    LariatBodyDef def = {.radius = KNOT_RADIUS,
                         .settings = {.mass = 1, .damping = DAMPING, .friction = lands ? FRICTION : 0}};
    for (int i = 0; i < KNOTS; i++) {
        must(lariat_body_create(world, knot_start(i), &def, &bodies[i]));
        Vec above = sub(knot_start(i), (Vec){0, MESH});
        if (i >= SIDE || !lands)
            tie(world, above, i >= SIDE ? bodies[i - SIDE].object : (LariatObject){0}, bodies[i]);
        if (i % SIDE > 0) tie(world, knot_start(i - 1), bodies[i - 1].object, bodies[i]);
    }
    if (!lands) must(lariat_body_apply_impulse(bodies[KNOTS - 1], (Vec){KICK, 0}));
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        must(lariat_world_update(world, FRAME));
        note_time(run, round, frame, start);
        Vec knots[KNOTS];
        for (int i = 0; i < KNOTS; i++) {
            LariatBodyState state;
            must(lariat_body_state(bodies[i], &state));
            knots[i] = state.position;
        }
        note_mesh(run, knots);
    }
    lariat_world_destroy(world);
}

static void bench_net(bool lands) {
    Run peer = {0}, own = {0};
    for (int round = 0; round < ROUNDS; round++) {
        run_box2d_net(lands, &peer, round);
        run_net(lands, &own, round);
    }
    const Run *runs[] = {&peer, &own};
    for (int i = 0; i < 2; i++) {
        double mean = mean_time(runs[i], FRAMES), worst = worst_time(runs[i]);
        const char *comparison = i == 0 ? "" : text("%.1fx Box2D", mean / mean_time(&peer, FRAMES));
        if (i == 1 && lands)
            comparison =
                text("%s; the worst is %.1f free frames", comparison, worst / mean_time(&own, FREE_FRAMES));
        print_row(i == 1  ? "A net of ropes, the same"
                  : lands ? "Box2D: a 10x10 net that lands on a disc"
                          : "Box2D: a 10x10 net that hangs, and is kicked",
                  text("%s a frame, at worst %s", duration(mean), duration(worst)),
                  text("%.2f%% stretch", 100 * runs[i]->stretch), comparison,
                  i == 1 && lands ? at_most(worst / mean_time(&own, FREE_FRAMES), 20) : "");
    }
}

static Vec sling_point(int sling, double x, double y) {
    int row = sling / 10;
    return (Vec){700.0 * (sling % 10) + x, 300.0 * row + y};
}

// The lowest point of a sling at the start, which is on its ellipse and off its middle.
static Vec sling_bottom(int sling) {
    double a = SLING_LENGTH / 2, b = sqrt(a * a - SLING_SPAN * SLING_SPAN / 4), x = -100.0 - 5 * (sling % 7);
    return sling_point(sling, SLING_SPAN / 2 + x, b * sqrt(1 - x * x / (a * a)));
}

static Vec ball_start(int sling) {
    return sub(sling_bottom(sling), (Vec){-2, BALL_RADIUS + 4});
}

static void run_box2d_slings(Run *run, int round) {
    Box2d *world = box2d_create(GRAVITY);
    const size_t each = SLING_LINKS + 2;
    Vec beads[SLING_LINKS + 1];
    for (int sling = 0; sling < SLINGS; sling++) {
        Vec left = sling_point(sling, 0, 0), bottom = sling_bottom(sling),
            right = sling_point(sling, SLING_SPAN, 0);
        for (int i = 0; i <= SLING_LINKS; i++) {
            double along = SLING_LENGTH * i / SLING_LINKS, leg = distance(left, bottom);
            beads[i] = along < leg ? lerp(left, bottom, along / leg)
                                   : lerp(bottom, right, (along - leg) / (SLING_LENGTH - leg));
        }
        box2d_add_chain(world, beads, SLING_LINKS + 1, 2, 1.0 / SLING_LINKS, 0, 0);
        box2d_pin(world, sling * each + SLING_LINKS);
        box2d_add_ball(world, ball_start(sling), BALL_RADIUS, 0, true);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        box2d_step(world, FRAME);
        note_time(run, round, frame, start);
        for (size_t sling = 0; sling < SLINGS; sling++) {
            double length = 0;
            for (size_t i = sling * each; i < sling * each + SLING_LINKS; i++)
                length += distance(box2d_bead(world, i), box2d_bead(world, i + 1));
            run->stretch = max_of(run->stretch, length / SLING_LENGTH - 1);
        }
    }
    box2d_destroy(world);
}

static void run_slings(Run *run, int round) {
    LariatWorld *world;
    must(lariat_world_create(&(LariatWorldDef){.gravity = GRAVITY}, &world));
    LariatRope ropes[SLINGS];
    LariatBodyDef ball = {.radius = BALL_RADIUS, .settings = {.mass = 1}, .is_solid = true};
    for (int sling = 0; sling < SLINGS; sling++) {
        must(lariat_body_create(world, ball_start(sling), &ball, &(LariatBody){0}));
        must(lariat_rope_create(world, sling_point(sling, 0, 0), NULL, &ropes[sling]));
        must(lariat_solver_move(ropes[sling].solver, LARIAT_HAND, sling_point(sling, 0, 200), NULL));
        must(lariat_solver_move(ropes[sling].solver, LARIAT_HAND, sling_point(sling, SLING_SPAN, 200), NULL));
        must(lariat_solver_move(ropes[sling].solver, LARIAT_HAND, sling_point(sling, SLING_SPAN, 0), NULL));
        must(lariat_solver_configure(ropes[sling].solver,
                                     &(LariatSolverSettings){.max_length = SLING_LENGTH}));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        must(lariat_world_update(world, FRAME));
        note_time(run, round, frame, start);
        for (int sling = 0; sling < SLINGS; sling++) {
            LariatSolverState state;
            must(lariat_solver_state(ropes[sling].solver, &state));
            if (state.wrap_count != 1) abort();
            run->stretch = max_of(run->stretch, state.taut_length / SLING_LENGTH - 1);
        }
    }
    lariat_world_destroy(world);
}

void bench_slings(void) {
    Run peer = {0}, own = {0};
    for (int round = 0; round < ROUNDS; round++) {
        run_box2d_slings(&peer, round);
        run_slings(&own, round);
    }
    double ratio = mean_time(&peer, FRAMES) / mean_time(&own, FRAMES);
    print_row("Box2D: 100 balls that roll in slings of 64 links",
              text("%s a frame", duration(mean_time(&peer, FRAMES))),
              text("%.2f%% stretch", 100 * peer.stretch), "", "");
    print_row("100 solid bodies in ropes, the same", text("%s a frame", duration(mean_time(&own, FRAMES))),
              text("%.2f%% stretch", 100 * own.stretch), text("%.1fx cheaper", ratio), at_least(ratio, 5));
}

void bench_nets(void) {
    bench_net(false);
    bench_net(true);
}
