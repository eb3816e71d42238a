// The calls that only read a solver, a rope or a chain.
#include "api/checks.h"
#include "solve/reroute.h"
#include "world/chain.h"
#include "world/rope.h"

// Corners of the polyline round an arc are this many radians apart, which adds 0.2% to the arc's length.
#define NODE_STEP 0.15

// Declares `rope` and `world`, and checks the result's pointer.
#define READ_SOLVER(handle, result)                                                                          \
    RESOLVE(Rope, rope, (handle).object, LARIAT_SOLVER);                                                     \
    LariatWorld *world = (handle).object.world;                                                              \
    REQUIRE(world, result, "a place for the result is needed")

LariatStatus lariat_solver_state(LariatSolver handle, LariatSolverState *state) {
    READ_SOLVER(handle, state);
    const Solver *solver = &rope->solver;
    *state = (LariatSolverState){
        .ends = {solver_shown_end(solver, LARIAT_ANCHOR), solver_shown_end(solver, LARIAT_HAND)},
        .taut_length = solver_shown_length(solver),
        .radius = solver->path.radius,
        .hand_radius = rope->hand_radius,
        .wrap_count = path_wrap_count(&solver->path),
        .is_taut = solver_is_taut(solver),
        .is_pinched = solver->is_pinched,
        .settings = {solver->max_length, rope->reports_wraps},
    };
    return LARIAT_OK;
}

LariatStatus lariat_solver_wraps(LariatSolver handle, LariatWraps *wraps) {
    READ_SOLVER(handle, wraps);
    const Path *path = &rope->solver.path;
    if (!array_reserve(world_memory(world), &world->wraps, path_wrap_count(path))) return conclude(world);
    for (uint32_t i = 0; i < path_wrap_count(path); i++) {
        const Node *node = &path->nodes.items[i + 1];
        double side = sign_of(node->reach);
        Vec outward = mul(perp(node[-1].direction), -side);
        world->wraps.items[i] = (LariatWrap){{world_handle(world, node->corner.obstacle)},
                                             node->center,
                                             node->radius,
                                             angle_of(outward),
                                             node->span,
                                             (int)side};
    }
    *wraps = (LariatWraps){world->wraps.items, path_wrap_count(path)};
    return LARIAT_OK;
}

LariatStatus lariat_solver_nodes(LariatSolver handle, LariatPoints *nodes) {
    READ_SOLVER(handle, nodes);
    const Solver *solver = &rope->solver;
    Probe probe = workspace_probe(&world->work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    Points *points = &world->points;
    points->count = 0;
    (void)array_push(probe.memory, points, solver_shown_end(solver, LARIAT_ANCHOR));
    for (const Node *node = solver->path.nodes.items + 1; node < &array_last(&solver->path.nodes); node++) {
        if (node->radius == 0) {
            (void)array_push(probe.memory, points, node->center);
        } else {
            lr_arc_outline(&probe, &solver->path, node, 0, node->span, NODE_STEP, points);
        }
    }
    (void)array_push(probe.memory, points, solver_shown_end(solver, LARIAT_HAND));
    *nodes = (LariatPoints){points->items, points->count};
    return conclude(world);
}

LariatStatus lariat_solver_winding(LariatSolver handle, LariatObstacle obstacle, double *turns) {
    READ_SOLVER(handle, turns);
    REQUIRE(world, obstacle.object.world == world,
            "the obstacle is of another world; use one of the solver's own");
    RESOLVE(const Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    const Nodes *nodes = &rope->solver.path.nodes;
    *turns = 0;
    for (uint32_t i = 1; i + 1 < nodes->count; i++) {
        if (nodes->items[i].corner.obstacle == shape->obstacle) *turns += nodes->items[i].span / (2 * PI);
    }
    return LARIAT_OK;
}

LariatStatus lariat_solver_pull(LariatSolver handle, LariatPull *pull) {
    READ_SOLVER(handle, pull);
    *pull = (LariatPull){0};
    if (solver_shown_length(&rope->solver) == 0) return LARIAT_OK;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Tangent leg = path_end_leg(&rope->solver.path, end);
        pull->direction[end] = add(leg.direction, (Vec){0, 0});
        pull->leg[end] = leg.length;
    }
    return LARIAT_OK;
}

LariatStatus lariat_solver_crosses(LariatSolver handle, LariatSolver other_handle, bool *crosses) {
    READ_SOLVER(handle, crosses);
    REQUIRE(world, other_handle.object.world == world,
            "the other solver is of another world; use one of the same world");
    RESOLVE(const Rope, other, other_handle.object, LARIAT_SOLVER);
    *crosses = lr_paths_cross(&rope->solver.path, &other->solver.path,
                              max_of(rope->solver.tolerance, other->solver.tolerance));
    return LARIAT_OK;
}

// An object's drawn line is either a strand or a taut path.
typedef struct {
    const Strand *strand;
    const Solver *solver;
} DrawnLine;

static LariatStatus find_line(LariatObject object, const void *result, DrawnLine *line) {
    LariatType type = world_type_of(object);
    REQUIRE(object.world, result && type != LARIAT_OBSTACLE && type != LARIAT_BODY,
            "a solver, a rope or a chain, and a place for the result, are needed");
    const ChainObject *chain = world_find(object, LARIAT_CHAIN);
    if (chain) {
        *line = (DrawnLine){&chain->chain.strand, NULL};
        return LARIAT_OK;
    }
    RESOLVE(const Rope, rope, object, LARIAT_SOLVER);
    *line = (DrawnLine){slack_is_locked(&rope->slack) ? NULL : &rope->slack.strand, &rope->solver};
    return LARIAT_OK;
}

static LariatStatus trace(LariatWorld *world, DrawnLine line) {
    Curves *curves = &world->curves;
    if (line.strand) {
        lr_curves_of_strand(world_memory(world), line.strand, curves);
    } else {
        lr_curves_of_path(world_memory(world), &line.solver->path, curves);
    }
    if (line.solver && curves->count > 0) {
        curves->items->from = solver_shown_end(line.solver, LARIAT_ANCHOR);
        array_last(curves).to = solver_shown_end(line.solver, LARIAT_HAND);
    }
    return conclude(world);
}

LariatStatus lariat_stroke_of(LariatObject object, LariatStroke *stroke) {
    DrawnLine line;
    LariatStatus status = find_line(object, stroke, &line);
    if (status == LARIAT_OK) status = trace(object.world, line);
    if (status == LARIAT_OK) *stroke = (LariatStroke){object.world->curves.items, object.world->curves.count};
    return status;
}

// The place `along` the line, or if there is a `point`, the place nearest to that.
static LariatStatus find_place(LariatObject object, double along, const Vec *point, LariatPlace *place) {
    DrawnLine line;
    LariatStatus status = find_line(object, place, &line);
    if (status != LARIAT_OK) return status;
    if (!line.strand) {
        const Path *path = &line.solver->path;
        *place = point ? lr_path_nearest(path, *point) : lr_path_place(path, along);
        if (path_length(path) == 0) place->direction = (Vec){0, 0};
        return LARIAT_OK;
    }
    status = trace(object.world, line);
    if (status != LARIAT_OK) return status;
    const Curves *curves = &object.world->curves;
    if (curves->count == 0) {
        *place = (LariatPlace){.point = line.strand->beads.items->point};
    } else {
        *place = point ? lr_curves_nearest(curves, *point) : lr_curves_place(curves, along);
    }
    return LARIAT_OK;
}

LariatStatus lariat_point_at(LariatObject object, double along, LariatPlace *place) {
    REQUIRE(object.world, !isnan(along), "distance must be a number");
    return find_place(object, along, NULL, place);
}

LariatStatus lariat_nearest(LariatObject object, LariatVec point, LariatPlace *place) {
    REQUIRE_PLACE(object.world, point);
    return find_place(object, 0, &point, place);
}

LariatStatus lariat_beads_of(LariatObject object, LariatPoints *beads) {
    DrawnLine line;
    LariatStatus status = find_line(object, beads, &line);
    if (status != LARIAT_OK) return status;
    LariatWorld *world = object.world;
    REQUIRE(world, world_type_of(object) != LARIAT_SOLVER, "a bare solver has no beads; use a rope");
    if (!line.strand) return lariat_rope_bookmarks((LariatRope){{object}}, beads);
    uint32_t count = line.strand->beads.count;
    if (!array_reserve(world_memory(world), &world->points, count)) return conclude(world);
    for (uint32_t i = 0; i < count; i++) world->points.items[i] = line.strand->beads.items[i].point;
    *beads = (LariatPoints){world->points.items, count};
    return LARIAT_OK;
}
