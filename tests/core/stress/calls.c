// Most numbers lie on a coarse grid, because that is where solids touch, corners line up and ends land on
// faces.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/marks.h"
#include "filters.h"
#include "stress.h"

enum { MAX_OBSTACLES = 24, MAX_ROPES = 3, MAX_BODIES = 3, MAX_CHAINS = 2, MAX_GRIPS = 6 };

typedef struct {
    const uint8_t *bytes, *end;
    LariatWorld *world;
    Ledger *ledger;
    LariatSnapshot *snapshot;
    uint64_t snapshot_digest;
    LariatObstacle obstacles[MAX_OBSTACLES]; // some are dead, on purpose
    LariatSolver solvers[MAX_ROPES];
    LariatBody bodies[MAX_BODIES];
    LariatChain chains[MAX_CHAINS];
    bool is_on_grid, is_still, has_masses, has_loads, has_filters, has_maps, has_had_room, is_tracing,
        has_updated;
    double room_age, snapshot_room_age; // seconds since a boundary was made
    Visits visits, snapshot_visits;
} Run;

void *ledger_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Ledger *ledger = context;
    if (new_size > 0 && ++ledger->allocations == ledger->fail_at) return NULL;
    ledger->bytes += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void require(bool holds, const char *fault) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s\n", fault);
    abort();
}

static void trace(const Run *run, const char *format, ...) {
    if (!run->is_tracing) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static int pick(Run *run, int count) {
    return run->bytes < run->end ? *run->bytes++ % count : 0;
}

#define CHOOSE(run, ...)                                                                                     \
    ((const double[]){__VA_ARGS__}[pick(run, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))])

// From 0 to below `cells` cells of 16.
static double number(Run *run, int cells) {
    double whole = 16.0 * pick(run, cells);
    return run->is_on_grid && pick(run, 8) > 0 ? whole : whole + pick(run, 256) * 0.0624137;
}

static LariatVec near(Run *run, LariatVec origin, int cells) {
    double x = number(run, 2 * cells + 1), y = number(run, 2 * cells + 1);
    return (LariatVec){origin.x + x - 16 * cells, origin.y + y - 16 * cells};
}

static LariatVec anywhere(Run *run) {
    return near(run, (LariatVec){160, 160}, 10);
}

static const LariatFilter *draw_filter(Run *run) {
    int choice = run->has_filters ? pick(run, 6) : 5;
    if (run->has_filters) trace(run, "filter(%d) ", choice);
    return stress_filter(choice);
}

static void draw_shape(Run *run, LariatShape *shape, LariatVec points[8]) {
    static const char *const names[] = {"Circle", "Rectangle", "Polygon", "Capsule", "Boundary", "Polyline"};
    LariatShapeKind kind =
        pick(run, 40) == 39 ? LARIAT_BOUNDARY : (LariatShapeKind)CHOOSE(run, 0, 1, 1, 2, 3);
    *shape = (LariatShape){kind, points, kind == LARIAT_CIRCLE ? 1 : 2, 0, NULL};
    LariatVec origin = points[0] = anywhere(run);
    if (kind == LARIAT_CIRCLE || kind == LARIAT_CAPSULE)
        shape->radius = CHOOSE(run, 0, 0.5, 8, 16, 16, 32, 21.3);
    if (kind == LARIAT_CAPSULE) points[1] = near(run, origin, 4);
    if (kind == LARIAT_RECTANGLE) {
        points[1].x = origin.x + CHOOSE(run, 32, 32, 16, 96, 1e-7);
        points[1].y = origin.y + CHOOSE(run, 32, 32, 16, 96);
    }
    if (kind == LARIAT_POLYGON || kind == LARIAT_BOUNDARY) {
        static const LariatVec compass[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                            {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
        shape->count = 8;
        if (kind == LARIAT_BOUNDARY) origin = (LariatVec){160, 160};
        for (int i = 0; i < 8; i++) {
            double reach = kind == LARIAT_BOUNDARY ? 64 + number(run, 10) : 16 + number(run, 3);
            points[i] = i > 0 && pick(run, 4) == 0
                            ? points[i - 1]
                            : (LariatVec){origin.x + reach * compass[i].x, origin.y + reach * compass[i].y};
        }
    }
    if (run->has_maps && kind == LARIAT_POLYGON && pick(run, 2))
        *shape =
            (LariatShape){LARIAT_POLYLINE, points, (size_t)CHOOSE(run, 3, 5, 8), CHOOSE(run, 0, 0, 4), NULL};
    trace(run, "'%s', %g", names[shape->kind], shape->radius);
    for (size_t i = 0; i < shape->count; i++) trace(run, ", %.17g, %.17g", points[i].x, points[i].y);
    trace(run, ")\n");
    if (kind == LARIAT_BOUNDARY) run->room_age = 0;
    run->has_had_room |= kind == LARIAT_BOUNDARY;
}

static LariatStatus edit_map(Run *run, int index) {
    LariatObstacle *map = &run->obstacles[index];
    if (lariat_type_of(map->object) != LARIAT_OBSTACLE) {
        LariatTilesDef def = {near(run, (LariatVec){64, 64}, 4),
                              STRESS_MAP_SIDE,
                              STRESS_MAP_SIDE,
                              CHOOSE(run, 32, 16),
                              32,
                              pick(run, 2)};
        trace(run, "o[%d] = w:newTiles(%.17g, %.17g, %d, %d, %g, 32, { isSmooth = %d == 1 })\n", index,
              def.origin.x, def.origin.y, STRESS_MAP_SIDE, STRESS_MAP_SIDE, def.tile_width, def.is_smooth);
        return lariat_tiles_create(run->world, &def, NULL, map);
    }
    LariatVec center = anywhere(run);
    double radius = CHOOSE(run, 24, 24, 40, 64);
    bool is_solid = pick(run, 5) < 3;
    trace(run, "o[%d]:%s(%.17g, %.17g, %g)\n", index, is_solid ? "fill" : "carve", center.x, center.y,
          radius);
    return lariat_tiles_set_disc(*map, center, radius, is_solid);
}

static LariatStatus add_obstacle(Run *run) {
    int index = pick(run, MAX_OBSTACLES);
    if (run->has_maps && index % 3 < STRESS_MAX_MAPS) return edit_map(run, index % 3);
    LariatObstacle *obstacle = &run->obstacles[index];
    LariatShape shape;
    LariatVec points[8] = {{0}};
    trace(run, "shape(%d, ", index);
    draw_shape(run, &shape, points);
    if (lariat_type_of(obstacle->object) == LARIAT_OBSTACLE)
        return lariat_obstacle_set_shape(*obstacle, &shape);
    if (!run->has_filters) return lariat_obstacle_create(run->world, &shape, obstacle);
    int choice = pick(run, 256);
    trace(run, "options(%d)\n", choice);
    LariatObstacleOptions options = stress_obstacle_options(choice, shape.kind);
    return lariat_obstacle_create_with(run->world, &shape, &options, obstacle);
}

static LariatStatus move_obstacle(Run *run) {
    if (run->has_maps && pick(run, 2)) return add_obstacle(run);
    int index = pick(run, run->has_maps ? 6 : MAX_OBSTACLES);
    LariatObstacleState state = {0};
    lariat_obstacle_state(run->obstacles[index], &state);
    LariatVec to = pick(run, 4) ? near(run, state.position, 2) : anywhere(run);
    if (pick(run, 3) == 0) to.y = state.position.y;
    double angle = state.angle + CHOOSE(run, 0, 0, 0, 0.03, -0.4, 1.5707963267948966, -7);
    trace(run, "o[%d]:moveTo(%.17g, %.17g, %.17g)\n", index, to.x, to.y, angle);
    return lariat_obstacle_move_to(run->obstacles[index], to, angle);
}

static LariatStatus remove_obstacle(Run *run) {
    int index = pick(run, MAX_OBSTACLES);
    trace(run, "o[%d]:destroy()\n", index);
    return lariat_destroy(run->obstacles[index].object);
}

static LariatStatus add_rope(Run *run, int index) {
    lariat_destroy(run->solvers[index].object);
    LariatRopeDef def = lariat_rope_defaults();
    def.solver.filter = draw_filter(run);
    def.solver.radius = CHOOSE(run, 0, 0, 2, 2, 8);
    def.solver.hand_radius = CHOOSE(run, 0, 0, 0, 8, 16);
    def.solver.settings = (LariatSolverSettings){CHOOSE(run, INFINITY, INFINITY, 160, 400), true};
    def.settings.redistribute = pick(run, 8) == 0;
    def.settings.retract_speed = CHOOSE(run, 0, 0, 0, 200);
    LariatVec at = anywhere(run);
    bool has_slack = pick(run, 2);
    trace(run, "rope(%d, %d, %.17g, %.17g, %g, %g, %g, %d, %g)\n", index, has_slack, at.x, at.y,
          def.solver.radius, def.solver.hand_radius, def.solver.settings.max_length,
          def.settings.redistribute, def.settings.retract_speed);
    if (!has_slack) return lariat_solver_create(run->world, at, &def.solver, &run->solvers[index]);
    LariatRope rope = {0};
    LariatStatus status = lariat_rope_create(run->world, at, &def, &rope);
    run->solvers[index] = rope.solver;
    return status;
}

static LariatStatus move_end(Run *run, int index) {
    LariatSolver solver = run->solvers[index];
    LariatEnd end = pick(run, 6) ? LARIAT_HAND : LARIAT_ANCHOR;
    LariatSolverState before = {0}, after = {0};
    lariat_solver_state(solver, &before);
    LariatVec from = before.ends[end], to = anywhere(run);
    double share = CHOOSE(run, 1, 1, 1, 0.25, 0.02);
    if (share < 1) to = (LariatVec){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    trace(run, "r[%d]:move%s(%.17g, %.17g)\n", index, end == LARIAT_HAND ? "Hand" : "Anchor", to.x, to.y);
    LariatStatus status = lariat_solver_move(solver, end, to, NULL);
    lariat_solver_state(solver, &after);
    if (before.is_pinched || run->has_masses) return status; // a dragged body changes the length too
    require(!after.is_pinched, "a move took the path into a solid");
    require(fabs(after.taut_length - before.taut_length) <= hypot(to.x - from.x, to.y - from.y) + 1e-6,
            "the taut length jumped");
    require(after.taut_length <= fmax(before.taut_length, before.settings.max_length) + 1e-6,
            "the leash was overrun");
    return status;
}

static LariatStatus change_rope(Run *run, int index) {
    LariatSolver solver = run->solvers[index];
    LariatVec a = anywhere(run), b = anywhere(run);
    double amount = CHOOSE(run, 0, 48, 160, 400, 900, INFINITY);
    int obstacle = pick(run, MAX_OBSTACLES);
    LariatPoints nodes;
    bool crosses;
    switch (pick(run, 8)) {
    case 0:
        trace(run, "r[%d]:reset(%.17g, %.17g, %.17g, %.17g)\n", index, a.x, a.y, b.x, b.y);
        return lariat_solver_reset(solver, a, b);
    case 1:
    case 2:
        trace(run, "r[%d].maxLength = %g\n", index, amount);
        return lariat_solver_configure(solver, &(LariatSolverSettings){amount, true});
    case 3:
        trace(run, "r[%d].deployed = %g\n", index, amount);
        return lariat_rope_set_deployed((LariatRope){solver}, amount);
    case 4:
        trace(run, "r[%d]:attachAnchor(o[%d])\n", index, obstacle);
        return lariat_rope_attach((LariatRope){solver}, LARIAT_ANCHOR, run->obstacles[obstacle].object, NULL);
    case 5:
        return lariat_solver_peek(solver, a, &amount);
    case 6:
        return lariat_solver_crosses(solver, run->solvers[obstacle % MAX_ROPES], &crosses);
    default:
        if (obstacle % 2) return lariat_solver_nodes(solver, &nodes);
        trace(run, "r[%d]:untangle()\n", index);
        return lariat_solver_untangle(solver, NULL);
    }
}

static LariatStatus use_body(Run *run, int rope) {
    int index = pick(run, MAX_BODIES), what = pick(run, 12);
    LariatBody *body = &run->bodies[index];
    LariatVec at = anywhere(run);
    if (what == 0 || lariat_type_of(body->object) == LARIAT_NOTHING) {
        if (lariat_destroy(body->object) == LARIAT_NO_MEMORY) return LARIAT_NO_MEMORY;
        LariatBodyDef def = lariat_body_defaults();
        def.filter = draw_filter(run);
        def.radius = CHOOSE(run, 8, 8, 0, 16);
        def.settings.mass = CHOOSE(run, 1, 1, 1000, INFINITY);
        def.settings.friction = CHOOSE(run, 0, 0.6);
        def.settings.restitution = CHOOSE(run, 0, 0, 0.7);
        def.is_solid = run->has_loads && pick(run, 4) > 0;
        def.settings.reports_hits = true;
        trace(run, "body(%d, %.17g, %.17g, %g, %g, %g, %g, %d)\n", index, at.x, at.y, def.radius,
              def.settings.mass, def.settings.friction, def.settings.restitution, def.is_solid);
        return lariat_body_create(run->world, at, &def, body);
    }
    if (what < 5) {
        trace(run, "r[%d]:attach%s(b[%d])\n", rope, what == 1 ? "Anchor" : "Hand", index);
        return lariat_rope_attach((LariatRope){run->solvers[rope]}, what == 1 ? LARIAT_ANCHOR : LARIAT_HAND,
                                  body->object, NULL);
    }
    if (what < 7) {
        LariatRopeState state = {0};
        lariat_rope_state((LariatRope){run->solvers[rope]}, &state);
        state.settings.reel_speed = CHOOSE(run, 0, -200, 200);
        state.settings.stiffness = CHOOSE(run, INFINITY, INFINITY, 20);
        state.settings.break_tension = CHOOSE(run, INFINITY, INFINITY, 5000);
        if (run->has_loads) {
            state.settings.friction = CHOOSE(run, 0, 0.4, 20);
            state.settings.min_length = CHOOSE(run, 0, 0, 48, 400);
            state.settings.stretch_damping = CHOOSE(run, 0, 3, 1e6);
        }
        trace(run, "force(%d, %g, %g, %g, %g, %g, %g)\n", rope, state.settings.reel_speed,
              state.settings.stiffness, state.settings.break_tension, state.settings.friction,
              state.settings.min_length, state.settings.stretch_damping);
        return lariat_rope_configure((LariatRope){run->solvers[rope]}, &state.settings);
    }
    if (what > 9) at = (LariatVec){10 * (at.x - 160), 10 * (at.y - 160)};
    trace(run, "b[%d]:%s(%.17g, %.17g)\n", index,
          what == 7  ? "reset"
          : what > 9 ? "applyLinearImpulse"
                     : "moveTo",
          at.x, at.y);
    if (what == 7) return lariat_body_reset(*body, at);
    return what > 9 ? lariat_body_apply_impulse(*body, at) : lariat_body_move_to(*body, at, NULL);
}

static LariatStatus use_chain(Run *run, int rope) {
    int index = pick(run, MAX_CHAINS), what = pick(run, 8), bead = (int)CHOOSE(run, 0, 0, 8, 3);
    LariatChain *chain = &run->chains[index];
    LariatVec a = anywhere(run), b = anywhere(run);
    if (what == 0 || lariat_type_of(chain->object) == LARIAT_NOTHING) {
        lariat_destroy(chain->object);
        LariatChainDef def = lariat_chain_defaults();
        def.filter = draw_filter(run);
        def.links = 8;
        def.radius = CHOOSE(run, 2, 2, 0);
        def.settings.break_stretch = CHOOSE(run, INFINITY, 1.5);
        trace(run, "chain(%d, %.17g, %.17g, %.17g, %.17g, %g, %g)\n", index, a.x, a.y, b.x, b.y, def.radius,
              def.settings.break_stretch);
        return lariat_chain_create(run->world, a, b, &def, chain);
    }
    size_t link;
    LariatChain pieces[2];
    if (what < 3) {
        trace(run, "%s[%d]:cut(%.17g, %.17g, %.17g, %.17g)\n", what == 1 ? "c" : "r",
              what == 1 ? index : rope, a.x, a.y, b.x, b.y);
        return what == 1 ? lariat_chain_cut(*chain, a, b, &link)
                         : lariat_rope_cut((LariatRope){run->solvers[rope]}, a, b, pieces);
    }
    if (what == 3) {
        trace(run, "c[%d]:pin(%d, b[%d])\n", index, bead + 1, rope);
        return lariat_chain_pin_to(*chain, (size_t)bead, run->bodies[rope].object);
    }
    trace(run, "c[%d]:pin(%d, %.17g, %.17g)\n", index, bead + 1, a.x, a.y);
    return lariat_chain_pin(*chain, (size_t)bead, &a);
}

static LariatStatus use_grip(Run *run, int rope) {
    int what = pick(run, 8), body = pick(run, MAX_BODIES), chain = pick(run, 2 * MAX_CHAINS);
    LariatGripDef def = {pick(run, 3) == 0,
                         number(run, 30) - 16,
                         {CHOOSE(run, INFINITY, INFINITY, 0, 0, 500), CHOOSE(run, 0, 0, 0, -100, 300)}};
    LariatObjects grips = {0};
    LariatStatus status = lariat_world_objects(run->world, LARIAT_GRIP, &grips);
    if (status != LARIAT_OK) return status;
    if (grips.count == 0 || (what < 4 && grips.count < MAX_GRIPS)) {
        bool is_chain = chain < MAX_CHAINS;
        trace(run, "grip(%s[%d], b[%d], %d, %.17g, %g, %g)\n", is_chain ? "c" : "r", is_chain ? chain : rope,
              body, def.has_distance, def.distance, def.settings.friction, def.settings.slide_speed);
        LariatGrip made;
        return lariat_grip_create(is_chain ? run->chains[chain].object : run->solvers[rope].object,
                                  run->bodies[body], &def, &made);
    }
    int index = pick(run, (int)grips.count);
    LariatGrip grip = {grips.items[index]};
    trace(run, "regrip(%d, %d, %.17g, %g, %g)\n", index + 1, what, def.distance, def.settings.friction,
          def.settings.slide_speed);
    if (what < 5) return lariat_destroy(grip.object);
    return what < 7 ? lariat_grip_set_distance(grip, def.distance)
                    : lariat_grip_configure(grip, &def.settings);
}

static LariatStatus update(Run *run) {
    double dt = CHOOSE(run, 1 / 60.0, 1 / 60.0, 1 / 60.0, 1 / 240.0, 0.1, 30, 1e-9);
    trace(run, "w:update(%.17g)\n", dt);
    run->room_age += fmin(dt, 0.25);
    run->has_updated = true;
    return lariat_world_update(run->world, dt);
}

static uint64_t digest(Run *run) {
    size_t fail_at = run->ledger->fail_at, allocations = run->ledger->allocations;
    run->ledger->fail_at = 0;
    uint64_t result = stress_digest(run->world);
    run->ledger->fail_at = fail_at;
    run->ledger->allocations = allocations;
    return result;
}

static void check_marks(Run *run) {
    size_t fail_at = run->ledger->fail_at, allocations = run->ledger->allocations;
    run->ledger->fail_at = 0;
    require_true_mirror(run->world);
    run->ledger->fail_at = fail_at;
    run->ledger->allocations = allocations;
}

static LariatStatus rewind_or_mark(Run *run) {
    if (run->snapshot && pick(run, 2)) {
        trace(run, "w:restore(s)\n");
        LariatStatus status = lariat_world_restore(run->world, run->snapshot);
        if (status != LARIAT_OK) return status;
        require(digest(run) == run->snapshot_digest, "a restore did not bring the world back");
        run->room_age = run->snapshot_room_age;
        run->visits = run->snapshot_visits;
        return status;
    }
    trace(run, "s = w:snapshot()\n");
    lariat_snapshot_destroy(run->snapshot);
    run->snapshot = NULL;
    run->snapshot_digest = digest(run);
    run->snapshot_room_age = run->room_age;
    run->snapshot_visits = run->visits;
    return lariat_world_snapshot(run->world, &run->snapshot);
}

static LariatStatus use_filters(Run *run) {
    int choices[3];
    for (int i = 0; i < 3; i++) choices[i] = pick(run, 256);
    LariatVec a = anywhere(run), b = anywhere(run);
    LariatStatus status = stress_use_filters(run->world, choices, a, b, run->is_still, run->is_tracing);
    if (run->has_had_room && !run->is_still) run->room_age = 0; // it may be new to some rope
    return status;
}

static LariatStatus call_something(Run *run) {
    if (run->has_filters && pick(run, 5) == 4) return use_filters(run);
    int what = pick(run, 32), index = pick(run, MAX_ROPES);
    if (what == 0 || lariat_type_of(run->solvers[index].object) == LARIAT_NOTHING)
        return add_rope(run, index);
    if (what < 3) return change_rope(run, index);
    if (run->has_masses && what >= 12 && what < 20)
        return what < 18 ? use_body(run, index) : use_chain(run, index);
    if (run->has_masses && what >= 20 && what < 23) return use_grip(run, index);
    if (what < 4) return rewind_or_mark(run);
    if (what < 12) return update(run);
    if (what < 24 || run->is_still) return move_end(run, index);
    if (what < 29) return move_obstacle(run);
    return what < 31 ? add_obstacle(run) : remove_obstacle(run);
}

static void call_and_check(Run *run) {
    Ledger *ledger = run->ledger;
    bool may_fail = ledger->allocations < ledger->fail_at;
    run->has_updated = false;
    LariatStatus status = call_something(run);
    require((status == LARIAT_NO_MEMORY) == (may_fail && ledger->allocations >= ledger->fail_at),
            "a failed allocation went unreported");
    for (LariatEvent event; lariat_world_next_event(run->world, &event);) {
        require(event.source.world == run->world, "an event has no source");
        const char *fault = stress_note_visit(&run->visits, &event);
        require(!fault, fault);
    }
    // Not after every call, so that snapshots still find work to do, and notes pile up.
    if ((run->end - run->bytes) % 4 != 0) check_marks(run);
    if (ledger->allocations < ledger->fail_at) return; // checked in the run in which nothing fails
    const char *fault =
        stress_check(run->world, run->is_still, run->has_updated && status == LARIAT_OK, run->room_age < 1);
    if (!fault && run->has_updated && status == LARIAT_OK)
        fault = stress_check_visits(run->world, &run->visits);
    require(!fault, fault);
    if (ledger->observe) ledger->observe(run->world);
}

void stress_run(const uint8_t *bytes, size_t size, Ledger *ledger) {
    Run run = {
        .bytes = bytes, .end = bytes + size, .ledger = ledger, .is_tracing = getenv("LARIAT_TRACE") != NULL};
    run.is_on_grid = pick(&run, 4) > 0;
    run.is_still = pick(&run, 3) == 0;
    int mode = pick(&run, 256);
    run.has_masses = mode % 2;
    run.has_loads = mode >= 80 && mode < 200 && !run.is_still; // a solid body can crush, as a mover can
    run.has_filters = mode >= 48 && mode < 104;                // a range that leaves the corpus its meaning
    run.has_maps = (mode >= 88 && mode < 104) || (mode >= 146 && mode < 186); // likewise
    LariatWorldDef def = {
        .gravity = {0, CHOOSE(&run, 0, 980)}, .allocate = ledger_allocate, .allocate_context = ledger};
    trace(&run, "w = lariat.newWorld(0, %g)\n", def.gravity.y);
    if (lariat_world_create(&def, &run.world) == LARIAT_OK) {
        for (int count = pick(&run, MAX_OBSTACLES); count > 0; count--) add_obstacle(&run);
        run.room_age = 1;
        while (run.bytes < run.end) call_and_check(&run);
    }
    lariat_world_destroy(run.world);
    lariat_snapshot_destroy(run.snapshot);
    require(ledger->bytes == 0, "memory leaked");
}

void stress_run_seed(uint64_t seed, size_t size, Ledger *ledger) {
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        bytes[i] = (uint8_t)((seed ^ (seed >> 29)) * 0xbf58476d1ce4e5b9u >> 56);
    }
    stress_run(bytes, size, ledger);
    free(bytes);
}
