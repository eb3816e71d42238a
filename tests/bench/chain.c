// A 64-link chain with an end mass 100 times its own, released level, beside Box2D's and a tuned Verlet.
#include "base/vec.h"
#include "bench.h"
#include "box2d.h"
#include "verlet.h"

enum { LINKS = VERLET_LINKS, FRAMES = 600, ROUNDS = 7, CROWD = 1000, CROWD_ROUNDS = 3 };

#define LENGTH 320.0
#define BEAD_MASS (1.0 / (LINKS + 1))
#define END_MASS 100.0
#define GRAVITY 980.0
#define MOST_STRETCH 1e-3

// A contender advances by a frame, and shows one chain's beads.
typedef struct {
    void *self;
    void (*step)(void *self);
    Vec (*bead)(void *self, size_t index);
} Contender;

// Returns the seconds for a frame. With `stretch`, it finds the worst instead, and the time means nothing.
static double race(Contender contender, double *stretch) {
    double start = bench_clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        contender.step(contender.self);
        if (!stretch) continue;
        double length = 0;
        for (size_t i = 0; i < LINKS; i++)
            length += distance(contender.bead(contender.self, i), contender.bead(contender.self, i + 1));
        *stretch = isnan(length) ? INFINITY : max_of(*stretch, length / LENGTH - 1);
    }
    return (bench_clock() - start) / FRAMES;
}

static void step_box2d(void *self) {
    box2d_step(self, FRAME);
}

static Vec bead_of_box2d(void *self, size_t index) {
    return box2d_bead(self, index);
}

static double race_box2d(double *stretch) {
    Vec beads[LINKS + 1];
    for (int i = 0; i <= LINKS; i++) beads[i] = (Vec){LENGTH * i / LINKS, 0};
    Box2d *world = box2d_create((Vec){0, GRAVITY});
    box2d_add_chain(world, beads, LINKS + 1, lariat_chain_defaults().radius, BEAD_MASS, END_MASS, 0);
    double time = race((Contender){world, step_box2d, bead_of_box2d}, stretch);
    box2d_destroy(world);
    return time / LINKS;
}

typedef struct {
    Verlet *chain;
    int substeps;
} VerletRun;

static void step_verlet(void *self) {
    const VerletRun *run = self;
    verlet_step(run->chain, GRAVITY, FRAME, run->substeps);
}

static Vec bead_of_verlet(void *self, size_t index) {
    return verlet_bead(((VerletRun *)self)->chain, index);
}

static double race_verlet(int substeps, double *stretch) {
    VerletRun run = {verlet_create(LENGTH, BEAD_MASS, END_MASS), substeps};
    double time = race((Contender){&run, step_verlet, bead_of_verlet}, stretch);
    verlet_destroy(run.chain);
    return time / LINKS;
}

// The fewest that hold, to within 2%.
static int verlet_substeps(void) {
    int low = 1, high = 4096;
    while (high - low > 1 + high / 50) {
        int middle = (low + high) / 2;
        double stretch = 0;
        race_verlet(middle, &stretch);
        *(stretch < MOST_STRETCH ? &high : &low) = middle;
    }
    return high;
}

static void step_chains(void *self) {
    must(lariat_world_update(((LariatChain *)self)->object.world, FRAME));
}

static Vec bead_of_chain(void *self, size_t index) {
    LariatBead bead;
    must(lariat_chain_bead(*(LariatChain *)self, index, &bead));
    return bead.point;
}

static double race_chains(int count, double *stretch) {
    LariatWorld *world;
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, GRAVITY}}, &world));
    LariatChainDef def = lariat_chain_defaults();
    def.links = LINKS;
    LariatChain chain = {0};
    for (int i = 0; i < count; i++) {
        must(lariat_chain_create(world, (Vec){10.0 * i, 0}, (Vec){10.0 * i + LENGTH, 0}, &def, &chain));
        must(lariat_chain_pin(chain, 0, NULL));
        must(lariat_chain_set_mass(chain, LINKS, BEAD_MASS + END_MASS));
    }
    double time = race((Contender){&chain, step_chains, bead_of_chain}, stretch);
    lariat_world_destroy(world);
    return time / LINKS / count;
}

static void report(const char *work, double time, double stretch, double peer, const char *name,
                   double target) {
    print_row(work, text("%s a link", duration(time)),
              text("%.*f%% stretch", stretch < 0.01 ? 4 : 0, 100 * stretch),
              name ? text("%.1fx cheaper than %s", peer / time, name) : "",
              name ? at_least(peer / time, target) : "");
}

void bench_chain(void) {
    int substeps = verlet_substeps();
    double box2d_stretch = 0, verlet_stretch = 0, one_stretch = 0, crowd_stretch = 0;
    race_box2d(&box2d_stretch);
    race_verlet(substeps, &verlet_stretch);
    race_chains(1, &one_stretch);
    race_chains(CROWD, &crowd_stretch);
    double box2d = INFINITY, verlet = INFINITY, one = INFINITY, crowd = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        box2d = min_of(box2d, race_box2d(NULL));
        verlet = min_of(verlet, race_verlet(substeps, NULL));
        one = min_of(one, race_chains(1, NULL));
        if (round < CROWD_ROUNDS) crowd = min_of(crowd, race_chains(CROWD, NULL));
    }
    report("Box2D: 64 links with a heavy end, released level", box2d, box2d_stretch, 0, NULL, 0);
    report(text("Verlet: the same, in %d substeps", substeps), verlet, verlet_stretch, 0, NULL, 0);
    report("One chain, the same", one, one_stretch, box2d, "Box2D", 10);
    report("One chain, the same", one, one_stretch, verlet, "Verlet", 5);
    report("1,000 such chains, one thread", crowd, crowd_stretch, box2d, "Box2D", 40);
}
