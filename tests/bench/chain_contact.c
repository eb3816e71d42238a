// Chains on solids, beside Box2D's: one that swings over a peg, and a hundred that fall on bumpy tiles.
#include <stdlib.h>

#include "base/vec.h"
#include "bench.h"
#include "box2d.h"

enum { MAX_CHAINS = 100, MAX_LINKS = 64, FRAMES = 300, ROUNDS = 5, COLUMNS = 520 };

#define LENGTH 320.0
#define GRAVITY 980.0
#define TILE 16.0
#define PEG 20.0

static const Vec PEG_CENTER = {90, 70};

typedef struct {
    int chains, links;
    bool has_tiles; // or else the peg, and a pin
    double damping, friction;
} Scene;

typedef struct {
    double least[FRAMES]; // seconds, over the rounds
    double stretch;       // of the worst chain in the worst frame
} Run;

// Each column is one to three tiles high.
static int column_height(int column) {
    return 1 + (int)((uint32_t)(column + 1) * (uint32_t)(column + 7) * 2654435761u >> 16) % 3;
}

static Box tile_box(int column, int level) {
    return (Box){{TILE * column, 200 - TILE * level}, {TILE * (column + 1), 200 - TILE * (level - 1)}};
}

// The chains start level, side by side and above each other.
static Vec bead_start(const Scene *scene, int chain, int bead) {
    Vec first = scene->has_tiles ? (Vec){50 + 77.0 * chain, 20.0 * (chain % 5)} : (Vec){0, 0};
    return (Vec){first.x + LENGTH * bead / scene->links, first.y};
}

static void note_time(Run *run, int round, int frame, double start) {
    run->least[frame] = min_of(bench_clock() - start, round > 0 ? run->least[frame] : INFINITY);
}

static void note_stretch(Run *run, const Vec *beads, int links) {
    double length = 0;
    for (int i = 0; i < links; i++) length += distance(beads[i], beads[i + 1]);
    run->stretch = max_of(run->stretch, length / LENGTH - 1);
}

static void run_box2d(const Scene *scene, Run *run, int round) {
    Box2d *world = box2d_create((Vec){0, GRAVITY});
    box2d_set_friction(world, scene->friction);
    if (!scene->has_tiles) box2d_add_disc(world, PEG_CENTER, PEG);
    for (int column = 0; scene->has_tiles && column < COLUMNS; column++) {
        for (int level = 0; level < column_height(column); level++)
            box2d_add_rectangle(world, tile_box(column, level).low, tile_box(column, level).high);
    }
    Vec beads[MAX_LINKS + 1];
    size_t count = (size_t)scene->links + 1;
    for (int chain = 0; chain < scene->chains; chain++) {
        for (int i = 0; i <= scene->links; i++) beads[i] = bead_start(scene, chain, i);
        box2d_add_chain(world, beads, count, lariat_chain_defaults().radius, 1.0 / (double)count, 0,
                        scene->damping);
        if (scene->has_tiles) box2d_unpin(world, chain * count);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        box2d_step(world, FRAME);
        note_time(run, round, frame, start);
        for (int chain = 0; round == 0 && chain < scene->chains; chain++) {
            for (size_t i = 0; i < count; i++) beads[i] = box2d_bead(world, chain * count + i);
            note_stretch(run, beads, scene->links);
        }
    }
    box2d_destroy(world);
}

static void run_lariat(const Scene *scene, Run *run, int round) {
    LariatWorld *world;
    LariatObstacle solid;
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, GRAVITY}}, &world));
    LariatShape peg = {.kind = LARIAT_CIRCLE, .points = &PEG_CENTER, .count = 1, .radius = PEG};
    if (!scene->has_tiles) must(lariat_obstacle_create(world, &peg, &solid));
    for (int column = 0; scene->has_tiles && column < COLUMNS; column++) {
        for (int level = 0; level < column_height(column); level++) {
            Vec corners[] = {tile_box(column, level).low, tile_box(column, level).high};
            LariatShape tile = {.kind = LARIAT_RECTANGLE, .points = corners, .count = 2};
            must(lariat_obstacle_create(world, &tile, &solid));
        }
    }
    LariatChainDef def = lariat_chain_defaults();
    def.links = (size_t)scene->links;
    def.settings.damping = scene->damping;
    def.settings.friction = scene->friction;
    LariatChain chains[MAX_CHAINS];
    for (int i = 0; i < scene->chains; i++) {
        must(lariat_chain_create(world, bead_start(scene, i, 0), bead_start(scene, i, scene->links), &def,
                                 &chains[i]));
        if (!scene->has_tiles) must(lariat_chain_pin(chains[i], 0, NULL));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_clock();
        must(lariat_world_update(world, FRAME));
        note_time(run, round, frame, start);
        for (int i = 0; round == 0 && i < scene->chains; i++) {
            LariatPoints beads;
            must(lariat_beads_of(chains[i].object, &beads));
            note_stretch(run, beads.items, scene->links);
        }
    }
    lariat_world_destroy(world);
}

static double mean_of(const Run *run) {
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) sum += run->least[frame];
    return sum / FRAMES;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The worst frame, and what that is in medians of the fall, which is the first second and a half.
static const char *worst_of(Run run) {
    enum { FALL = 90 };
    double worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) worst = max_of(worst, run.least[frame]);
    qsort(run.least, FALL, sizeof *run.least, compare);
    return text("at worst %s, or %.1f medians of the fall", duration(worst), worst / run.least[FALL / 2]);
}

static void compare_on(const char *work, Scene scene, double target) {
    Run theirs = {0}, ours = {0};
    for (int round = 0; round < ROUNDS; round++) {
        run_box2d(&scene, &theirs, round);
        run_lariat(&scene, &ours, round);
    }
    for (const Run *run = &theirs; run; run = run == &theirs ? &ours : NULL) {
        double ratio = mean_of(&theirs) / mean_of(run);
        print_row(run == &theirs ? text("Box2D: %s", work) : "Lariat, the same",
                  text("%s a frame%s%s", duration(mean_of(run)), scene.has_tiles ? "; " : "",
                       scene.has_tiles ? worst_of(*run) : ""),
                  text("%.2f%% stretch", 100 * run->stretch),
                  run == &theirs ? "" : text("%.1fx cheaper", ratio),
                  run == &theirs ? "" : at_least(ratio, target));
    }
}

void bench_chain_contact(void) {
    compare_on("64 links swing over a peg", (Scene){.chains = 1, .links = 64}, 6);
    Scene tiles = {.chains = MAX_CHAINS, .links = 32, .has_tiles = true, .damping = 0.5, .friction = 0.5};
    compare_on("100 chains fall on bumpy tiles and lie there", tiles, 4);
    tiles.friction = 0;
    compare_on("the same with no friction", tiles, 4);
}
