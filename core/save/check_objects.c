// The checks of each type of object: every index and count, and the numbers that bound a loop.
#include <string.h>

#include "save/check.h"
#include "world/chain.h"
#include "world/grip.h"

static bool is_type(const LariatWorld *world, uint32_t slot, LariatType type) {
    return slot_at(world, slot) && slot_at(world, slot)->type == type;
}

const char *lr_check_shape(const LariatWorld *world, const Shape *shape) {
    const Solids *solids = &world->state.solids;
    Box box = lr_shape_box(shape);
    CHECK(shape->birth <= solids->births && box_holds(tree_box(&solids->tree, shape->leaf), box) &&
              max_of(max_norm(box.low), max_norm(box.high)) <= solids->extent,
          "a shape is out of place");
    Vec turn = from_angle(shape->pose.angle);
    double slop = 1e-9 * (solids->extent + max_norm(shape->pose.position));
    for (uint32_t i = 0; i < shape->count; i++) {
        Vec placed = shape_point_at(shape, i, shape->pose.position, turn);
        CHECK(max_norm(sub(placed, shape->points[i])) <= slop, "a shape is not where its pose puts it");
    }
    if (shape->kind != LARIAT_TILES) return NULL;
    const Tiles *tiles = shape_tiles(shape);
    Vec far_corner = tiles_point(tiles, tiles->frame, (Cell){2 * tiles->size.x, 2 * tiles->size.y});
    CHECK(same_point(tiles->frame.origin, shape->points[0]) && same_point(tiles->frame.turn, turn) &&
              max_norm(sub(far_corner, shape->points[2])) <= slop,
          "a map's tiles are not where the map is");
    return NULL;
}

static bool is_line(const LariatWorld *world, uint32_t slot) {
    return is_type(world, slot, LARIAT_SOLVER) || is_type(world, slot, LARIAT_ROPE) ||
           is_type(world, slot, LARIAT_CHAIN);
}

static const char *check_path(const LariatWorld *world, const Path *path) {
    CHECK(path->nodes.count >= 2 && path_wrap_count(path) <= LARIAT_MAX_WRAPS,
          "a path has no ends, or too many wraps");
    CHECK(path_length(path) >= 0, "a path ends before it starts");
    for (uint32_t i = 0; i < path->nodes.count; i++) {
        const Node *node = &path->nodes.items[i];
        bool is_wrap = i > 0 && i + 1 < path->nodes.count;
        CHECK(slot_at(world, node->corner.obstacle) && is_wrap == (node->reach != 0) &&
                  (is_wrap || node->radius == 0),
              "a path's ends and wraps are mixed up");
        const Shape *shape = slot_shape(slot_at(world, node->corner.obstacle));
        CHECK(!is_wrap || node->is_stranded ||
                  (shape && (shape->kind == LARIAT_TILES || node->corner.vertex < shape->count)),
              "a path wraps a corner that there is not");
    }
    return NULL;
}

// No two links, or spares, may share a path.
static const char *check_strand(LariatWorld *world, const Strand *strand) {
    uint32_t count = strand->beads.count, paths = strand->paths.count;
    CHECK(count == 0 || (count >= 2 && is_line(world, strand->viewer) && strand->tolerance > 0),
          "a line has one bead, or no owner");
    CHECK(slot_at(world, strand->viewer), "a line has no owner");
    CHECK(count > 0 || !strand->unborn, "a rope without slack is mending it");
    bool *is_taken = workspace_bytes(&world->work, paths + 1);
    if (!is_taken) return NULL;
    memset(is_taken, 0, paths + 1);
    for (uint32_t i = 0; i < count + strand->spare_paths.count; i++) {
        uint32_t path = i < count ? strand->beads.items[i].path : strand->spare_paths.items[i - count];
        if (i < count && path == 0) continue;
        CHECK(path >= 1 && path <= paths && !is_taken[path] && i + 1 != count,
              "a link has no path of its own");
        is_taken[path] = true;
        if (i < count) CHECK_ALSO(check_path(world, strand_path(strand, i)));
    }
    return NULL;
}

// Loosely. A leg's length is what limits the work on it, and so must tell how far it goes.
static bool has_true_legs(const Path *path) {
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        double apart = distance(node->center, node[1].center);
        if (fabs(node->leg - apart) > fabs(node->reach) + fabs(node[1].reach) + apart / 2 + 1) return false;
    }
    return true;
}

static const char *check_solver(const LariatWorld *world, const Solver *solver) {
    CHECK(is_line(world, solver->viewer) && solver->tolerance > 0, "a path has no owner");
    CHECK(solver_has_ghosts(solver) == (solver->pinch.ghosts.count > 0), "a path's ghosts do not add up");
    CHECK_ALSO(check_path(world, &solver->path));
    CHECK(has_true_legs(&solver->path), "a path's legs do not reach from one corner to the next");
    return NULL;
}

static const char *check_contacts(const LariatWorld *world, const Contacts *contacts) {
    CHECK(contacts->pressing <= contacts->count && contacts->obstacles[0] < world->state.slots.count &&
              contacts->obstacles[1] < world->state.slots.count,
          "a bead rests on nothing");
    return NULL;
}

// Its box is at least twice as wide. A line or a body that only claims to be larger than the level would meet
// every solid in each of its queries.
static bool is_as_wide_as(const LariatWorld *world, const Object *object, double radius) {
    Box box = tree_box(&world->state.objects, object->leaf);
    return min_of(box.high.x - box.low.x, box.high.y - box.low.y) + 1 >= radius;
}

static const char *check_rope(LariatWorld *world, const Rope *rope) {
    const Slack *slack = &rope->slack;
    uint32_t beads = slack->strand.beads.count;
    CHECK(rope->has_slack == is_type(world, rope->base.slot, LARIAT_ROPE),
          "a solver has slack, or a rope none");
    CHECK(!rope->has_slack || (slack->spacing >= 1e-9 && rope->settings.stiffness > 0),
          "a rope has no spacing, or no stiffness");
    CHECK(rope->has_slack || (beads == 0 && !span_is_hidden(rope) && !rope->attachments[0].slot &&
                              !rope->attachments[1].slot && !rope->grips[0].slot && !rope->grips[1].slot),
          "a solver has what only a rope has");
    CHECK(slack->masses.count == beads && beads <= 2 * LARIAT_MAX_ROPE_BEADS, "a rope's beads do not add up");
    CHECK(slack->strand.crushers.count == 0, "a rope's beads do not add up");
    for (uint32_t i = 0; i < beads; i++) {
        CHECK(!slack->strand.beads.items[i].is_cut, "a rope has a broken link");
        CHECK_ALSO(check_contacts(world, &slack->masses.items[i].contacts));
    }
    CHECK(is_as_wide_as(world, &rope->base,
                        max_of(rope->solver.path.radius, beads > 0 ? slack->strand.radius : 0)),
          "a line is thicker than its box");
    CHECK_ALSO(check_solver(world, &rope->solver));
    return check_strand(world, &slack->strand);
}

static const char *check_chain(LariatWorld *world, const Chain *chain) {
    uint32_t count = chain->strand.beads.count, pinned = 0;
    CHECK(count >= 2 && count <= LARIAT_MAX_CHAIN_LINKS + 1 && chain->particles.count == count &&
              chain->extras.count == count,
          "a chain's beads do not add up");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pin = chain->extras.items[i].pin;
        CHECK(!pin || (pin <= chain->pins.count && chain->pins.items[pin - 1].bead == i),
              "a chain's pins do not add up");
        pinned += pin != 0;
    }
    CHECK(array_last(&chain->particles).rest >= CHAIN_CUT_REST, "a chain has a link after its last bead");
    const uint32_t optional[] = {chain->contacts.count, chain->shoves.count, chain->strand.crushers.count};
    for (int i = 0; i < 3; i++)
        CHECK(optional[i] == 0 || optional[i] == count, "a chain's beads do not add up");
    for (uint32_t i = 0; i < chain->contacts.count; i++)
        CHECK_ALSO(check_contacts(world, &chain->contacts.items[i]));
    CHECK(pinned == chain->pins.count, "a chain's pins do not add up");
    return check_strand(world, &chain->strand);
}

// The bodies' lists hold exactly the ends that are tied to them. A list that went round would be too long.
static const char *check_ties(const LariatWorld *world) {
    const State *state = &world->state;
    uint32_t ends = 0;
    FOR_EACH_SLOT(state, LARIAT_ROPE, slot) {
        for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++)
            ends += rope_body(world, state->slots.items[slot].object, end) != NULL;
    }
    FOR_EACH_SLOT(state, LARIAT_BODY, slot) {
        const Body *body = state->slots.items[slot].object;
        FOR_EACH_TIE(world, body, tie) {
            CHECK(ends-- > 0 && is_type(world, tie.slot, LARIAT_ROPE) &&
                      rope_body(world, tie_rope(world, tie), tie.end) == body,
                  "a body's ropes are not tied to it");
        }
    }
    CHECK(ends == 0, "a rope is tied to a body that does not know it");
    return NULL;
}

static const char *check_bodies(const LariatWorld *world) {
    uint32_t count = 0;
    FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) {
        const Body *body = slot_at(world, slot)->object;
        Box box = box_grown(tree_box(&world->state.objects, body->base.leaf), 1);
        CHECK(box_holds(box, (Box){body->now.position, body->now.position}), "an object is out of place");
        CHECK(is_as_wide_as(world, &body->base, body->radius), "a body is larger than its box");
        const Shape *shape = body->shape;
        if (!shape) continue;
        CHECK(shape->kind == LARIAT_CIRCLE && shape->radius == body->radius && !shape->is_one_way &&
                  !shape->is_sensor && same_point(shape->pose.position, body->now.position),
              "a solid body's shape is not its own");
        count++;
    }
    CHECK(count == world->state.solid_bodies, "its solid bodies do not add up");
    return NULL;
}

static double laps_of(const Path *path) {
    double laps = 0;
    for (uint32_t i = 0; i < path->nodes.count; i++)
        laps += floor(fabs(path->nodes.items[i].span) / (2 * PI));
    return laps;
}

bool lr_world_has_too_many_laps(const LariatWorld *world) {
    double laps = 0;
    for (uint32_t index = 1; index < world->state.slots.count; index++) {
        const Slot *slot = slot_at(world, index);
        const Rope *rope = slot->type == LARIAT_SOLVER || slot->type == LARIAT_ROPE ? slot->object : NULL;
        const ChainObject *chain = slot->type == LARIAT_CHAIN ? slot->object : NULL;
        const Strand *strand = rope ? &rope->slack.strand : chain ? &chain->chain.strand : NULL;
        if (rope) laps += laps_of(&rope->solver.path);
        for (uint32_t i = 0; strand && i < strand->paths.count; i++) laps += laps_of(&strand->paths.items[i]);
    }
    return laps > LARIAT_MAX_SAVED_LAPS;
}

const char *lr_check_objects(LariatWorld *world) {
    CHECK(!lr_world_has_too_many_laps(world), TOO_MANY_LAPS);
    for (uint32_t index = 1; index < world->state.slots.count; index++) {
        const Slot *slot = slot_at(world, index);
        if (slot->type == LARIAT_SOLVER || slot->type == LARIAT_ROPE)
            CHECK_ALSO(check_rope(world, slot->object));
        if (slot->type == LARIAT_CHAIN)
            CHECK_ALSO(check_chain(world, &((const ChainObject *)slot->object)->chain));
    }
    CHECK_ALSO(check_ties(world));
    CHECK_ALSO(check_bodies(world));
    return lr_check_grips(world);
}
