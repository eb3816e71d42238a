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

static bool can_go_on(const Island *island) {
    return island->system.work <= MAX_WORK && !has_failed(island->world);
}

static Vec toward(Vec from, Vec to, double stride) {
    double away = distance(from, to);
    return stride < away ? lerp(from, to, stride / away) : to;
}

// Each walk takes at most `strides`, and returns how many it took before one that left an error, or
// CLEAN_WALK.
enum { CLEAN_WALK = -1 };

// The walker slides along the scenery, and its ropes draw it or the others back.
static int walk_on_ropes(Island *island, Vec target, int strides) {
    IslandBody *walker = island->bodies.items;
    double growth = 1;
    for (int i = 0; i < strides && i < MAX_PULLS && can_go_on(island); i++) {
        double away = distance(walker->position, target), stride = growth * stride_of(island);
        slide_walker(island, toward(walker->position, target, stride));
        Vec reached = walker->position;
        if (!project_after_walker(island, LONG_PROJECTION)) return i;
        if (stride >= away || distance(walker->position, target) >= away - END_SKIN * walker->body->tolerance)
            break;
        growth = same_point(reached, walker->position) ? STRIDE_GROWTH * growth : 1;
    }
    return CLEAN_WALK;
}

// It shoulders its way, until it has arrived or hardly gains.
static int walk_among_solids(Island *island, Vec target, int strides) {
    IslandBody *walker = island->bodies.items;
    double growth = 1, skin = END_SKIN * walker->body->tolerance;
    for (int i = 0; i < strides && can_go_on(island); i++) {
        double away = distance(walker->position, target);
        push_walker(island, toward(walker->position, target, growth * stride_of(island)));
        Vec reached = walker->position;
        if (!project_after_walker(island, ROUNDS_AMONG_SOLIDS)) return i;
        double left = distance(walker->position, target);
        if (left <= skin || away - left <= max_of(LEAST_GAIN * min_of(left, walker->body->clearance), skin))
            break;
        growth = same_point(reached, walker->position) ? STRIDE_GROWTH * growth : 1;
    }
    return CLEAN_WALK;
}

// A walk that ends in an error is taken again, without its last stride.
void lr_body_walk(LariatWorld *world, Body *body, Vec target) {
    body->tolerance = max_of(body->tolerance, lr_tolerance(max_norm(target) + body->clearance));
    double reach = 2 * distance(body->now.position, target);
    for (int strides = MAX_STRIDES; !body->now.is_buried && !has_failed(world);) {
        Island *island = lr_island_gather(world, &body->base, reach, false);
        if (!island) return;
        lr_island_allow_old_errors(island);
        island->mass = max_of(island->mass, 1);
        IslandBody *walker = island->bodies.items;
        walker->mass = 1;
        strides = walker->first_partner || is_near_line(walker) ? walk_among_solids(island, target, strides)
                                                                : walk_on_ropes(island, target, strides);
        bool is_done = strides == CLEAN_WALK;
        walker->mass = INFINITY;
        if (is_done) lr_island_commit(island);
        lr_island_release(island);
        if (is_done) return;
    }
}
