// Moving the model's paths. Unlike a real path, any number of corners and both ends move at once. That is
// affordable because a step is short: each leg is only compared before and after it.
#include "dynamics/island/carriers.h"

#define MAX_PIECE_TURN 0.25 // radians that a leg turns between two comparisons

#define ADVANCE_WORK 1 // what it costs, in factorizations

enum { MAX_PIECES = 16 };

// In one update in which obstacles move. A solid that spins by whole turns between two comparisons is caught
// on every leg, and would double the path each time. The real path still gets every wrap.
enum { MAX_NEW_WRAPS = 256 };

// A point as `x` along the leg that leaves the node and `y` across it.
static Vec seen_from_leg(const Node *node, Vec point) {
    Vec offset = sub(point, node->center);
    return (Vec){dot(node->direction, offset), cross(node->direction, offset) + node->reach};
}

// Points a node's leg at the next, and turns the arcs at both with it.
static void aim_leg(const IslandRope *rope, Node *node, Node *next) {
    Tangent leg = tangent_between(node->center, node->reach, next->center, next->reach, node->direction);
    node->leg = leg.length;
    // Between two points that all but coincide, the direction is only rounding.
    if (max_norm(sub(node->center, next->center)) <= rope->rope->solver.tolerance / 4) return;
    if (node->reach != 0 || next->reach != 0) {
        double turn = angle_between(node->direction, leg.direction);
        if (node->reach != 0) node->span += turn;
        if (next->reach != 0) next->span -= turn;
    }
    node->direction = leg.direction;
}

// A disc that coincides with the node's, as the corners of tiles do, or lies within it, has no tangent to be
// caught on.
static bool is_hidden_by(const Node *node, const Node *wrap, double tolerance) {
    double apart = distance(node->center, wrap->center);
    return node->reach != 0 &&
           (apart <= tolerance || fabs(node->reach - wrap->reach) - apart > tolerance / 2);
}

static void add_crossing(Island *island, const IslandRope *rope, const Edge *edge, Vec center, double side) {
    double radius = edge->radius + rope->path.radius;
    Node wrap = {.center = center,
                 .reach = side * max_of(radius, ROPE_SKIN * rope->rope->solver.tolerance),
                 .radius = radius,
                 .corner = edge->id};
    (void)array_push(island_memory(island), &island->crossings, (PassedCorner){wrap, false});
}

// Appends the wraps between the last swept node and `next`, and aims the legs. The corner that is sunk
// deepest into the leg is surely on the path, and splits the problem in two.
static void wrap_crossings(Island *island, const IslandRope *rope, Node *next) {
    Node *node = &array_last(&island->swept);
    double tolerance = rope->rope->solver.tolerance, deepest = tolerance;
    PassedCorner *found = NULL;
    FOR_EACH_IN(PassedCorner, crossing, island->crossings) {
        const Node *wrap = &crossing->wrap;
        Vec place = seen_from_leg(node, wrap->center);
        double depth = fabs(wrap->reach) - sign_of(wrap->reach) * place.y;
        if (crossing->is_caught || depth <= deepest || place.x < -tolerance ||
            place.x > node->leg + tolerance || is_hidden_by(node, wrap, tolerance) ||
            is_hidden_by(next, wrap, tolerance))
            continue;
        deepest = depth;
        found = crossing;
    }
    bool is_runaway =
        island->movers.root && island->swept.count > rope->rope->solver.path.nodes.count + MAX_NEW_WRAPS;
    if (!found || is_runaway) return;
    found->is_caught = true;
    Node wrap = found->wrap;
    wrap.direction = node->direction;
    aim_leg(rope, node, &wrap);
    aim_leg(rope, &wrap, next);
    wrap_crossings(island, rope, &wrap);
    if (array_push(island_memory(island), &island->swept, wrap)) wrap_crossings(island, rope, next);
}

// A corner that moves into a leg pushes it aside, perhaps onto others that it has not crossed.
static void add_bystanders(Island *island, const IslandRope *rope, const Node *node, const Node *next,
                           double push, double share) {
    Region region = {node_contact(node, node->direction), node_contact(next, node->direction),
                     rope->path.radius + push};
    lr_find_rope_surfaces(island, rope, region, share, share);
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        const Edge *edge = &surface->edge;
        Vec place = seen_from_leg(node, edge->from);
        bool is_listed = false;
        FOR_EACH_IN(PassedCorner, crossing, island->crossings)
            is_listed |= same_corner(crossing->wrap.corner, edge->id);
        if (edge->has_corner && !is_listed && place.x > 0 && place.x < node->leg)
            add_crossing(island, rope, edge, edge->from, sign_of(place.y));
    }
}

// Lists the corners that have come to the other side of a leg, which is given before and after.
static void find_crossings(Island *island, const IslandRope *rope, const Node *before, const Node *now,
                           const Node *next, double from, double to) {
    Region region = {node_contact(before, before->direction), node_contact(before + 1, before->direction), 0};
    double travel = max_of(distance(region.from, node_contact(now, now->direction)),
                           distance(region.to, node_contact(next, now->direction)));
    region.reach = rope->path.radius + 1.1 * travel;
    island->crossings.count = 0;
    if (travel == 0 && !rope->can_wraps_move) return;
    lr_find_rope_surfaces(island, rope, region, from, to);
    double push = 0;
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        const Edge *edge = &surface->edge;
        if (!edge->has_corner) continue;
        Vec center = carry(island, &surface->carrier, edge->from, from, to);
        Vec then = seen_from_leg(before, edge->from), place = seen_from_leg(now, center);
        double side = sign_of(then.y),
               radius = max_of(edge->radius + rope->path.radius, ROPE_SKIN * rope->rope->solver.tolerance);
        if (side * place.y >= radius) continue;
        // It must have met the leg's line between the leg's ends.
        double share = side * then.y > radius ? (side * then.y - radius) / (side * (then.y - place.y)) : 1;
        double along = then.x + (place.x - then.x) * share,
               length = before->leg + (now->leg - before->leg) * share;
        if (along < -rope->slop || along > length + rope->slop) continue;
        add_crossing(island, rope, edge, center, side);
        if (!carrier_is_still(&surface->carrier)) push = max_of(push, radius - side * place.y);
    }
    if (push > 0) add_bystanders(island, rope, now, next, push, to);
}

// A wrap whose arc has run out lets go. On its way to the straight line, the rope meets the corners in the
// triangle.
static void release_last(Island *island, const IslandRope *rope, Node *next, double share) {
    Node gone = island->swept.items[--island->swept.count], *node = &array_last(&island->swept),
         before = *node;
    // The leg that arrives at `next` was the released one's.
    if (next->reach != 0) next->span += angle_between(node->direction, gone.direction);
    aim_leg(rope, node, next);
    Region region = {node_contact(node, node->direction), node_contact(next, node->direction),
                     rope->path.radius};
    region.reach += sqrt(squared_segment_distance(region.from, region.to, gone.center));
    lr_find_rope_surfaces(island, rope, region, share, share);
    island->crossings.count = 0;
    double side = -sign_of(gone.reach);
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        Vec center = surface->edge.from;
        if (surface->edge.has_corner && side * seen_from_leg(&before, center).y > 0 &&
            side * seen_from_leg(&gone, center).y > 0 && distance(center, gone.center) > rope->slop)
            add_crossing(island, rope, &surface->edge, center, side);
    }
    wrap_crossings(island, rope, next);
}

static Node moved_node(const Island *island, const IslandRope *rope, uint32_t index, double from, double to) {
    Node node = rope->path.nodes.items[index];
    Carrier carrier = node_carrier(island, rope, index);
    node.center = carrier.body ? add_scaled(carrier.body->position, carrier.body->shift, to)
                               : carry(island, &carrier, node.center, from, to);
    return node;
}

static void swap_nodes(Island *island, IslandRope *rope) {
    Nodes swapped = rope->path.nodes;
    if (has_failed(island->world)) return;
    rope->path.nodes = island->swept;
    island->swept = swapped;
}

static bool is_spent(const Node *node) {
    return node->span * node->reach < 0;
}

static void release_spent(Island *island, IslandRope *rope, double share) {
    island->swept.count = 0;
    // Solids that overlap can ask for a catch that is released at once, for ever.
    uint32_t releases = 2 * rope->path.nodes.count + MAX_PIECES;
    for (uint32_t i = 0; i < rope->path.nodes.count; i++) {
        Node next = rope->path.nodes.items[i];
        for (; island->swept.count > 1 && is_spent(&array_last(&island->swept)) && releases > 0; releases--)
            release_last(island, rope, &next, share);
        (void)array_push(island_memory(island), &island->swept, next);
    }
    swap_nodes(island, rope);
}

static void sweep_piece(Island *island, IslandRope *rope, double from, double to) {
    const Node *old = rope->path.nodes.items;
    bool is_any_spent = false;
    island->swept.count = 0;
    if (!array_push(island_memory(island), &island->swept, moved_node(island, rope, 0, from, to))) return;
    for (uint32_t i = 1; i < rope->path.nodes.count; i++) {
        Node next = moved_node(island, rope, i, from, to), *node = &array_last(&island->swept);
        if (!same_point(node->center, old[i - 1].center) || !same_point(next.center, old[i].center))
            aim_leg(rope, node, &next);
        find_crossings(island, rope, &old[i - 1], node, &next, from, to);
        wrap_crossings(island, rope, &next);
        if (!array_push(island_memory(island), &island->swept, next)) return;
    }
    FOR_EACH_IN(Node, node, island->swept) is_any_spent |= is_spent(node);
    swap_nodes(island, rope);
    if (is_any_spent) release_spent(island, rope, to);
}

static int count_pieces(const Island *island, const IslandRope *rope) {
    const Node *nodes = rope->path.nodes.items;
    double pieces = 1;
    Vec shift = sub(moved_node(island, rope, 0, 0, 1).center, nodes[0].center);
    for (uint32_t i = 1; i < rope->path.nodes.count; i++) {
        Vec next = sub(moved_node(island, rope, i, 0, 1).center, nodes[i].center);
        double travel = taxicab(sub(next, shift)),
               lever = nodes[i - 1].leg + fabs(nodes[i - 1].reach - nodes[i].reach);
        if (travel > pieces * MAX_PIECE_TURN * lever + rope->slop)
            pieces = min_of(travel / (MAX_PIECE_TURN * lever), MAX_PIECES);
        shift = next;
    }
    return (int)ceil(pieces);
}

void lr_island_advance(Island *island) {
    island->system.work += ADVANCE_WORK;
    FOR_EACH_ROPE(island, rope) {
        for (int piece = 0, pieces = count_pieces(island, rope); piece < pieces && !has_failed(island->world);
             piece++)
            sweep_piece(island, rope, (double)piece / pieces, (piece + 1.0) / pieces);
        lr_path_measure(&rope->path);
        array_last(&rope->path.nodes).start += rope->unmodelled_length;
        island->needs_whole_paths |= rope->unmodelled_length > 0 && path_wrap_count(&rope->path) < 2;
    }
    FOR_EACH_BODY(island, body) {
        body->position = add(body->position, body->shift);
    }
}

void lr_island_keyframe(Island *island) {
    Memory *memory = island_memory(island);
    if (!array_reserve(memory, &island->trail, island->trail.count + island->bodies.count + 1u) ||
        !array_push(memory, &island->keyframes, island->dt > 0 ? island->left / island->dt : 0))
        return;
    FOR_EACH_BODY(island, body) island->trail.items[island->trail.count++] = body->position;
}
