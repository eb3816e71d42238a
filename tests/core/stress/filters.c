#include "filters.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "stress.h"

static const char *const LAYERS[] = {"default", "a", "b"};

const LariatFilter *stress_filter(int choice) {
    static const LariatFilter filters[] = {
        {"a", NULL, 0, {0}}, {"b", LAYERS + 1, 1, {0}}, {NULL, LAYERS + 1, 2, {0}}};
    return choice % 6 < 3 ? &filters[choice % 6] : NULL;
}

LariatObstacleOptions stress_obstacle_options(int choice, LariatShapeKind kind) {
    int sort = choice / 6 % 6;
    return (LariatObstacleOptions){.angle = choice > 215 ? 0.7 : 0,
                                   .is_one_way = sort == 0 && kind != LARIAT_BOUNDARY,
                                   .is_sensor = sort == 1 || sort == 2,
                                   .filter = stress_filter(choice)};
}

static bool is_same(LariatObject a, LariatObject b) {
    return a.slot == b.slot && a.generation == b.generation;
}

// Zeroed if there is none of that type.
static LariatStatus choose(LariatWorld *world, LariatType type, int choice, LariatObject *object) {
    LariatObjects objects = {0};
    LariatStatus status = lariat_world_objects(world, type, &objects);
    *object = status == LARIAT_OK && objects.count > 0 ? objects.items[(size_t)choice % objects.count]
                                                       : (LariatObject){0};
    return status;
}

static LariatStatus ask(LariatWorld *world, int what, LariatObject object, LariatVec a, LariatVec b) {
    LariatObjects found;
    LariatHit hit;
    LariatChain pieces[2];
    bool crosses;
    switch (what % 8) {
    case 0:
    case 1:
        return lariat_world_query_circle(world, a, b.x, &found);
    case 2:
        return lariat_world_query_rectangle(world, a, b, &found);
    case 3:
        return lariat_intersect(object, a, b, &crosses, &(LariatPlace){0});
    case 4:
        return lariat_type_of(object) == LARIAT_CHAIN
                   ? lariat_chain_cut_at((LariatChain){object}, a.x, NULL)
                   : lariat_rope_cut_at((LariatRope){{object}}, a.x, pieces);
    default:
        return lariat_world_ray_cast_with(world, a, b, &(LariatRayFilter){LAYERS + 1, 1, {&object, 1}, true},
                                          &hit);
    }
}

LariatStatus stress_use_filters(LariatWorld *world, const int choices[3], LariatVec a, LariatVec b,
                                bool is_still, bool is_tracing) {
    LariatObject object, obstacle;
    LariatStatus status =
        choose(world, (LariatType)(LARIAT_SOLVER + choices[1] % 4), choices[1] / 4, &object);
    if (status == LARIAT_OK) status = choose(world, LARIAT_OBSTACLE, choices[2], &obstacle);
    if (status != LARIAT_OK) return status;
    int what = choices[0] % 8, rest = choices[0] / 8;
    if (is_tracing)
        fprintf(stderr, "filters(%d, %d, %u, %u, %.17g, %.17g, %.17g, %.17g)\n", what, rest, object.slot,
                obstacle.slot, a.x, a.y, b.x, b.y);
    if (is_still || what < 2) return ask(world, rest, object, a, b);
    bool is_ignored = rest % 2;
    LariatObject first = rest / 2 % 2 ? object : obstacle, second = rest / 2 % 2 ? obstacle : object;
    if (what < 4) return lariat_ignore(first, second, is_ignored);
    return what < 6 ? lariat_ignore_layer(first, LAYERS[rest / 4 % 3], is_ignored)
                    : lariat_set_layer(first, LAYERS[rest / 4 % 3]);
}

static bool ignores(LariatObject object, LariatObject other) {
    const char *layer = "";
    LariatFilter filter = {0};
    lariat_layer_of(other, &layer);
    lariat_filter_of(object, &filter);
    for (size_t i = 0; i < filter.ignored_layer_count; i++) {
        if (strcmp(filter.ignored_layers[i], layer) == 0) return true;
    }
    for (size_t i = 0; i < filter.ignored.count; i++) {
        if (is_same(filter.ignored.items[i], other)) return true;
    }
    return false;
}

static bool meet(LariatObject a, LariatObject b) {
    return !ignores(a, b) && !ignores(b, a);
}

bool stress_stops(LariatObject obstacle, LariatObject object) {
    LariatObstacleState state = {0};
    lariat_obstacle_state((LariatObstacle){obstacle}, &state);
    return !state.is_sensor && !state.is_one_way && meet(obstacle, object);
}

static size_t find_visit(const Visits *visits, LariatObject sensor, LariatObject object) {
    size_t i = 0;
    while (i < visits->count &&
           !(is_same(visits->items[i].sensor, sensor) && is_same(visits->items[i].object, object)))
        i++;
    return i;
}

const char *stress_note_visit(Visits *visits, const LariatEvent *event) {
    if (event->type != LARIAT_ENTER && event->type != LARIAT_LEAVE) return NULL;
    if (!isfinite(event->point.x + event->point.y)) return "a sensor's event has no place";
    size_t index = find_visit(visits, event->source, event->other);
    if ((index < visits->count) != (event->type == LARIAT_LEAVE))
        return "entering and leaving do not alternate";
    if (event->type == LARIAT_LEAVE) {
        visits->items[index] = visits->items[--visits->count];
    } else {
        if (visits->count == sizeof visits->items / sizeof *visits->items)
            return "the test has too many visits";
        visits->items[visits->count].sensor = event->source;
        visits->items[visits->count++].object = event->other;
    }
    return NULL;
}

// Bounds on the gap between a sensor and a body or a line, whose curves are sampled.
static void measure(LariatObstacle sensor, LariatObject object, double *least, double *most) {
    LariatBodyState body;
    if (lariat_body_state((LariatBody){object}, &body) == LARIAT_OK) {
        *least = *most = stress_gap(sensor, body.position) - body.radius;
        return;
    }
    LariatSolverState solver = {0};
    LariatChainDef chain = {0};
    LariatStroke stroke = {0};
    lariat_solver_state((LariatSolver){object}, &solver);
    lariat_chain_state((LariatChain){object}, &chain);
    lariat_stroke_of(object, &stroke);
    *least = *most = INFINITY;
    for (size_t i = 0; i < stroke.count; i++) {
        const LariatCurve *c = &stroke.items[i];
        double stride = (hypot(c->control.x - c->from.x, c->control.y - c->from.y) +
                         hypot(c->control.x - c->to.x, c->control.y - c->to.y)) /
                        8;
        for (int step = 0; step <= 8; step++) {
            double t = step / 8.0, s = 1 - t;
            LariatVec point = {s * s * c->from.x + 2 * s * t * c->control.x + t * t * c->to.x,
                               s * s * c->from.y + 2 * s * t * c->control.y + t * t * c->to.y};
            double gap = stress_gap(sensor, point) - solver.radius - chain.radius;
            *most = fmin(*most, gap);
            *least = fmin(*least, gap - stride);
        }
    }
}

static const char *check_sensor(LariatWorld *world, const Visits *visits, LariatObject sensor) {
    const double margin = 0.05; // a curve is tested by its chords
    for (LariatType type = LARIAT_SOLVER; type <= LARIAT_CHAIN; type++) {
        LariatObject objects[STRESS_MAX_OBJECTS];
        for (size_t i = 0, count = stress_list(world, type, objects); i < count; i++) {
            bool is_in = find_visit(visits, sensor, objects[i]) < visits->count;
            double least = INFINITY, most = INFINITY;
            if (meet(sensor, objects[i])) measure((LariatObstacle){sensor}, objects[i], &least, &most);
            if (is_in && least > margin) return "a sensor has missed something that left";
            if (!is_in && most < -margin) return "a sensor has missed something that entered";
        }
    }
    return NULL;
}

const char *stress_check_visits(LariatWorld *world, const Visits *visits) {
    for (size_t i = 0; i < visits->count; i++) {
        if (lariat_type_of(visits->items[i].sensor) && !lariat_type_of(visits->items[i].object))
            return "something has gone without leaving its sensor";
    }
    LariatObject obstacles[STRESS_MAX_OBJECTS];
    for (size_t i = 0, count = stress_list(world, LARIAT_OBSTACLE, obstacles); i < count; i++) {
        LariatObstacleState state;
        lariat_obstacle_state((LariatObstacle){obstacles[i]}, &state);
        const char *fault = state.is_sensor ? check_sensor(world, visits, obstacles[i]) : NULL;
        if (fault) return fault;
    }
    return NULL;
}
