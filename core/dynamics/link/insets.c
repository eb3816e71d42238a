// An engine's bodies touch, and even overlap, so a rope between two of them would be pinched and stop
// pulling. An obstacle that closes on a rope like that is therefore inset, by as much as leaves the rope a
// gap, and grows back once it is clear. Wheels, and whatever else hangs free, keep their true size.
#include <string.h>

#include "dynamics/link/link.h"
#include "dynamics/obstacle.h"
#include "world/moves.h"

#define TIE_SKIN 0.01     // px; more than the rounding of a point that an engine works out in floats
#define SURFACE_DEPTH 0.6 // px; a tie point that is deeper is inside, and its line must ignore the obstacle
#define REGROWTH 0.05     // px in a step: too little for a taut rope to notice
#define PLAY 0.25         // px of spare inset, so that a resting body's need not change in every step
#define MOST_INSET 0.8    // of what would leave nothing

// The way in which a vertex of a convex ring moves when both its edges move inward by 1.
static Vec miter(const Vec *ring, uint32_t count, uint32_t i) {
    Vec before = unit_or(sub(ring[i], ring[(i + count - 1) % count]), (Vec){1, 0});
    Vec after = unit_or(sub(ring[(i + 1) % count], ring[i]), before);
    double side = sign_of(cross(before, after));
    return mul(perp(add(before, after)), side / (1 + dot(before, after)));
}

static bool is_simple(const Shape *shape) {
    return shape->kind == LARIAT_CIRCLE || shape->kind == LARIAT_POLYGON || shape->kind == LARIAT_RECTANGLE;
}

// How much further it can be inset before an edge, or the radius, is gone. 0 unless it is convex.
double lr_link_room_to_inset(const Shape *shape) {
    if (!is_simple(shape)) return 0;
    if (shape->kind == LARIAT_CIRCLE) return shape->radius;
    const Vec *ring = shape->points;
    double room = INFINITY;
    for (uint32_t i = 0, next; i < shape->count; i++) {
        next = (i + 1) % shape->count;
        if (!lr_shape_edge(shape, i).has_corner) return 0;
        Vec edge = sub(ring[next], ring[i]);
        double shrinking = dot(sub(miter(ring, shape->count, i), miter(ring, shape->count, next)), edge);
        room = min_of(room, dot(edge, edge) / shrinking);
    }
    return room;
}

// Changes the outline about the pivot. The one in the world follows when the shape is next placed.
static void shrink(Shape *shape, double inset) {
    Vec *ring = shape->points + shape->count, turn = from_angle(-shape->pose.angle);
    if (shape->kind == LARIAT_CIRCLE) shape->radius -= inset;
    for (uint32_t i = 0; i < shape->count && shape->kind != LARIAT_CIRCLE; i++)
        ring[i] = add_scaled(ring[i], rotate(miter(shape->points, shape->count, i), turn), inset);
}

// Gives the path's wraps on a circle a new radius. False if that would lift the path off some other corner.
static bool rewrap(Path *path, uint32_t circle, double growth) {
    Node *nodes = path->nodes.items;
    uint32_t hand = path->nodes.count - 1;
    path_touch(path, 0);
    for (Node *node = nodes + 1; node < nodes + hand; node++) {
        if (node->corner.obstacle != circle) continue;
        node->radius += growth;
        node->reach += sign_of(node->reach) * growth;
    }
    for (Node *node = nodes; node < nodes + hand; node++) {
        Tangent leg =
            tangent_between(node->center, node->reach, node[1].center, node[1].reach, node->direction);
        node->direction = leg.direction;
        node->leg = leg.length;
        if (node > nodes) node->span = span_near(node[-1].direction, node->direction, node->span);
        if (node->span * node->reach < 0 || node->is_stranded) return false;
    }
    lr_path_measure(path);
    return true;
}

// A path that a circle has grown into would be routed anew, which costs a hundred times as much as moving its
// wraps out first.
static LariatStatus make_way(LariatWorld *world, const Shape *circle, double growth) {
    TreeSearch search;
    world_start_edit(world);
    lr_world_search_objects(world, &search, region_of_box(lr_shape_box(circle)));
    for (Object *object; (object = lr_tree_next(&search));) {
        Rope *line = ref_find(world, slot_ref(world, object->slot), LARIAT_SOLVER);
        Path *path = line && !solver_is_pinched(&line->solver) ? &line->solver.path : NULL;
        if (!path || !lr_path_wraps_obstacle(path, circle->obstacle) || !lr_world_enlist(world, object))
            continue;
        if (!rewrap(path, circle->obstacle, growth))
            memcpy(path->nodes.items, path->journal.nodes.items, path->nodes.count * sizeof(Node));
    }
    return lr_world_commit(world);
}

LariatStatus lr_link_replace(LariatWorld *world, Shape *shape, Pose pose, double inset) {
    Shape *fresh = lr_shape_copy(world_memory(world), shape);
    if (!fresh) return conclude(world);
    if (inset != 0) shrink(fresh, inset);
    lr_shape_place(fresh, pose);
    return lr_obstacle_replace(world, shape->obstacle, shape, fresh);
}

static void add_part(LariatWorld *world, Box near, LinePart part) {
    Box disc = box_grown((Box){part.center, part.center}, part.radius);
    if (boxes_overlap(near, box_union(box_of(part.from, part.to), disc)))
        (void)array_push(world_memory(world), &world->link->parts, part);
}

// Lists the parts of a line that are in a box. Slack counts only where the taut path has nothing to lose by
// an inset.
static void find_parts(LariatWorld *world, const Shape *shape, const Rope *line, Box near) {
    const Path *path = &line->solver.path;
    world->link->parts.count = 0;
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++)
        add_part(world, near,
                 (LinePart){node_contact(node, node->direction), node_contact(node + 1, node->direction),
                            node->center, node->radius});
    if (!line->has_slack || slack_is_locked(&line->slack) || lr_path_wraps_obstacle(path, shape->obstacle))
        return;
    const Bead *beads = line->slack.strand.beads.items;
    for (uint32_t i = 1; i < line->slack.strand.beads.count; i++)
        add_part(world, near, (LinePart){beads[i - 1].point, beads[i].point, beads[i].point, 0});
}

static bool is_near(const LinePart *part, const Edge *edge, double reach) {
    Box box = box_grown(box_of(edge->from, edge->to), edge->radius + reach);
    return (boxes_overlap(box, box_of(part->from, part->to)) &&
            lr_edge_gap(edge, part->from, part->to) < reach) ||
           (part->radius > 0 && edge_contact(edge, part->center).gap - part->radius < reach);
}

// Whether one of the listed parts is close to both edges.
static bool runs_between(const RigidLink *link, const Edge *own, const Edge *other, double reach) {
    FOR_EACH_IN(const LinePart, part, link->parts) {
        if (is_near(part, own, reach) && (other == own || is_near(part, other, reach))) return true;
    }
    return false;
}

// The inset that leaves the line room between this shape and the solids of other rigid bodies, or of none.
// Those may close in by `closing` in this step, but hardly past touching.
static double inset_for_line(LariatWorld *world, const Shape *shape, Box box, const Rope *line,
                             double closing) {
    const LinkSlot *rider = link_rider(world, shape->obstacle);
    double room = 2 * line->solver.path.radius + LINK_GAP, reach = room + closing + rider->inset, wanted = 0;
    Region region = region_of_box(box_grown(box, reach));
    Edges *edges = &world->work.corners;
    bool has_parts = false;
    TreeSearch search;
    lr_tree_search(&search, &world->state.solids.tree, region);
    for (const Shape *other; (other = lr_tree_next(&search));) {
        const LinkSlot *neighbour = link_rider(world, other->obstacle);
        if ((neighbour && neighbour->rigid == rider->rigid) ||
            !lr_slot_sees(world, line->solver.viewer, other))
            continue;
        if (!has_parts) find_parts(world, shape, line, box_grown(box, reach));
        has_parts = world->link->parts.count > 0;
        if (!has_parts) break;
        edges->count = 0;
        lr_shape_gather(world_memory(world), other, &region, edges);
        for (uint32_t k = 0; k < shape->count && edges->count > 0; k++) {
            Edge own = lr_shape_edge(shape, k);
            if (!runs_between(world->link, &own, &own, reach)) continue;
            for (const Edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
                double gap = lr_edge_gap(edge, own.from, own.to) - own.radius - rider->inset;
                double needed = room - max_of(gap - closing, min_of(gap, 0));
                if (needed > wanted && runs_between(world->link, &own, edge, reach)) wanted = needed;
            }
        }
    }
    return wanted;
}

// A rope that has yet to make up for the last growth is given no more, and nor is one that is pinched. A
// circle grows by being replaced, which slack would fall through.
static bool must_not_grow_into(const Rope *line, const Shape *shape) {
    const Solver *solver = &line->solver;
    return (path_length(&solver->path) > solver->max_length + REGROWTH || solver_is_pinched(solver) ||
            (shape->kind == LARIAT_CIRCLE && line->has_slack && !slack_is_locked(&line->slack))) &&
           lr_path_wraps_obstacle(&solver->path, shape->obstacle);
}

// Less than 0 if no line is near at all.
static double inset_for_lines(LariatWorld *world, const Shape *shape, double closing) {
    TreeSearch search;
    double wanted = -1, reach = LINK_GAP + closing + link_rider(world, shape->obstacle)->inset;
    Box box = lr_shape_box(shape);
    lr_tree_search(&search, &world->state.objects, region_of_box(box_grown(box, reach)));
    for (const Object *object; (object = lr_tree_next(&search));) {
        LariatType type = object_type(world, object);
        const Rope *line = type == LARIAT_ROPE || type == LARIAT_SOLVER ? (const Rope *)object : NULL;
        bool is_met = line && lr_slot_sees(world, line->solver.viewer, shape);
        wanted = max_of(wanted, is_met ? inset_for_line(world, shape, box, line, closing) : 0);
        if (is_met && must_not_grow_into(line, shape))
            wanted = max_of(wanted, link_rider(world, shape->obstacle)->inset - PLAY);
    }
    return wanted;
}

// How far a place in the frame of a convex shape is outside it.
static double height_over(const Shape *shape, Vec place) {
    const Vec *ring = shape->points + shape->count;
    double squared = INFINITY, least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) {
        Vec from = ring[i], to = ring[shape_after(shape, i)];
        double side = cross(sub(to, from), sub(place, from));
        squared = min_of(squared, squared_segment_distance(from, to, place));
        least = min_of(least, side);
        most = max_of(most, side);
    }
    return (least > 0 || most < 0 ? -1 : 1) * sqrt(squared) - shape->radius;
}

// The inset that leaves room for the tie points on the surface, with their ropes.
static double inset_for_ties(const LariatWorld *world, const Shape *shape) {
    const LinkSlot *slots = world->link->slots.items, *rider = &slots[shape->obstacle];
    double wanted = 0;
    FOR_EACH_RIDER(world, &world->link->rigids.items[rider->rigid], slot) {
        if (!slots[slot].is_tie) break;
        const Body *tie = riding_tie(world, slot);
        if (!tie) continue;
        double height = height_over(shape, slots[slot].place) - rider->inset;
        if (height > -SURFACE_DEPTH) wanted = max_of(wanted, tie->clearance + TIE_SKIN - height);
    }
    return wanted;
}

static LariatStatus set_inset(LariatWorld *world, Shape *shape, double inset) {
    LinkSlot *rider = link_rider(world, shape->obstacle);
    inset = min_of(inset, MOST_INSET * rider->girth);
    if (fabs(inset - rider->inset) < TIE_SKIN / 2) return LARIAT_OK;
    LariatStatus status = lr_link_replace(world, shape, shape->pose, inset - rider->inset);
    if (status == LARIAT_OK) rider->inset = inset;
    return status;
}

// Near a line, a little at a time. The move that follows sweeps a polygon's corners to their new places,
// pushing the rope before them.
static LariatStatus regrow(LariatWorld *world, Shape *shape, double wanted) {
    LinkSlot *rider = link_rider(world, shape->obstacle);
    double growth = min_of(rider->inset - wanted, REGROWTH);
    if (growth < TIE_SKIN / 2 || (rider->is_crowded && wanted > rider->inset - 2 * PLAY)) return LARIAT_OK;
    if (shape->kind == LARIAT_CIRCLE) {
        LariatStatus status = make_way(world, shape, growth);
        return status == LARIAT_OK ? set_inset(world, shape, rider->inset - growth) : status;
    }
    shrink(shape, -growth);
    rider->inset -= growth;
    return LARIAT_OK;
}

LariatStatus lr_link_fit_insets(LariatWorld *world, const Rigid *rigid, Pose next) {
    LariatStatus status = LARIAT_OK;
    FOR_EACH_RIDER(world, rigid, slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        LinkSlot *rider = link_rider(world, slot);
        if (!shape || rider->girth == 0) continue;
        double travel = travel_of(shape, next), for_lines = inset_for_lines(world, shape, 2 * travel);
        double wanted = max_of(for_lines, inset_for_ties(world, shape));
        if (has_failed(world)) return conclude(world);
        rider->is_crowded = for_lines > 0;
        if (wanted > rider->inset || for_lines < 0) {
            status = set_inset(world, shape, wanted + (rider->is_crowded ? PLAY : 0));
        } else if (travel > 0) {
            status = regrow(world, shape, wanted);
        }
    }
    return status;
}

LariatStatus lr_link_inset_for_ties(LariatWorld *world, Shape *shape) {
    const LinkSlot *rider = link_rider(world, shape->obstacle);
    return rider->girth > 0 ? set_inset(world, shape, max_of(rider->inset, inset_for_ties(world, shape)))
                            : LARIAT_OK;
}

LariatStatus lr_link_regrow(LariatWorld *world) {
    enum { SLOTS_A_STEP = 4 };
    RigidLink *link = world->link;
    LariatStatus status = LARIAT_OK;
    for (uint32_t i = 0; i < SLOTS_A_STEP && i < link->slots.count && status == LARIAT_OK; i++) {
        uint32_t slot = link->next_to_regrow++ % link->slots.count;
        Shape *shape = riding_shape(world, slot);
        const LinkSlot *rider = &link->slots.items[slot];
        if (!shape || rider->inset == 0 || world_move(world, slot) || inset_for_lines(world, shape, 0) >= 0)
            continue;
        status = set_inset(world, shape, inset_for_ties(world, shape));
    }
    return status;
}
