// A body's moveTo. It walks in strides, and after each the rest of its island is drawn after it.
#include "dynamics/edit_projection.h"
#include "dynamics/island/island.h"

#define STRIDE_GROWTH 1.5 // after a stride that nothing resisted

// Among solid bodies, the walker is this many times as heavy as each of the others, so that they give way.
#define WALKER_MASS 1e6

// A walk among them ends with a stride that gains less than this share of the walker's size.
#define LEAST_GAIN 1e-4

enum {
    MAX_PULLS = 96,            // strides of a walk against ropes
    MAX_STRIDES = 4096,        // and among solid bodies, where they are short
    ROUNDS_AMONG_SOLIDS = 100, // of the projection after each of those
    MAX_WORK = 50000, // factorizations, or their like: a walker that has needed more is in a jam, and stops
};

// A move that goes far past a rope's limit would drag the other bodies too far before it is drawn back.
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

static void slide_walker(Island *island, Vec target) {
    IslandBody *walker = island->bodies.items;
    island->pieces.count = 0;
    lr_body_slide(island->world, walker->body, walker->position, target, &island->pieces);
    FOR_EACH_BODY(island, body) body->shift = (Vec){0, 0};
    for (uint32_t i = 0; i < island->pieces.count; i++) {
        walker->shift = sub(island->pieces.items[i], walker->position);
        lr_island_advance(island);
        walker->position = island->pieces.items[i];
        lr_island_keyframe(island);
    }
}

// Only the rows know of other bodies, and of the room that a rope needs beside a solid one.
static void push_walker(Island *island, Vec target) {
    IslandBody *walker = island->bodies.items;
    FOR_EACH_BODY(island, body) body->mass = body == walker ? WALKER_MASS : is_dynamic(body) ? 1 : INFINITY;
    walker->velocity = sub(target, walker->position);
    lr_island_take_round(island, INFINITY);
    walker->velocity = (Vec){0, 0};
}

// The others follow the walker, and if they cannot, it gives way. False if an error is left even so.
static bool project_after_walker(Island *island, int rounds) {
    IslandBody *walker = island->bodies.items;
    walker->mass = INFINITY;
    lr_island_project(island, rounds, INFINITY);
    walker->mass = 1;
    return lr_island_project(island, rounds, INFINITY) == 0;
}

// Takes at most `*strides` strides. False if the last leaves an error, with the number that did not.
static bool stride_toward(Island *island, Vec target, int *strides) {
    IslandBody *walker = island->bodies.items;
    bool is_among_solids = walker->first_partner || is_near_line(walker);
    double growth = 1, skin = END_SKIN * walker->body->tolerance;
    walker->mass = 1;
    for (int i = 0; i < *strides && (is_among_solids || i < MAX_PULLS) && !has_failed(island->world); i++) {
        if (island->system.work > MAX_WORK) break;
        Vec from = walker->position;
        double away = distance(from, target), stride = growth * stride_of(island);
        (is_among_solids ? push_walker
                         : slide_walker)(island, stride < away ? lerp(from, target, stride / away) : target);
        Vec reached = walker->position;
        if (!project_after_walker(island, is_among_solids ? ROUNDS_AMONG_SOLIDS : LONG_PROJECTION)) {
            *strides = i;
            return false;
        }
        double left = distance(walker->position, target);
        if (left >= away - skin ||
            (is_among_solids
                 ? left <= skin || away - left < LEAST_GAIN * min_of(left, walker->body->clearance)
                 : stride >= away))
            break;
        growth = same_point(reached, walker->position) ? STRIDE_GROWTH * growth : 1;
    }
    return true;
}

void lr_body_walk(LariatWorld *world, Body *body, Vec target) {
    body->tolerance = max_of(body->tolerance, lr_tolerance(max_norm(target) + body->clearance));
    double reach = 2 * distance(body->now.position, target);
    for (int strides = MAX_STRIDES; !body->now.is_buried && !has_failed(world);) {
        Island *island = lr_island_gather(world, &body->base, reach);
        if (!island) return;
        lr_island_allow_old_errors(island);
        island->mass = max_of(island->mass, 1);
        bool is_done = stride_toward(island, target, &strides);
        island->bodies.items->mass = INFINITY;
        if (is_done) lr_island_commit(island);
        lr_island_release(island);
        if (is_done) return;
    }
}
