#include "resting.h"

#include <stdlib.h>

#include "base/vec.h"

static void must(LariatStatus status) {
    if (status != LARIAT_OK) abort();
}

static LariatObject box(LariatWorld *world, Vec corner, Vec size, bool is_sensor) {
    LariatObstacle made;
    LariatObstacleOptions options = {.is_sensor = is_sensor};
    Vec corners[] = {corner, add(corner, size)};
    must(lariat_obstacle_create_with(world, &(LariatShape){LARIAT_RECTANGLE, corners, 2, 0, NULL}, &options,
                                     &made));
    return made.object;
}

static LariatBody body(LariatWorld *world, Vec at, double mass, bool is_solid) {
    LariatBody made;
    LariatBodyDef def = lariat_body_defaults();
    def.settings.mass = mass;
    def.settings.damping = 8;
    def.is_solid = is_solid;
    must(lariat_body_create(world, at, &def, &made));
    return made;
}

static LariatRope rope(LariatWorld *world, Vec from, Vec to, double length) {
    LariatRope made;
    LariatRopeDef def = lariat_rope_defaults();
    def.solver.settings.max_length = def.deployed = length;
    def.settings.damping = 8;
    must(lariat_rope_create(world, from, &def, &made));
    must(lariat_solver_move(made.solver, LARIAT_HAND, to, NULL));
    return made;
}

static LariatChain chain(LariatWorld *world, Vec from, Vec to, double length, LariatObject carrier) {
    LariatChain made;
    LariatChainDef def = lariat_chain_defaults();
    def.links = 12;
    def.length = length;
    def.settings.damping = 8;
    must(lariat_chain_create(world, from, to, &def, &made));
    must(carrier.world ? lariat_chain_pin_to(made, 0, carrier) : lariat_chain_pin(made, 0, NULL));
    return made;
}

void add_resting_things(LariatWorld *world, LariatVec origin) {
#define AT(x, y) add(origin, (Vec){x, y})
    const LariatObject nothing = {0};
    LariatSolver solver;
    LariatGrip grip;
    LariatObject floor = box(world, AT(0, 200), (Vec){300, 20}, false);
    box(world, AT(0, 150), (Vec){100, 50}, true);
    must(lariat_ignore(body(world, AT(30, 190), 1, false).object, body(world, AT(60, 190), 1, true).object,
                       true));
    must(lariat_solver_create(world, AT(100, 0), NULL, &solver));
    rope(world, AT(120, 0), AT(200, 0), 120);
    chain(world, AT(250, 224), AT(250, 324), 100, floor);

    LariatBody hook = body(world, AT(350, 0), INFINITY, false);
    chain(world, AT(350, 0), AT(350, 100), 100, hook.object);

    LariatRope hoist = rope(world, AT(450, 0), AT(450, 100), 100);
    must(lariat_rope_attach(hoist, LARIAT_HAND, body(world, AT(450, 100), 1, true).object, NULL));
    must(lariat_grip_create(hoist.solver.object, body(world, AT(450, 50), 1, false), NULL, &grip));

    LariatChain vine = chain(world, AT(550, 0), AT(550, 100), 100, nothing);
    must(lariat_grip_create(vine.object, body(world, AT(550, 60), 1, false), NULL, &grip));

    must(lariat_chain_pin(chain(world, AT(620, 0), AT(720, 0), 110, nothing), 12, NULL));
    body(world, AT(670, 5), 1, true);

    rope(world, AT(780, 0), AT(880, 0), 110);
    body(world, AT(830, -11), 1, true);
#undef AT
}
