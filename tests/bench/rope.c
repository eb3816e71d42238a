// A 64-bead rope dragged twice round a disc and back, beside Box2D's chain on the same way.
#include "base/vec.h"
#include "bench.h"
#include "box2d.h"

enum { BEADS = 64, FRAMES = 600, ROUNDS = 25 };

#define SPACING 10.0
#define LENGTH ((BEADS - 1) * SPACING)
#define RADIUS 2.0
#define DISC 30.0 // at the origin
#define ORBIT 80.0

static const Vec ANCHOR = {-150, 0};
static Vec way[FRAMES + 1];

static void plan_way(void) {
    for (int frame = 0; frame <= FRAMES; frame++) {
        double laps = 2 * (1 - fabs(2.0 * frame / FRAMES - 1));
        way[frame] = mul(from_angle(PI + 2 * PI * laps), ORBIT);
    }
}

typedef struct {
    double laps;    // round the disc, at the turning point
    double stretch; // the worst
} Accuracy;

static void judge(Accuracy *accuracy, const Vec *beads, size_t count, int frame) {
    double length = 0, angle = 0;
    for (size_t i = 1; i < count; i++) {
        length += distance(beads[i - 1], beads[i]);
        angle += angle_between(beads[i - 1], beads[i]);
    }
    accuracy->stretch = max_of(accuracy->stretch, length / LENGTH - 1);
    if (frame == FRAMES / 2) accuracy->laps = angle / (2 * PI);
}

static const char *describe(Accuracy accuracy) {
    return text("%ld of 2 laps kept, %.2f%% stretch", lround(accuracy.laps), 100 * accuracy.stretch);
}

// Both rivals start with their spare length in an arc between the ends, clear of the disc.
static void lay_arc(Vec *beads) {
    double chord = distance(ANCHOR, way[0]), turn = 0, radius = 0;
    for (int i = 0; i < 50; i++) {
        turn = (2 * PI - (i > 0 ? 2 * asin(chord / (2 * radius)) : 0)) / (BEADS - 1);
        radius = SPACING / (2 * sin(turn / 2));
    }
    Vec center = {(ANCHOR.x + way[0].x) / 2, sqrt(radius * radius - chord * chord / 4)};
    for (int i = 0; i < BEADS; i++)
        beads[i] = add(center, rotate(sub(ANCHOR, center), from_angle(-i * turn)));
}

// These two return the seconds for a frame. They are timed without `accuracy`.
static double drag_box2d(Accuracy *accuracy) {
    Vec beads[BEADS];
    lay_arc(beads);
    Box2d *world = box2d_create((Vec){0, 0});
    box2d_add_disc(world, (Vec){0, 0}, DISC);
    box2d_add_chain(world, beads, BEADS, RADIUS, 1, 0, lariat_rope_defaults().settings.damping);
    double start = bench_clock();
    for (int frame = 1; frame <= FRAMES; frame++) {
        box2d_drag(world, BEADS - 1, way[frame], FRAME);
        box2d_step(world, FRAME);
        if (!accuracy) continue;
        for (size_t i = 0; i < BEADS; i++) beads[i] = box2d_bead(world, i);
        judge(accuracy, beads, BEADS, frame);
    }
    double time = (bench_clock() - start) / FRAMES;
    box2d_destroy(world);
    return time;
}

// A rope's beads cannot be placed, so its hand draws the arc.
static LariatRope lay_rope(LariatWorld *world) {
    Vec beads[BEADS];
    lay_arc(beads);
    LariatRope rope;
    must(lariat_rope_create(world, ANCHOR, NULL, &rope));
    for (int i = 1; i < BEADS; i++) {
        must(lariat_solver_move(rope.solver, LARIAT_HAND, beads[i], NULL));
        must(lariat_rope_set_deployed(rope, i * SPACING));
        must(lariat_world_update(world, FRAME));
    }
    for (int frame = 0; frame < 120; frame++) must(lariat_world_update(world, FRAME));
    return rope;
}

static double drag_rope(bool builds_stroke, Accuracy *accuracy) {
    LariatWorld *world;
    LariatObstacle disc;
    must(lariat_world_create(NULL, &world));
    must(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &(Vec){0, 0}, 1, DISC, NULL}, &disc));
    LariatRope rope = lay_rope(world);
    double start = bench_clock();
    for (int frame = 1; frame <= FRAMES; frame++) {
        must(lariat_solver_move(rope.solver, LARIAT_HAND, way[frame], NULL));
        must(lariat_world_update(world, FRAME));
        if (builds_stroke) must(lariat_stroke_of(rope.solver.object, &(LariatStroke){0}));
        if (!accuracy) continue;
        LariatPoints beads;
        must(lariat_beads_of(rope.solver.object, &beads));
        must(beads.count == BEADS ? LARIAT_OK : LARIAT_INVALID);
        judge(accuracy, beads.items, beads.count, frame);
    }
    double time = (bench_clock() - start) / FRAMES;
    lariat_world_destroy(world);
    return time;
}

void bench_rope(void) {
    plan_way();
    Accuracy theirs = {0}, ours = {0};
    drag_box2d(&theirs);
    drag_rope(false, &ours);
    double peer = INFINITY, bare = INFINITY, stroked = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        peer = min_of(peer, drag_box2d(NULL));
        bare = min_of(bare, drag_rope(false, NULL));
        stroked = min_of(stroked, drag_rope(true, NULL));
    }
    print_row("Box2D: 64 bodies, twice round a disc and back", text("%s a frame", duration(peer)),
              describe(theirs), "", "");
    print_row("A 64-bead rope, the same way", text("%s a frame", duration(bare)), describe(ours),
              text("%.1fx cheaper", peer / bare), at_least(peer / bare, 18));
    print_row("The same, and its stroke", text("%s a frame", duration(stroked)), "",
              text("%.2fx the rope", stroked / bare), at_most(stroked / bare, 2));
}
