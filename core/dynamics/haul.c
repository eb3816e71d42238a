#include "dynamics/haul.h"

#include "dynamics/island.h"
#include "geometry/cast.h"

// A body that pushes another sinks into it by this share of the smaller one's radius before the two are
// parted.
#define PUSH_DEPTH 0.5

#define STRIDE_GROWTH 1.5 // after a stride that nothing resisted

enum {
    MAX_STRIDES = 96,  // of a walk against ropes
    MAX_PUSHES = 4096, // and against other bodies
};

static void allow_old_errors(Island *island) {
    FOR_EACH_ROPE(island, rope) {
        const Rope *real = rope->rope;
        rope->allowance =
            real->base.is_enlisted ? min_of(real->before.error, lr_rope_error(rope)) : lr_rope_error(rope);
    }
}

// With a finite gain, no body goes further than that many times the error.
static void haul_from(LariatWorld *world, Object *seed, double gain, bool holds_seed) {
    for (double reach = 0; !has_failed(world);) {
        Island *island = lr_island_gather(world, seed, reach);
        if (!island) return;
        allow_old_errors(island);
        if (holds_seed) island->bodies.items->mass = INFINITY;
        double error = lr_island_error(island);
        if (error > 0) lr_island_project(island, LONG_PROJECTION, gain * error);
        if ((reach = lr_island_outgrown(island)) > 0) continue;
        if (error > 0) lr_island_commit(island);
        lr_island_release(island);
        return;
    }
}

static void haul_rope(LariatWorld *world, Rope *rope, double gain) {
    double old_error = rope->base.is_enlisted ? rope->before.error : 0;
    if (rope_error(world, rope) > old_error + solver_slop(&rope->solver) &&
        (rope->grips[0].slot || rope->grips[1].slot || lr_rope_has_load(world, rope)))
        haul_from(world, &rope->base, gain, false);
}

void lr_rope_haul(LariatWorld *world, Rope *rope) {
    haul_rope(world, rope, INFINITY);
}

static void haul_enlisted(LariatWorld *world, double gain) {
    for (uint32_t i = 0, count = world->edit.count; i < count; i++) {
        Object *object = world->edit.items[i];
        if (object_type(world, object) == LARIAT_ROPE) haul_rope(world, (Rope *)object, gain);
        if (object_type(world, object) != LARIAT_BODY || world->state.solid_bodies == 0) continue;
        const Body *body = (Body *)object;
        if (!same_point(body->now.position, body->before.position)) haul_from(world, object, gain, false);
    }
}

void lr_ropes_haul(LariatWorld *world) {
    haul_enlisted(world, INFINITY);
}

void lr_ropes_haul_after_move(LariatWorld *world, double travel) {
    FOR_EACH_EDITED(world, object) {
        if (object_type(world, *object) != LARIAT_ROPE) continue;
        Rope *rope = (Rope *)*object;
        // Each leg can grow by twice the travel. More than that is a path that has sprung free of a pinch.
        bool has_sprung = (rope->was_laid_anew || rope->was_pinched) &&
                          path_length(&rope->solver.path) - rope->before.length >
                              2 * travel * (rope->solver.path.nodes.count - 1);
        if (has_sprung) rope->before.error = INFINITY;
        if (has_sprung || rope->was_laid_anew) rope_place(world, rope);
    }
    haul_enlisted(world, MAX_SPEED_GAIN);
}

void lr_haul_after_body(LariatWorld *world, Body *body) {
    haul_from(world, &body->base, INFINITY, true);
}

// A move that goes far past a rope's limit would drag the other bodies too far before it is hauled back.
static double stride_of(const Island *island) {
    double stride = INFINITY;
    FOR_EACH_ROPE(island, rope) {
        double lever =
            min_of(lr_rope_lever(island, rope),
                   rope->first_solid ? path_length(&rope->path) / 4 + rope->path.radius : INFINITY);
        double spare = rope->is_elastic ? INFINITY : -rope_excess(rope),
               least = rope->rope->settings.min_length;
        if (least > 0) spare = min_of(spare, path_length(&rope->path) - least);
        stride = min_of(stride, max_of(spare, 0) + lever / 2);
    }
    return stride;
}

// Cuts the walker's shift short just inside the first body in its way. Returns whether there was one.
static bool stop_at_partner(const Island *island, IslandBody *walker) {
    double length = norm(walker->shift), travel = length;
    FOR_EACH_NEIGHBOUR(island, walker->first_partner, partner) {
        const IslandBody *other = &island->bodies.items[partner->index];
        Edge disc = {.from = other->position, .to = other->position, .radius = other->body->clearance};
        Hit hit;
        if (lr_cast_edge(&disc, walker->position, add(walker->position, walker->shift),
                         walker->body->clearance, walker->body->tolerance, &hit))
            travel =
                min_of(travel, hit.travel + PUSH_DEPTH * max_of(min_of(walker->body->clearance, disc.radius),
                                                                (walker->body->clearance + disc.radius) / 8));
    }
    if (travel < length) walker->shift = mul(walker->shift, travel / length);
    return travel < length;
}

// Returns whether another body cut the way short.
static bool slide_walker(Island *island, Vec target) {
    IslandBody *walker = island->bodies.items;
    island->pieces.count = 0;
    lr_body_slide(island->world, walker->body, walker->position, target, &island->pieces);
    FOR_EACH_BODY(island, body) body->shift = (Vec){0, 0};
    bool is_pushing = false;
    for (uint32_t i = 0; i < island->pieces.count && !is_pushing; i++) {
        walker->shift = sub(island->pieces.items[i], walker->position);
        is_pushing = stop_at_partner(island, walker);
        lr_island_advance(island);
        if (!is_pushing) walker->position = island->pieces.items[i];
        lr_island_keyframe(island);
    }
    return is_pushing;
}

// The others follow the walker, and if they cannot, it gives way. False if an error is left even so.
static bool haul_after_walker(Island *island) {
    IslandBody *walker = island->bodies.items;
    walker->mass = INFINITY;
    lr_island_project(island, LONG_PROJECTION, INFINITY);
    walker->mass = 1;
    return lr_island_project(island, LONG_PROJECTION, INFINITY) == 0;
}

// Takes at most `*strides` strides. False if the last leaves an error, with the number that did not.
static bool stride_toward(Island *island, Vec target, int *strides) {
    IslandBody *walker = island->bodies.items;
    double growth = 1;
    walker->mass = 1;
    for (int i = 0, pulls = 0; i < *strides && pulls < MAX_STRIDES && !has_failed(island->world); i++) {
        Vec from = walker->position;
        double away = distance(from, target), stride = growth * stride_of(island);
        bool is_pushing = slide_walker(island, stride < away ? lerp(from, target, stride / away) : target);
        Vec reached = walker->position;
        if (!haul_after_walker(island)) {
            *strides = i;
            return false;
        }
        if ((stride >= away && !is_pushing) ||
            distance(walker->position, target) >= away - END_SKIN * walker->body->tolerance)
            break;
        growth = same_point(reached, walker->position) && !is_pushing ? STRIDE_GROWTH * growth : 1;
        pulls += !is_pushing;
    }
    return true;
}

void lr_body_walk(LariatWorld *world, Body *body, Vec target) {
    body->tolerance = max_of(body->tolerance, lr_tolerance(max_norm(target) + body->clearance));
    double reach = 2 * distance(body->now.position, target);
    for (int strides = MAX_PUSHES; !body->now.is_buried && !has_failed(world);) {
        Island *island = lr_island_gather(world, &body->base, reach);
        if (!island) return;
        allow_old_errors(island);
        island->mass = max_of(island->mass, 1);
        bool is_done = stride_toward(island, target, &strides);
        island->bodies.items->mass = INFINITY;
        if (is_done) lr_island_commit(island);
        lr_island_release(island);
        if (is_done) return;
    }
}

static void count_rope_motion(const LariatWorld *world, Rope *rope) {
    const Path *path = &rope->solver.path;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        uint32_t index = end == LARIAT_HAND ? path->before.count - 1 : 0;
        if (rope->was_laid_anew || rope_is_attached(world, rope, end) || index < path->untouched) continue;
        rope->motion.shifts[end] =
            add(rope->motion.shifts[end], sub(path_end(path, end), path->before.items[index].center));
    }
}

void lr_count_as_motion(LariatWorld *world) {
    if (has_failed(world)) return;
    FOR_EACH_EDITED(world, object) {
        if (object_type(world, *object) == LARIAT_ROPE) count_rope_motion(world, (Rope *)*object);
        if (object_type(world, *object) != LARIAT_BODY) continue;
        Body *body = (Body *)*object;
        body->now.shift = body->is_crushed
                              ? (Vec){0, 0}
                              : add(body->now.shift, sub(body->now.position, body->before.position));
        if (body->is_crushed) body->now.placed_at = world->state.move_count;
    }
}

bool lr_rope_tow(LariatWorld *world, Rope *rope, LariatEnd end, Vec target) {
    bool may_catch_load =
        rope->has_slack && world->state.solid_bodies > 0 && rope->solver.max_length < INFINITY;
    if (!may_catch_load && !rope_is_elastic(world, rope) && !lr_rope_has_load(world, rope)) return false;
    Solver *solver = &rope->solver;
    double limit = max_of(solver->max_length, path_length(&solver->path));
    world_start_edit(world);
    if (lr_world_enlist(world, &rope->base)) {
        lr_rope_move(world, rope, end, target, INFINITY);
        if (rope_is_too_long(world, rope) && !lr_rope_has_load(world, rope)) {
            lr_world_finish(world, true);
            return false;
        }
        haul_rope(world, rope, MAX_SPEED_GAIN);
    }
    if (!has_failed(world) && rope_is_too_long(world, rope)) {
        lr_rope_draw_in(world, rope, end,
                        max_of(solver->max_length, min_of(limit, solver->max_length + rope->before.error)));
        if (path_length(&solver->path) > max_of(limit, solver->max_length) + solver_slop(solver)) {
            lr_world_finish(world, true);
            return false;
        }
    }
    if (rope->towing_time > 0) lr_count_as_motion(world);
    lr_world_report(world);
    if (!has_failed(world)) rope->has_towed = true;
    lr_world_finish(world, has_failed(world));
    return true;
}
