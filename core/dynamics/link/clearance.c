// Most moves of a rigid body push nothing, and need no sweep. That is decided in the body's own frame, where
// its shapes stand still and its ties too: a leg is missed if one straight line has the shape on one side,
// and on the other the leg's two ends, both before the move and after it.
#include "dynamics/link/link.h"

// More than a body or a rope that rests on a shape is away from it, and less than a tie on its surface is.
#define LEAST_GAP 1e-3 // px

typedef struct {
    LariatWorld *world;
    const Rigid *rigid;
    const Frame *to;
    double turn, travel; // of the origin
    double gap;
} Passage;

// A disc as the body sees it, before and after.
typedef struct {
    Vec from, to;
    double radius;
} Seen;

// A point at x that stands still in the world seems to curve, with  |x''| <= θ² |x| + 2 θ travel.  It strays
// from its chord by an eighth of that.
static Seen seen_standing(const Passage *passage, Vec point, double radius) {
    Vec from = frame_place(&passage->rigid->frame, point), to = frame_place(passage->to, point);
    double bow =
        passage->turn * (passage->turn * (taxicab(from) + passage->travel) + 2 * passage->travel) / 8;
    return (Seen){from, to, radius + bow + passage->gap};
}

static Seen seen_node(const Passage *passage, const Rope *line, uint32_t index) {
    const LariatWorld *world = passage->world;
    const Node *node = &line->solver.path.nodes.items[index];
    if (node->reach != 0) return seen_standing(passage, node->center, fabs(node->reach));
    LariatEnd end = index == 0 ? LARIAT_ANCHOR : LARIAT_HAND;
    const Body *body = rope_body(world, line, end);
    double radius = body ? body->clearance : solver_end_radius(&line->solver, end);
    if (!body || !rides_on(world, body->base.slot, passage->rigid))
        return seen_standing(passage, node->center, radius);
    return (Seen){frame_place(&passage->rigid->frame, node->center),
                  world->link->slots.items[body->base.slot].place, radius + passage->gap};
}

// Whether all of the leg is further along a unit vector than `extent`.
static bool is_beyond(const Seen *a, const Seen *b, Vec axis, double extent) {
    return min_of(dot(axis, a->from), dot(axis, a->to)) - a->radius >= extent &&
           min_of(dot(axis, b->from), dot(axis, b->to)) - b->radius >= extent;
}

// The line is tried across the way from the shape's middle to the leg, and then along each face.
static bool misses_leg(const Shape *shape, bool is_convex, const Seen *a, const Seen *b) {
    const Vec *ring = shape->points + shape->count;
    Vec middle = lerp(ring[0], ring[shape->count / 2], 0.5);
    Vec axis = unit_or(sub(lerp(a->to, b->to, nearest_share(a->to, b->to, middle)), middle), (Vec){1, 0});
    double extent = -INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) extent = max_of(extent, dot(axis, ring[i]));
    if (is_beyond(a, b, axis, extent + shape->radius)) return true;
    if (!is_convex || shape->count < 3) return false;
    double side = -sign_of(cross(sub(ring[1], ring[0]), sub(ring[2], ring[1])));
    for (uint32_t i = 0; i < shape->count; i++) {
        Vec outward = mul(perp(sub(ring[shape_after(shape, i)], ring[i])), side);
        if (dot(outward, sub(a->to, ring[i])) <= 0 || dot(outward, sub(b->to, ring[i])) <= 0) continue;
        axis = unit_or(outward, outward);
        if (is_beyond(a, b, axis, dot(axis, ring[i]) + shape->radius)) return true;
    }
    return false;
}

static bool is_simply_taut(const Rope *line) {
    return !solver_is_pinched(&line->solver) && slack_is_locked(&line->slack);
}

// Each bead keeps track of the solids within its horizon, so the shape must stay beyond that.
static bool misses_slack(const Passage *passage, const Shape *shape, const Strand *strand) {
    double travel = travel_of(shape, passage->to->pose);
    Box near = box_grown(lr_shape_box(shape), travel + strand->horizon);
    if (strand->unborn || strand->crushers.count > 0) return false;
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        const Bead *bead = &strand->beads.items[i];
        Box link = bead->path ? lr_path_box(strand_path(strand, i)) : box_of(bead->point, bead[1].point);
        if (boxes_overlap(near, link)) return false;
    }
    return true;
}

static bool misses_line(const Passage *passage, const Shape *shape, const Rope *line) {
    const LariatWorld *world = passage->world;
    if (line->attachments[LARIAT_ANCHOR].slot == shape->obstacle ||
        line->attachments[LARIAT_HAND].slot == shape->obstacle)
        return false;
    if (!lr_slot_sees(world, line->solver.viewer, shape)) return true;
    if (solver_is_pinched(&line->solver) ||
        !(slack_is_locked(&line->slack) || misses_slack(passage, shape, &line->slack.strand)))
        return false;
    bool is_convex = link_rider(world, shape->obstacle)->girth > 0;
    Seen last = seen_node(passage, line, 0);
    for (uint32_t i = 1; i < line->solver.path.nodes.count; i++) {
        Seen next = seen_node(passage, line, i);
        if (!misses_leg(shape, is_convex, &last, &next)) return false;
        last = next;
    }
    return true;
}

// The body's own ties are the ends of their lines.
static bool misses_object(const Passage *passage, const Shape *shape, const Object *object) {
    const LariatWorld *world = passage->world;
    LariatType type = object_type(world, object);
    if (type == LARIAT_ROPE || type == LARIAT_SOLVER)
        return misses_line(passage, shape, (const Rope *)object);
    if (rides_on(world, object->slot, passage->rigid) || !lr_slot_sees(world, object->slot, shape))
        return true;
    if (type != LARIAT_BODY) return false;
    const Body *body = (const Body *)object;
    Seen disc = seen_standing(passage, body->now.position, body->clearance);
    return misses_leg(shape, link_rider(world, shape->obstacle)->girth > 0, &disc, &disc);
}

static bool misses_all(const Passage *passage, const Shape *shape, double room) {
    if (shape->is_sensor || shape->is_one_way || shape->kind == LARIAT_TILES ||
        shape->kind == LARIAT_BOUNDARY || !same_pose(shape->pose, passage->rigid->frame.pose))
        return false;
    double reach = lr_shape_reach(shape) + room;
    TreeSearch search;
    lr_world_search_objects(passage->world, &search,
                            (Region){shape->pose.position, passage->to->pose.position, reach});
    for (const Object *object; (object = lr_tree_next(&search));) {
        if (!misses_object(passage, shape, object)) return false;
    }
    return true;
}

bool lr_link_has_clear_way(LariatWorld *world, const Rigid *rigid, const Frame *to) {
    Pose from = rigid->frame.pose;
    Passage passage = {world,
                       rigid,
                       to,
                       fabs(to->pose.angle - from.angle),
                       taxicab(sub(to->pose.position, from.position)),
                       LEAST_GAP + END_SLOP * RELATIVE_TOLERANCE * world->state.solids.extent};
    double room = 0; // by which a tie may take its lines nearer. Ties come first
    FOR_EACH_RIDER(world, rigid, slot) {
        const Body *tie = riding_tie(world, slot);
        const Shape *shape = tie ? NULL : riding_shape(world, slot);
        if (shape && !misses_all(&passage, shape, room)) return false;
        if (!tie) continue;
        room = max_of(room, taxicab(sub(tie_target(world, to, slot), tie->now.position)));
        FOR_EACH_TIE(world, tie, end) {
            if (!is_simply_taut(tie_rope(world, end))) return false;
        }
    }
    return true;
}
