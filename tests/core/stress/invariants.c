#include <math.h>
#include <string.h>

#include "filters.h"
#include "stress.h"
#include "world/spans.h"

#define TOLERANCE 1e-6
#define TURN 6.283185307179586

typedef LariatVec Point;

// Two points for each side in a map's grid.
typedef Point MapEdges[4 * STRESS_MAP_SIDE * (STRESS_MAP_SIDE + 1)];

// A tile map's points are the two ends of each of its edges.
typedef struct {
    LariatShapeKind kind;
    const Point *points;
    size_t count;
    double radius;
} Solid;

typedef struct {
    Solid solids[STRESS_MAX_OBJECTS];
    size_t count;
    Point centers[STRESS_MAX_OBJECTS]; // of the solid bodies among them
    MapEdges maps[STRESS_MAX_OBJECTS]; // a restore can bring back maps that the run has replaced
    bool is_close_look;                // which tells a pinch that is slight, or in a short part of an arc
} Level;

size_t stress_list(LariatWorld *world, LariatType type, LariatObject *objects) {
    LariatObjects found;
    if (lariat_world_objects(world, type, &found) != LARIAT_OK || found.count == 0) return 0;
    size_t count = found.count < STRESS_MAX_OBJECTS ? found.count : STRESS_MAX_OBJECTS;
    memcpy(objects, found.items, count * sizeof *objects);
    return count;
}

static Solid read_map(LariatObstacle map, MapEdges edges) {
    LariatRings rings = {0};
    lariat_tiles_outlines(map, &rings);
    size_t count = 0;
    for (size_t i = 0; i < rings.count; i++) {
        for (size_t k = 0; k < rings.items[i].count; k++) {
            edges[count++] = rings.items[i].items[k];
            edges[count++] = rings.items[i].items[(k + 1) % rings.items[i].count];
        }
    }
    return (Solid){LARIAT_TILES, edges, count, 0};
}

static Solid read_solid(LariatObstacle obstacle, MapEdges edges) {
    LariatObstacleState state;
    LariatPoints points;
    lariat_obstacle_state(obstacle, &state);
    if (state.kind == LARIAT_TILES) return read_map(obstacle, edges);
    lariat_obstacle_points(obstacle, &points);
    return (Solid){state.kind, points.items, points.count, state.radius};
}

// The other end of the edge from this point. Where an open run of edges ends, it is the point itself.
static Point edge_end(const Solid *solid, size_t index) {
    bool is_last = index + 1 == solid->count;
    if (solid->kind == LARIAT_TILES ? index % 2 : solid->kind == LARIAT_POLYLINE && is_last)
        return solid->points[index];
    return solid->points[is_last ? 0 : index + 1];
}

// The solids that stop this object.
static const Level *read_level(LariatObject object, Level *level) {
    LariatObject objects[STRESS_MAX_OBJECTS];
    level->count = 0;
    level->is_close_look = false;
    for (size_t i = 0, maps = 0, count = stress_list(object.world, LARIAT_OBSTACLE, objects); i < count;
         i++) {
        if (!stress_stops(objects[i], object)) continue;
        Solid solid = read_solid((LariatObstacle){objects[i]}, level->maps[maps]);
        maps += solid.kind == LARIAT_TILES;
        if (solid.count > 0) level->solids[level->count++] = solid;
    }
    // Only the core knows whether a line that a body has let go of is still passing through it.
    for (size_t i = 0, count = stress_list(object.world, LARIAT_BODY, objects); i < count; i++) {
        const Body *body = world_find(objects[i], LARIAT_BODY);
        if (!body->shape || level->count == STRESS_MAX_OBJECTS ||
            !lr_slot_sees(object.world, object.slot, body->shape))
            continue;
        level->centers[level->count] = body->now.position;
        level->solids[level->count] = (Solid){LARIAT_CIRCLE, &level->centers[level->count], 1, body->radius};
        level->count++;
    }
    return level;
}

static Point between(Point a, Point b, double t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static double apart(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double to_segment(Point p, Point a, Point b) {
    double squared = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    double t = squared > 0 ? ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / squared : 0;
    return apart(p, between(a, b, t < 0 ? 0 : t > 1 ? 1 : t));
}

static double height_over(Point p, Point a, Point b) {
    return ((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)) / (apart(a, b) + 1e-300);
}

static bool straddle(Point p, Point q, Point a, Point b) {
    double first = height_over(p, a, b), second = height_over(q, a, b);
    return first * second < 0 && fabs(first) > TOLERANCE && fabs(second) > TOLERANCE;
}

static double signed_distance(const Solid *solid, Point p) {
    double nearest = INFINITY;
    bool inside = solid->kind == LARIAT_BOUNDARY;
    for (size_t i = 0; i < solid->count; i++) {
        Point a = solid->points[i], b = edge_end(solid, i);
        nearest = fmin(nearest, to_segment(p, a, b));
        if (solid->count > 2 && solid->kind != LARIAT_POLYLINE && (a.y > p.y) != (b.y > p.y) &&
            p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return (inside ? -nearest : nearest) - solid->radius;
}

double stress_gap(LariatObstacle obstacle, LariatVec point) {
    MapEdges edges;
    Solid solid = read_solid(obstacle, edges);
    return signed_distance(&solid, point);
}

static bool is_clear(const Level *level, Point from, Point to, double margin) {
    margin -= level->is_close_look ? TOLERANCE / 1000 : TOLERANCE;
    for (const Solid *solid = level->solids; solid < level->solids + level->count; solid++) {
        if (signed_distance(solid, to) < margin || signed_distance(solid, between(from, to, 0.5)) < margin)
            return false;
        for (size_t i = 0; i < solid->count; i++) {
            Point a = solid->points[i], b = edge_end(solid, i);
            if (to_segment(a, from, to) - solid->radius < margin) return false;
            if (straddle(from, to, a, b) && straddle(a, b, from, to)) return false;
        }
    }
    return true;
}

static Point on_wrap(const LariatWrap *wrap, double angle) {
    return (Point){wrap->center.x + wrap->radius * cos(angle), wrap->center.y + wrap->radius * sin(angle)};
}

static bool is_tangent(const LariatWrap *wrap, double angle, Point from, Point to) {
    double x = to.x - from.x, y = to.y - from.y, allowed = TOLERANCE * (1 + apart(from, to));
    return fabs(x * cos(angle) + y * sin(angle)) <= allowed &&
           wrap->side * (y * cos(angle) - x * sin(angle)) >= -allowed;
}

// A path that is clear, tangent and bent only toward its corners is the shortest of its class.
static const char *check_span(const Level *level, LariatWraps wraps, const LariatSolverState *state) {
    Point at = state->ends[LARIAT_ANCHOR], hand = state->ends[LARIAT_HAND];
    if (!is_clear(level, at, at, state->radius) || !is_clear(level, hand, hand, state->hand_radius))
        return "an end is in a solid";
    double length = 0;
    for (size_t i = 0; i <= wraps.count; i++) {
        const LariatWrap *wrap = i < wraps.count ? &wraps.items[i] : NULL,
                         *before = i > 0 ? &wraps.items[i - 1] : NULL;
        Point next = wrap ? on_wrap(wrap, wrap->angle) : hand;
        if (!is_clear(level, at, next, state->radius)) return "a leg is in a solid";
        if (before && !is_tangent(before, before->angle + before->span, at, next))
            return "a leg leaves a wrap at an angle";
        length += apart(at, next);
        if (!wrap) break;
        if (!is_tangent(wrap, wrap->angle, at, next)) return "a leg meets a wrap at an angle";
        if (wrap->side * wrap->span < -TOLERANCE) return "a wrap is held past its release";
        for (int step = 1, steps = level->is_close_look ? 4096 : 8; step <= steps; step++) {
            at = on_wrap(wrap, wrap->angle + wrap->span * step / steps);
            if (!is_clear(level, at, at, state->radius)) return "an arc is in a solid";
        }
        length += wrap->radius * fabs(wrap->span);
    }
    return fabs(length - state->taut_length) <= TOLERANCE * (1 + 1e-3 * length)
               ? NULL
               : "the taut length is not the path's";
}

// Only the core knows which wraps lie between which grips.
static const char *check_path(const Level *level, LariatSolver solver, const LariatSolverState *state) {
    LariatWraps wraps;
    if (lariat_solver_wraps(solver, &wraps) != LARIAT_OK) return NULL;
    LariatWorld *world = solver.object.world;
    Rope *rope = world_find(solver.object, LARIAT_SOLVER);
    if (!rope_is_gripped(rope)) return check_span(level, wraps, state);
    LariatSolverState part = *state;
    double length = 0;
    FOR_EACH_SPAN(world, rope, span) {
        const Grip *grip = span_grip(world, span, LARIAT_HAND);
        part.ends[LARIAT_HAND] =
            grip ? rope_body(world, span, LARIAT_HAND)->now.position : state->ends[LARIAT_HAND];
        part.hand_radius = grip ? state->radius : state->hand_radius;
        length += part.taut_length = path_length(&span->solver.path);
        wraps.count = path_wrap_count(&span->solver.path);
        const char *fault = check_span(level, wraps, &part);
        if (fault) return fault;
        if (wraps.count > 0) wraps.items += wraps.count;
        part.ends[LARIAT_ANCHOR] = part.ends[LARIAT_HAND];
    }
    return fabs(length - state->taut_length) <= TOLERANCE ? NULL : "the taut length is not the spans'";
}

static double sweep_about(Point center, Point from, Point to) {
    Point a = {from.x - center.x, from.y - center.y}, b = {to.x - center.x, to.y - center.y};
    return atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
}

// Adds a segment's winding about a point of each solid.
static void wind(const Level *level, Point from, Point to, double sign, double *windings) {
    for (size_t i = 0; i < level->count; i++)
        windings[i] += sign * sweep_about(level->solids[i].points[0], from, to);
}

// Drawing reads two numbers for each curve, and a texture must never run backward.
static const char *check_material(LariatObject object) {
    LariatStroke stroke;
    LariatNumbers material;
    if (lariat_stroke_of(object, &stroke) != LARIAT_OK || lariat_material_of(object, &material) != LARIAT_OK)
        return "no memory";
    if (material.count != 2 * stroke.count) return "the material does not match the stroke";
    for (size_t i = 0; i < material.count; i++) {
        if (!isfinite(material.items[i]) ||
            material.items[i] < (i > 0 ? material.items[i - 1] : 0) - TOLERANCE)
            return "the material runs backward";
    }
    return NULL;
}

// Chords of a curve that hugs a rim sink into it, so a line with no thickness is judged by its points alone.
static const char *check_line(const Level *level, LariatObject object, bool is_thick, double *length,
                              double *windings) {
    const char *fault = check_material(object);
    if (fault) return fault;
    LariatStroke stroke;
    if (lariat_stroke_of(object, &stroke) != LARIAT_OK) return "no memory";
    for (const LariatCurve *curve = stroke.items; stroke.count > 0 && curve < stroke.items + stroke.count;
         curve++) {
        Point at = curve->from;
        for (int step = 1; step <= 4; step++) {
            double t = step / 4.0;
            Point next =
                between(between(curve->from, curve->control, t), between(curve->control, curve->to, t), t);
            if (!isfinite(next.x + next.y)) return "the stroke is not finite";
            if (!is_clear(level, is_thick ? at : next, next, is_thick ? 0 : -0.01))
                return "the stroke is in a solid";
            *length += apart(at, next);
            if (is_thick) wind(level, at, next, 1, windings);
            at = next;
        }
    }
    return NULL;
}

static const char *check_slack(const Level *level, LariatRope rope, const LariatSolverState *state,
                               bool after_update) {
    LariatRopeState slack;
    LariatLobes lobes;
    LariatPoints nodes;
    lariat_rope_state(rope, &slack);
    // A span that is too long adds its excess, however much the others have to spare.
    double most = rope_is_gripped(world_find(rope.solver.object, LARIAT_ROPE))
                      ? state->settings.max_length + state->taut_length + TOLERANCE
                      : fmax(state->settings.max_length, state->taut_length);
    if (!(slack.slack >= 0) || slack.deployed > most) return "deployed is out of range";
    if (lariat_rope_lobes(rope, &lobes) != LARIAT_OK || lobes.count > 0) return NULL;
    double length = 0, windings[STRESS_MAX_OBJECTS] = {0};
    const char *fault = check_line(level, rope.solver.object, state->radius > 0, &length, windings);
    if (fault) return strcmp(fault, "no memory") == 0 ? NULL : fault;
    if (after_update && length > 1.02 * slack.deployed + TOLERANCE) return "the drawn rope is too long";
    if (state->radius == 0 || lariat_solver_nodes(rope.solver, &nodes) != LARIAT_OK) return NULL;
    for (size_t i = 1; i < nodes.count; i++) wind(level, nodes.items[i - 1], nodes.items[i], -1, windings);
    for (size_t i = 0; i < level->count; i++) {
        if (fabs(windings[i]) > TURN / 2) return "the slack is on the wrong side of a solid";
    }
    return NULL;
}

static bool is_at(Point point, LariatObject attachment) {
    LariatBodyState body;
    return lariat_type_of(attachment) != LARIAT_BODY ||
           (lariat_body_state((LariatBody){attachment}, &body) == LARIAT_OK &&
            apart(point, body.position) <= TOLERANCE);
}

// Solids that change can crush a body or a chain, so only a still world must keep them clear.
static const char *check_masses(LariatWorld *world, bool is_still) {
    Level level;
    LariatObject objects[STRESS_MAX_OBJECTS];
    for (size_t i = 0, count = stress_list(world, LARIAT_BODY, objects); i < count; i++) {
        LariatBodyState body;
        lariat_body_state((LariatBody){objects[i]}, &body);
        if (!isfinite(body.position.x + body.position.y + body.settings.velocity.x +
                      body.settings.velocity.y))
            return "a body is not finite";
        if (is_still && !is_clear(read_level(objects[i], &level), body.position, body.position, body.radius))
            return "a body is in a solid";
    }
    for (size_t i = 0, count = stress_list(world, LARIAT_ROPE, objects); is_still && i < count; i++) {
        LariatSolverState solver;
        LariatRopeState rope;
        lariat_solver_state((LariatSolver){objects[i]}, &solver);
        lariat_rope_state((LariatRope){{objects[i]}}, &rope);
        if (!is_at(solver.ends[0], rope.attachments[0]) || !is_at(solver.ends[1], rope.attachments[1]))
            return "an end is off its body";
    }
    for (size_t i = 0, count = stress_list(world, LARIAT_CHAIN, objects); i < count; i++) {
        LariatPoints beads = {0};
        read_level(objects[i], &level);
        lariat_beads_of(objects[i], &beads);
        for (size_t k = 0; k < beads.count; k++) {
            if (!isfinite(beads.items[k].x + beads.items[k].y)) return "a chain is not finite";
            if (is_still && !is_clear(&level, beads.items[k], beads.items[k], 0))
                return "a chain is in a solid";
        }
    }
    return NULL;
}

static const char *check_grips(LariatWorld *world) {
    LariatObject objects[STRESS_MAX_OBJECTS];
    for (size_t i = 0, count = stress_list(world, LARIAT_GRIP, objects); i < count; i++) {
        LariatGripState grip;
        lariat_grip_state((LariatGrip){objects[i]}, &grip);
        LariatSolverState rope = {.settings.max_length = -1};
        LariatChainDef chain = {.length = -1};
        lariat_solver_state((LariatSolver){grip.line}, &rope);
        lariat_chain_state((LariatChain){grip.line}, &chain);
        if (lariat_type_of(grip.body.object) != LARIAT_BODY) return "a grip has outlived its body";
        if (!(grip.distance >= 0 &&
              grip.distance <= fmax(rope.settings.max_length, chain.length) + TOLERANCE))
            return "a grip is off its line";
    }
    return NULL;
}

const char *stress_check(LariatWorld *world, bool is_still, bool after_update, bool is_new_room) {
    Level level;
    LariatObject objects[STRESS_MAX_OBJECTS];
    for (LariatType type = LARIAT_SOLVER; type <= LARIAT_ROPE; type++) {
        for (size_t i = 0, count = stress_list(world, type, objects); i < count; i++) {
            LariatSolver solver = {objects[i]};
            LariatSolverState state;
            lariat_solver_state(solver, &state);
            if (!isfinite(state.taut_length + state.ends[0].x + state.ends[0].y + state.ends[1].x +
                          state.ends[1].y))
                return "a path is not finite";
            LariatRopeState rope = {0};
            lariat_rope_state((LariatRope){solver}, &rope);
            if (rope.attachments[LARIAT_HAND].world)
                state.hand_radius = state.radius; // the body has the size
            const char *fault = check_path(read_level(objects[i], &level), solver, &state);
            level.is_close_look = state.is_pinched;
            if (state.is_pinched && !fault && state.radius > 0 && !check_path(&level, solver, &state))
                return "a clear path is pinched";
            if (state.is_pinched) continue;
            if (!fault && type == LARIAT_ROPE && !is_new_room)
                fault = check_slack(&level, (LariatRope){solver}, &state, after_update);
            if (fault) return fault;
        }
    }
    const char *fault = check_grips(world);
    return fault ? fault : check_masses(world, is_still);
}

// Of whole doubles.
static uint64_t hash(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        digest = (digest ^ word ^ (digest >> 32)) * 0x100000001b3u;
    }
    return digest;
}

uint64_t stress_digest(LariatWorld *world) {
    uint64_t digest = 0xcbf29ce484222325u;
    LariatObject objects[STRESS_MAX_OBJECTS];
    for (LariatType type = LARIAT_OBSTACLE; type <= LARIAT_CHAIN; type++) {
        for (size_t i = 0, count = stress_list(world, type, objects); i < count; i++) {
            LariatPoints points = {0};
            LariatStroke stroke = {0};
            LariatBodyState body = {0};
            if (type == LARIAT_BODY) lariat_body_state((LariatBody){objects[i]}, &body);
            digest = hash(digest, &body, sizeof body);
            if (type == LARIAT_OBSTACLE) lariat_obstacle_points((LariatObstacle){objects[i]}, &points);
            if (type == LARIAT_ROPE) lariat_solver_nodes((LariatSolver){objects[i]}, &points);
            digest = hash(digest, points.items, points.count * sizeof *points.items);
            if (type != LARIAT_OBSTACLE && type != LARIAT_BODY) lariat_stroke_of(objects[i], &stroke);
            digest = hash(digest, stroke.items, stroke.count * sizeof *stroke.items);
        }
    }
    return digest;
}
