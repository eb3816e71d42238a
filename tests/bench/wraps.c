// What an event costs a path that holds many wraps, beside one that holds few.
#include <math.h>

#include "base/vec.h"
#include "bench.h"

#define POST_RADIUS 60.0
enum { SIDES = 32, FEW_LAPS = 3, MANY_LAPS = 300, RUNS = 5, REPEATS = 40 };

// A coil on a polygon, whose ends each lead off to the right, past a pin.
typedef struct {
    LariatWorld *world;
    LariatSolver solver;
    LariatObstacle post, pins[2];
} Coil;

static void move_end(const Coil *coil, LariatEnd end, Vec to) {
    must(lariat_solver_move(coil->solver, end, to, NULL));
}

static Coil wind_coil(int laps) {
    Coil coil;
    Vec ring[SIDES];
    for (int i = 0; i < SIDES; i++) ring[i] = mul(from_angle(2 * PI * i / SIDES), POST_RADIUS);
    must(lariat_world_create(NULL, &coil.world));
    must(
        lariat_obstacle_create(coil.world, &(LariatShape){LARIAT_POLYGON, ring, SIDES, 0, NULL}, &coil.post));
    must(lariat_solver_create(coil.world, (Vec){400, 100}, NULL, &coil.solver));
    for (int step = 1; step < 4 * laps; step++)
        move_end(&coil, LARIAT_HAND, mul(from_angle(step * PI / 2), 150));
    move_end(&coil, LARIAT_HAND, (Vec){400, -100});
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Vec at = {300, end == LARIAT_HAND ? -110 : 110};
        must(lariat_obstacle_create(coil.world, &(LariatShape){LARIAT_CIRCLE, &at, 1, 5, NULL},
                                    &coil.pins[end]));
    }
    return coil;
}

// Each of these does something, and then undoes it.
typedef void Action(const Coil *coil);

static void swing_hand(const Coil *coil) {
    move_end(coil, LARIAT_HAND, (Vec){400, -140});
    move_end(coil, LARIAT_HAND, (Vec){400, -100});
}

static void swing_anchor(const Coil *coil) {
    move_end(coil, LARIAT_ANCHOR, (Vec){400, 140});
    move_end(coil, LARIAT_ANCHOR, (Vec){400, 100});
}

static void press_pins(const Coil *coil) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        double side = end == LARIAT_HAND ? -1 : 1;
        must(lariat_obstacle_move_to(coil->pins[end], (Vec){300, side * 80}, 0));
        must(lariat_obstacle_move_to(coil->pins[end], (Vec){300, side * 110}, 0));
    }
}

static void turn_post(const Coil *coil) {
    must(lariat_obstacle_move_to(coil->post, (Vec){0, 0}, 0.5));
    must(lariat_obstacle_move_to(coil->post, (Vec){0, 0}, 0));
}

static double time_action(Action *action, int laps) {
    Coil coil = wind_coil(laps);
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = bench_clock();
        for (int i = 0; i < REPEATS; i++) action(&coil);
        least = fmin(least, (bench_clock() - start) / REPEATS);
    }
    lariat_world_destroy(coil.world);
    return least;
}

static void compare(const char *work, Action *action, int events) {
    double few = time_action(action, FEW_LAPS), many = time_action(action, MANY_LAPS);
    print_row(text("%s, holding 9,600 wraps", work), duration(many / events), "",
              text("%.2fx with 96", many / few), at_most(many / few, 1.5));
}

void bench_wraps(void) {
    compare("The hand catches a corner or lets go", swing_hand, 2);
    compare("The anchor does", swing_anchor, 2);
    compare("A moving pin does", press_pins, 4);
    compare("A drum turns by a radian", turn_post, 1);
}
