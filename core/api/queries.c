// The calls that only read a solver, a rope or a chain.
#include "api/checks.h"
#include "solve/outline.h"
#include "world/chain.h"
#include "world/drawn_line.h"
#include "world/material.h"
#include "world/spans.h"

// Corners of the polyline round an arc are this many radians apart, which adds 0.2% to the arc's length.
#define NODE_STEP 0.15

// Declares `rope` and `world`, and checks the result's pointer.
#define READ_SOLVER(handle, result)                                                                          \
    RESOLVE_TO_READ(Rope, rope, (handle).object, LARIAT_SOLVER);                                             \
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
        .is_pinched = solver_is_pinched(solver),
        .settings = {solver->max_length, rope->reports_wraps},
    };
    if (!rope_is_gripped(rope)) return LARIAT_OK;
    state->taut_length = lr_spans_taut_length(world, rope);
    state->settings.max_length = lr_spans_max_length(world, rope);
    state->is_pinched = lr_spans_are_pinched(world, rope);
    FOR_EACH_SPAN(world, span_next(world, rope, LARIAT_HAND), span) {
        solver = &span->solver;
        state->ends[LARIAT_HAND] = solver_shown_end(solver, LARIAT_HAND);
        state->wrap_count += path_wrap_count(&solver->path);
        state->is_taut &= solver_is_taut(solver);
    }
    return LARIAT_OK;
}

static LariatWrap wrap_at(LariatWorld *world, const Node *node, double distance, double tension) {
    double side = sign_of(node->reach);
    Vec outward = mul(perp(node[-1].direction), -side);
    return (LariatWrap){{world_handle(world, node->corner.obstacle)},
                        node->center,
                        node->radius,
                        angle_of(outward),
                        node->span,
                        (int)side,
                        distance,
                        tension};
}

LariatStatus lariat_solver_wraps(LariatSolver handle, LariatWraps *wraps) {
    READ_SOLVER(handle, wraps);
    uint32_t count = 0;
    double start = 0;
    FOR_EACH_SPAN(world, rope, span) {
        const Path *path = &span->solver.path;
        if (!array_reserve(world_memory(world), &world->wraps, count + path_wrap_count(path)))
            return conclude(world);
        double tension = lr_rope_first_tension(span);
        for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
            tension = tension_after(node, tension);
            world->wraps.items[count++] = wrap_at(world, node, start + path_distance_to(path, node), tension);
        }
        start += path_length(path);
    }
    *wraps = (LariatWraps){world->wraps.items, count};
    return LARIAT_OK;
}

LariatStatus lariat_solver_nodes(LariatSolver handle, LariatPoints *nodes) {
    READ_SOLVER(handle, nodes);
    Points *points = &world->points;
    points->count = 0;
    (void)array_push(world_memory(world), points, solver_shown_end(&rope->solver, LARIAT_ANCHOR));
    FOR_EACH_SPAN(world, rope, span) {
        const Solver *solver = &span->solver;
        Probe probe = workspace_probe(&world->work, PLAIN_CACHE, solver->viewer, solver->tolerance);
        for (const Node *node = solver->path.nodes.items + 1; node < &array_last(&solver->path.nodes);
             node++) {
            if (node->radius == 0) {
                (void)array_push(probe.memory, points, node->center);
            } else {
                lr_arc_outline(&probe, &solver->path, node, 0, node->span, NODE_STEP, points);
            }
        }
        (void)array_push(probe.memory, points, solver_shown_end(solver, LARIAT_HAND));
    }
    *nodes = (LariatPoints){points->items, points->count};
    return conclude(world);
}

LariatStatus lariat_solver_winding(LariatSolver handle, LariatObstacle obstacle, double *turns) {
    READ_SOLVER(handle, turns);
    REQUIRE(world, obstacle.object.world == world,
            "the obstacle is of another world; use one of the solver's own");
    LariatType type = world_type_of(obstacle.object) == LARIAT_BODY ? LARIAT_BODY : LARIAT_OBSTACLE;
    RESOLVE_TO_READ(const void, solid, obstacle.object, type);
    *turns = 0;
    FOR_EACH_SPAN(world, rope, span) {
        const Nodes *nodes = &span->solver.path.nodes;
        for (uint32_t i = 1; i + 1 < nodes->count; i++) {
            if (nodes->items[i].corner.obstacle == obstacle.object.slot)
                *turns += nodes->items[i].span / (2 * PI);
        }
    }
    return LARIAT_OK;
}

// A grip at an end leaves a span of no length there, which has no direction.
LariatStatus lariat_solver_pull(LariatSolver handle, LariatPull *pull) {
    READ_SOLVER(handle, pull);
    *pull = (LariatPull){0};
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Rope *span = rope_end_span(world, rope, end);
        while (span && solver_shown_length(&span->solver) == 0) span = span_next(world, span, other_end(end));
        if (!span) break;
        Tangent leg = path_end_leg(&span->solver.path, end);
        pull->direction[end] = add(leg.direction, (Vec){0, 0});
        pull->leg[end] = leg.length;
    }
    return LARIAT_OK;
}

LariatStatus lariat_solver_crosses(LariatSolver handle, LariatSolver other_handle, bool *crosses) {
    READ_SOLVER(handle, crosses);
    REQUIRE(world, other_handle.object.world == world,
            "the other solver is of another world; use one of the same world");
    RESOLVE_TO_READ(Rope, other, other_handle.object, LARIAT_SOLVER);
    *crosses = false;
    FOR_EACH_SPAN(world, rope, span) {
        FOR_EACH_SPAN(world, other == rope ? span : other, second) {
            *crosses = *crosses || lr_paths_cross(&span->solver.path, &second->solver.path,
                                                  max_of(span->solver.tolerance, second->solver.tolerance));
        }
    }
    return LARIAT_OK;
}

// A drawn line is a chain's strand, or the spans of a rope.
typedef struct {
    const Strand *strand;
    Rope *rope;
} DrawnLine;

static LariatStatus find_line(LariatObject object, const void *result, DrawnLine *line) {
    LariatType type = world_type_of(object);
    REQUIRE(object.world, result && type != LARIAT_OBSTACLE && type != LARIAT_BODY && type != LARIAT_GRIP,
            "a solver, a rope or a chain, and a place for the result, are needed");
    const ChainObject *chain = world_find(object, LARIAT_CHAIN);
    if (chain) {
        *line = (DrawnLine){&chain->chain.strand, NULL};
        return LARIAT_OK;
    }
    RESOLVE_TO_READ(Rope, rope, object, LARIAT_SOLVER);
    *line = (DrawnLine){NULL, rope};
    return LARIAT_OK;
}

// A span is drawn as its slack, or as its taut path if it has none.
static LariatStatus trace(LariatObject line) {
    line.world->curves.count = 0;
    lr_line_append_curves(line.world, line.slot, false, &line.world->curves);
    return conclude(line.world);
}

LariatStatus lariat_stroke_of(LariatObject object, LariatStroke *stroke) {
    DrawnLine line;
    LariatStatus status = find_line(object, stroke, &line);
    if (status == LARIAT_OK) status = trace(object);
    if (status == LARIAT_OK) *stroke = (LariatStroke){object.world->curves.items, object.world->curves.count};
    return status;
}

LariatStatus lariat_material_of(LariatObject object, LariatNumbers *material) {
    DrawnLine line;
    LariatStatus status = find_line(object, material, &line);
    if (status != LARIAT_OK) return status;
    LariatNumbers found = lr_line_material(object.world, object.slot);
    status = conclude(object.world);
    if (status == LARIAT_OK) *material = found;
    return status;
}

static bool has_beads(const LariatWorld *world, Rope *rope) {
    FOR_EACH_SPAN(world, rope, span) {
        if (!slack_is_locked(&span->slack)) return true;
    }
    return false;
}

// Exact, where the stroke's arcs are not.
static LariatPlace place_on_paths(const LariatWorld *world, Rope *rope, double along, const Vec *point) {
    LariatPlace best = {.point = path_end(&rope->solver.path, LARIAT_ANCHOR)};
    double start = 0;
    FOR_EACH_SPAN(world, rope, span) {
        const Path *path = &span->solver.path;
        if (path_length(path) == 0) continue;
        LariatPlace place = point ? lr_path_nearest(path, *point) : lr_path_place(path, along - start);
        place.distance += start;
        if (start == 0 ||
            (point ? distance(place.point, *point) < distance(best.point, *point) : along >= start))
            best = place;
        start += path_length(path);
    }
    return best;
}

// The place `along` the line, or if there is a `point`, the place nearest to that.
static LariatStatus find_place(LariatObject object, double along, const Vec *point, LariatPlace *place) {
    DrawnLine line;
    LariatStatus status = find_line(object, place, &line);
    if (status != LARIAT_OK) return status;
    if (line.rope && !has_beads(object.world, line.rope)) {
        *place = place_on_paths(object.world, line.rope, along, point);
        return LARIAT_OK;
    }
    status = trace(object);
    if (status != LARIAT_OK) return status;
    const Curves *curves = &object.world->curves;
    if (line.strand && curves->count == 0) {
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

LariatStatus lariat_drawn_length(LariatObject object, double *length) {
    REQUIRE(object.world, length, "a place for the result is needed");
    LariatPlace end;
    LariatStatus status = find_place(object, INFINITY, NULL, &end);
    if (status == LARIAT_OK) *length = end.distance;
    return status;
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
    Points *points = &world->points;
    points->count = 0;
    if (line.strand && array_reserve(world_memory(world), points, line.strand->beads.count)) {
        for (; points->count < line.strand->beads.count; points->count++)
            points->items[points->count] = line.strand->beads.items[points->count].point;
    }
    FOR_EACH_SPAN(world, line.rope, span) {
        const Slack *slack = &span->slack;
        uint32_t count = slack_bead_count(slack);
        if (!array_reserve(world_memory(world), points, points->count + count)) break;
        for (uint32_t i = span_first_bead(span); i < count; i++) {
            points->items[points->count++] = slack_is_locked(slack)
                                                 ? lr_slack_bookmark(slack, &span->solver, i)
                                                 : slack->strand.beads.items[i].point;
        }
    }
    *beads = (LariatPoints){points->items, points->count};
    return conclude(world);
}
