#include "dynamics/island/carriers.h"

static const Shape *moved_shape(const Island *island, const Move *move) {
    return island->world->state.slots.items[move->obstacle].object;
}

void lr_index_movers(Island *island) {
    island->movers = (Tree){.nodes = island->movers.nodes};
    island->movers.nodes.count = 0;
    FOR_EACH_IN(Move, move, island->world->state.moves) {
        const Shape *shape = moved_shape(island, move);
        Box box = lr_shape_box(shape);
        if (shape->pose.angle != move->from.angle)
            box = box_grown((Box){shape->pose.position, shape->pose.position}, lr_shape_reach(shape));
        Vec back = sub(move->from.position, shape->pose.position);
        lr_tree_insert(island_memory(island), &island->movers,
                       box_union(box, (Box){add(box.low, back), add(box.high, back)}), move);
    }
}

// From where a move has a point with one share of the update left, to where it has it with another.
static Vec along_move(const Island *island, const Move *move, Vec point, double left, double then_left) {
    Pose end = moved_shape(island, move)->pose;
    Vec back = sub(move->from.position, end.position);
    if (end.angle == move->from.angle) return add_scaled(point, back, then_left - left);
    Vec turn = from_angle((move->from.angle - end.angle) * (then_left - left));
    return add(add_scaled(end.position, back, then_left),
               rotate(sub(point, add_scaled(end.position, back, left)), turn));
}

static double share_left(const Island *island, double share_of_step) {
    return (island->left - share_of_step * island->driver_step) / island->dt;
}

Vec lr_carry_by_driver(const Island *island, const Carrier *carrier, Vec point, double from, double to) {
    if (carrier->move)
        return along_move(island, carrier->move, point, share_left(island, from), share_left(island, to));
    return add_scaled(point, carrier->velocity, (to - from) * island->driver_step);
}

Vec lr_carry_to_end(const Island *island, const Move *move, Vec point) {
    return along_move(island, move, point, share_left(island, 0), 0);
}

Vec lr_carrier_velocity_at(const Island *island, const Carrier *carrier, Vec point, double share) {
    if (!carrier->move) return (Vec){0, 0};
    Pose end = moved_shape(island, carrier->move)->pose;
    Vec shift = sub(end.position, carrier->move->from.position),
        pivot = add_scaled(end.position, shift, -share_left(island, share));
    return add_scaled(mul(shift, 1 / island->dt), perp(sub(point, pivot)), lr_carrier_spin(island, carrier));
}

Vec lr_driver_velocity(const Island *island, const Carrier *carrier, Vec point) {
    if (!carrier->move) return mul(carrier->velocity, island->driver_step / island->step);
    if (island->has_drifted) return lr_carrier_velocity_at(island, carrier, point, 1);
    return mul(sub(carry(island, carrier, point, 0, 1), point), 1 / island->step);
}

double lr_carrier_spin(const Island *island, const Carrier *carrier) {
    return carrier->move
               ? (moved_shape(island, carrier->move)->pose.angle - carrier->move->from.angle) / island->dt
               : 0;
}

const Move *lr_move_seen(const Island *island, uint32_t obstacle, uint64_t placed_at) {
    const Move *move = island->dt > 0 ? world_move(island->world, obstacle) : NULL;
    return move && move->serial > placed_at ? move : NULL;
}

static const IslandBody *body_in_slot(const Island *island, uint32_t slot) {
    const Slot *found = &island->world->state.slots.items[slot];
    const Body *body = found->type == LARIAT_BODY ? found->object : NULL;
    return body && body->shape && body->island_index ? &island->bodies.items[body->island_index - 1] : NULL;
}

// A solid that has pinched a rope is only a ghost to it, which stands still.
static inline bool is_ghost(const Island *island, const IslandRope *rope, uint32_t slot) {
    const Ghosts *ghosts = &rope->rope->solver.pinch.ghosts;
    return ghosts->count > 0 && ghost_index(ghosts, world_shape(island->world, slot)) >= 0;
}

Carrier lr_corner_carrier(const Island *island, const IslandRope *rope, uint32_t slot) {
    Carrier carrier = {.body = body_in_slot(island, slot)};
    if (!carrier.body) carrier.move = lr_move_seen(island, slot, rope->rope->motion.placed_at);
    return (carrier.body || carrier.move) && is_ghost(island, rope, slot) ? (Carrier){0} : carrier;
}

static Carrier end_carrier(const Island *island, const IslandRope *rope, LariatEnd end) {
    if (rope->ends[end] != NO_BODY) return (Carrier){.body = &island->bodies.items[rope->ends[end]]};
    if (island->dt == 0) return (Carrier){0};
    const Rope *real = rope->rope;
    if (rope_is_attached(island->world, real, end))
        return (Carrier){.move = lr_move_seen(island, real->attachments[end].slot, real->motion.placed_at)};
    return (Carrier){.velocity = mul(real->motion.shifts[end], 1 / island->dt)};
}

void lr_island_set_time(Island *island, double dt) {
    island->dt = dt;
    FOR_EACH_ROPE(island, rope) {
        for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++)
            rope->carriers[end] = end_carrier(island, rope, end);
        rope->can_wraps_move = rope->first_solid || has_movers(island);
    }
}

static void add_surface(Island *island, CarriedEdge surface) {
    (void)array_push(island_memory(island), &island->surfaces, surface);
}

// The mover's edges are found where they really are, and taken back.
static void add_mover(Island *island, const Move *move, Region region, double from, double to) {
    const Shape *shape = moved_shape(island, move);
    double left = share_left(island, from), then_left = share_left(island, to);
    Region real = {along_move(island, move, region.from, left, 0),
                   along_move(island, move, region.to, left, 0), region.reach};
    real.reach += max_of(distance(real.from, along_move(island, move, region.from, then_left, 0)),
                         distance(real.to, along_move(island, move, region.to, then_left, 0)));
    island->edges.count = 0;
    lr_shape_gather(island_memory(island), shape, &real, &island->edges);
    FOR_EACH_IN(Edge, edge, island->edges) {
        edge->from = along_move(island, move, edge->from, 0, left);
        edge->to = along_move(island, move, edge->to, 0, left);
        add_surface(island, (CarriedEdge){.edge = *edge, .carrier = {.move = move}});
    }
    island->has_drivers = true;
}

static const Move *next_mover(const Island *island, TreeSearch *search, uint64_t placed_at) {
    const Move *move = NULL;
    while (has_movers(island) && (move = lr_tree_next(search)) && move->serial <= placed_at) {
    }
    return move;
}

static CarriedEdge disc_surface(const IslandBody *body, double radius, double share) {
    Vec center = add_scaled(body->position, body->shift, share);
    return (CarriedEdge){.edge = {center, center, radius, {body->body->base.slot, 0}, .has_corner = true},
                         .carrier = {.body = body}};
}

void lr_find_rope_surfaces(Island *island, const IslandRope *rope, Region region, double from, double to) {
    island->surfaces.count = 0;
    Probe probe = solver_path_probe(&island->world->work, &rope->rope->solver);
    region.reach += END_SKIN * probe.tolerance;
    // The legs on both sides of a solid body move, and would take turns to empty a cache that holds only one.
    bool is_sling = rope->first_solid && path_wrap_count(&rope->path) == 1;
    const Edges *edges =
        probe_edges(&probe, region, 4 * region.reach + (is_sling ? path_length(&rope->path) : 0));
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (!edge->has_corner ||
            !region_holds_disc(&(Region){region.from, region.to, region.reach + edge->radius}, edge->from, 0))
            continue;
        Carrier carrier =
            rope->can_wraps_move ? lr_corner_carrier(island, rope, edge->id.obstacle) : (Carrier){0};
        if (carrier_is_still(&carrier)) add_surface(island, (CarriedEdge){.edge = *edge});
    }
    TreeSearch search;
    if (has_movers(island)) lr_tree_search(&search, &island->movers, region);
    for (const Move *move; (move = next_mover(island, &search, rope->rope->motion.placed_at));) {
        if (probe_meets(&probe, moved_shape(island, move)) && !is_ghost(island, rope, move->obstacle))
            add_mover(island, move, region, from, to);
    }
    FOR_EACH_NEIGHBOUR(island, rope->first_solid, solid) {
        const IslandBody *body = &island->bodies.items[solid->index];
        CarriedEdge disc = disc_surface(body, body->body->radius, from);
        double reach = region.reach + body->body->radius + taxicab(body->shift) * fabs(to - from);
        if (squared_segment_distance(region.from, region.to, disc.edge.from) <= reach * reach &&
            !is_ghost(island, rope, body->body->base.slot))
            add_surface(island, disc);
    }
}

static void add_still_edges(Island *island, const Body *body, const Edges *edges, Region region) {
    Box box = box_grown(box_of(region.from, region.to), region.reach);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (boxes_overlap(box, edge_box(edge)) &&
            !lr_move_seen(island, edge->id.obstacle, body->now.placed_at))
            add_surface(island, (CarriedEdge){.edge = *edge});
    }
}

// A rope's end that is on no body is held there, so to a solid body it is a peg.
static void add_pegs(Island *island, const IslandRope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope->ends[end] != NO_BODY) continue;
        Vec point = path_end(&rope->path, end);
        Edge edge = {point,
                     point,
                     solver_end_radius(&rope->rope->solver, end) + rope->slop,
                     {rope->rope->solver.viewer, end},
                     true,
                     false,
                     false,
                     0};
        add_surface(island,
                    (CarriedEdge){.edge = edge,
                                  .carrier = node_carrier(
                                      island, rope, end == LARIAT_HAND ? rope->path.nodes.count - 1 : 0)});
    }
}

void lr_find_body_surfaces(Island *island, const IslandBody *model, Region region) {
    LariatWorld *world = island->world;
    Body *body = model->body;
    island->surfaces.count = 0;
    Probe probe = lr_body_landing_probe(world, body);
    region.reach += 2 * END_SKIN * probe.tolerance;
    if (is_near_line(model)) region.reach += island->standoff;
    add_still_edges(island, body,
                    probe_edges(&probe, region, 2 * body->clearance + 4 * distance(region.from, region.to)),
                    region);
    TreeSearch search;
    if (has_movers(island)) lr_tree_search(&search, &island->movers, region);
    for (const Move *move; (move = next_mover(island, &search, body->now.placed_at));) {
        if (probe_meets(&probe, moved_shape(island, move))) add_mover(island, move, region, 0, 1);
    }
    FOR_EACH_NEIGHBOUR(island, model->first_rope, rope) add_pegs(island, &island->ropes.items[rope->index]);
}
