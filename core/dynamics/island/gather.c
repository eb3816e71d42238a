// Gathering an island: a flood through ties, and in a world with solid bodies also through nearness.
#include "dynamics/island/carriers.h"

#include <string.h>

#include "world/chain.h"

enum { MODELLED_WRAPS = 32 };
enum { MAX_REGATHERS = 3 }; // after that, a body that the island had not foreseen acts as a wall

// A body whose centre is inside this many solid ones looks for no more partners until the heap has spread.
// Bodies that were put in one place would otherwise all be paired, at a cost of n^3.
enum { MOST_ENCLOSERS = 4 };

Island *lr_island_of(LariatWorld *world) {
    if (!world->island) world->island = lr_allocate(world_memory(world), sizeof *world->island);
    if (world->island) world->island->world = world;
    return world->island;
}

void lr_island_free(Memory *memory, Island *island) {
    if (!island) return;
    for (uint32_t i = 0; i < island->ropes.capacity; i++) lr_path_free(memory, &island->ropes.items[i].path);
    array_free(memory, &island->bodies);
    array_free(memory, &island->ropes);
    array_free(memory, &island->neighbours);
    array_free(memory, &island->links);
    array_free(memory, &island->sections);
    array_free(memory, &island->contacts);
    array_free(memory, &island->keyframes);
    array_free(memory, &island->trail);
    array_free(memory, &island->hits);
    array_free(memory, &island->movers.nodes);
    array_free(memory, &island->surfaces);
    array_free(memory, &island->crossings);
    array_free(memory, &island->swept);
    array_free(memory, &island->edges);
    array_free(memory, &island->pieces);
    lr_rows_free(memory, &island->system);
    lr_free(memory, island, sizeof *island);
}

static bool can_move(const Body *body) {
    return body_is_movable(body) && !body->is_updated;
}

static uint32_t add_body(Island *island, Body *body) {
    if (body->island_index) return body->island_index - 1;
    if (!array_reserve(island_memory(island), &island->bodies, island->bodies.count + 1u)) return NO_BODY;
    // One that cannot move only has its tolerance widened, and the other ropes on it may rest.
    if (body_is_movable(body)) world_stir(island->world, body->base.slot);
    note_object_change(island->world, body->base.slot);
    IslandBody *added = &island->bodies.items[island->bodies.count++];
    memset(added, 0, offsetof(IslandBody, touched));
    added->body = body;
    added->mass = can_move(body) ? body->mass : INFINITY;
    added->position = body->now.position;
    added->rest_time = body->rest_time;
    added->touched_count = 0;
    if (can_move(body)) island->mass += body->mass;
    island->tolerance = min_of(island->tolerance, lr_body_probe(island->world, body).tolerance);
    body->island_index = island->bodies.count;
    return body->island_index - 1;
}

// Whether all of the path stands still in this update, but for what the hand does to its last wraps.
static bool is_still_but_for_hand(const Island *island, const Rope *rope) {
    const LariatWorld *world = island->world;
    if (world->state.solid_bodies > 0 || rope->settings.friction > 0 ||
        rope_body(world, rope, LARIAT_ANCHOR) || max_norm(rope->motion.shifts[LARIAT_ANCHOR]) > 0)
        return false;
    if (world->state.moves.count == 0) return true;
    TreeSearch search;
    lr_tree_search(&search, &island->movers, region_of_box(tree_box(&world->state.objects, rope->base.leaf)));
    return !lr_tree_next(&search);
}

// So that an update costs the same however many wraps are held, the model of a long path starts where it
// leaves one of them.
static bool copy_path(Island *island, IslandRope *model) {
    const Path *path = &model->rope->solver.path;
    if (!island->may_truncate_paths || path_wrap_count(path) <= MODELLED_WRAPS ||
        !is_still_but_for_hand(island, model->rope))
        return lr_path_copy(island_memory(island), &model->path, path);
    Path tail = {.nodes = {.items = path->nodes.items + path->nodes.count - MODELLED_WRAPS - 2,
                           .count = MODELLED_WRAPS + 2},
                 .radius = path->radius};
    if (!lr_path_copy(island_memory(island), &model->path, &tail)) return false;
    Node *first = model->path.nodes.items;
    model->unmodelled_length = path_distance_to(path, first) + node_arc(first);
    *first = (Node){.center = node_contact(first, first->direction),
                    .direction = first->direction,
                    .leg = first->leg,
                    .start = path->nodes.items->start};
    return true;
}

static uint32_t add_rope(Island *island, Rope *rope) {
    if (rope->island_index) return rope->island_index - 1;
    Memory *memory = island_memory(island);
    uint32_t index = island->ropes.count, capacity = island->ropes.capacity;
    if (!array_reserve(memory, &island->ropes, index + 1)) return NO_BODY;
    if (capacity < island->ropes.capacity)
        memset(island->ropes.items + capacity, 0, (island->ropes.capacity - capacity) * sizeof(IslandRope));
    world_stir(island->world, rope->base.slot);
    IslandRope *added = &island->ropes.items[index];
    solver_widen_tolerance(&rope->solver, &island->world->state.solids, 0);
    *added = (IslandRope){.rope = rope,
                          .path = added->path,
                          .ends = {NO_BODY, NO_BODY},
                          .limit = rope->solver.max_length,
                          .slop = solver_slop(&rope->solver),
                          .pull = rope->pull,
                          .slide_gain = 1,
                          .is_elastic = rope->settings.stiffness < INFINITY};
    if (!copy_path(island, added)) return NO_BODY;
    island->standoff = max_of(island->standoff, rope_standoff(&rope->solver));
    rope->island_index = ++island->ropes.count;
    return index;
}

static void add_neighbour(Island *island, uint32_t *first, uint32_t index) {
    if (array_push(island_memory(island), &island->neighbours, (Neighbour){index, *first}))
        *first = island->neighbours.count;
}

// The end of a rope goes wherever its body does, so the body must keep out of what would stop that.
static bool stops_ropes_of(const LariatWorld *world, const Body *solid, const Body *body) {
    FOR_EACH_TIE(world, body, tie) {
        if (solid->shape && lr_slot_sees(world, tie_rope(world, tie)->solver.viewer, solid->shape))
            return true;
    }
    return false;
}

static bool may_collide(const LariatWorld *world, const Body *body, const Body *other, double reach) {
    if (body == other || !(body->shape || other->shape) || other->now.is_buried ||
        distance(body->now.position, other->now.position) > body->clearance + other->clearance + reach)
        return false;
    return lr_slots_meet(world, body->base.slot, other->base.slot) || stops_ropes_of(world, body, other) ||
           stops_ropes_of(world, other, body);
}

// A solver without slack wraps a solid body, but has no force.
static bool may_wrap(const Island *island, const Rope *rope, const Body *body) {
    if (!body->shape || !rope->has_slack || rope->is_updated || rope->is_linked ||
        !lr_slot_sees(island->world, rope->solver.viewer, body->shape))
        return false;
    Vec nearest = lr_path_nearest(&rope->solver.path, body->now.position).point;
    return distance(nearest, body->now.position) <=
           body->radius + rope->solver.hand_radius + island->reach + 2 * solver_slop(&rope->solver);
}

static void add_link(Island *island, IslandBody *body, NearLink link) {
    double reach = body->body->radius + chain_standoff(link.strand) + island->reach;
    if (squared_segment_distance(link.from, link.to, body->position) <= reach * reach &&
        array_push(island_memory(island), &island->links, link))
        add_neighbour(island, &body->first_link, island->links.count - 1);
}

// The chord of a link that is bent over a corner lies in the solid, so it is listed leg by leg and arc by
// arc.
static void add_wrapped_link(Island *island, IslandBody *body, const Strand *strand, const Path *path) {
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Vec start = node_contact(node, node->direction);
        if (node > path->nodes.items)
            add_link(island, body, (NearLink){strand, node_contact(node, node[-1].direction), start});
        add_link(island, body, (NearLink){strand, start, node_contact(node + 1, node->direction)});
    }
}

// Returns the room that they can need beside the body.
static double find_links(Island *island, uint32_t index, const Strand *strand) {
    IslandBody *body = &island->bodies.items[index];
    if (!is_dynamic(body) && &body->body->base != island->seed) return 0;
    uint32_t listed = island->links.count;
    const Bead *beads = strand->beads.items;
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        bool has_link = !beads[i].is_cut && i + 1 < strand->beads.count;
        if (has_link && beads[i].path) {
            add_wrapped_link(island, body, strand, strand_path(strand, i));
        } else {
            add_link(island, body, (NearLink){strand, beads[i].point, beads[i + has_link].point});
        }
    }
    double room = island->links.count > listed ? chain_standoff(strand) : 0;
    island->standoff = max_of(island->standoff, room);
    return room;
}

// Returns the most room that one of them can need beside the body.
static double find_lines(Island *island, uint32_t index) {
    const Body *body = island->bodies.items[index].body;
    TreeSearch search;
    double room = 0;
    lr_world_search_objects(island->world, &search,
                            region_round(body->now.position, body->clearance + island->reach));
    for (Object *object; (object = lr_tree_next(&search)) && !has_failed(island->world);) {
        LariatType type = object_type(island->world, object);
        if (type == LARIAT_ROPE && may_wrap(island, (Rope *)object, body)) {
            add_rope(island, (Rope *)object);
            room = max_of(room, rope_standoff(&((Rope *)object)->solver));
        } else if (type == LARIAT_CHAIN && lr_slot_sees(island->world, object->slot, body->shape)) {
            room = max_of(room, find_links(island, index, &((ChainObject *)object)->chain.strand));
        }
    }
    return room;
}

static void find_partners(Island *island, uint32_t index) {
    Body *body = island->bodies.items[index].body;
    double reach = island->reach + (body->shape ? find_lines(island, index) : 0);
    int enclosers = 0;
    TreeSearch search;
    lr_world_search_objects(island->world, &search,
                            region_round(body->now.position, body->clearance + reach));
    for (Object *object; (object = lr_tree_next(&search)) && !has_failed(island->world);) {
        if (object_type(island->world, object) != LARIAT_BODY ||
            !may_collide(island->world, body, (Body *)object, reach))
            continue;
        const Body *near = (Body *)object;
        if (near->shape && distance(body->now.position, near->now.position) < near->radius &&
            ++enclosers > MOST_ENCLOSERS)
            return;
        // A pair is listed by the first of its bodies that looks for partners.
        uint32_t other = add_body(island, (Body *)object);
        if (other != NO_BODY && (other > index || (object != island->seed && !can_move((Body *)object))))
            add_neighbour(island, &island->bodies.items[index].first_partner, other);
    }
}

static void find_solids(Island *island, uint32_t index) {
    const Rope *rope = island->ropes.items[index].rope;
    TreeSearch search;
    lr_world_search_objects(
        island->world, &search,
        region_of_box(box_grown(lr_path_box(&rope->solver.path), rope->solver.hand_radius + island->reach)));
    for (Object *object; (object = lr_tree_next(&search)) && !has_failed(island->world);) {
        if (object_type(island->world, object) != LARIAT_BODY || !may_wrap(island, rope, (Body *)object))
            continue;
        uint32_t solid = add_body(island, (Body *)object);
        if (solid == NO_BODY) return;
        add_neighbour(island, &island->ropes.items[index].first_solid, solid);
        add_neighbour(island, &island->bodies.items[solid].first_rope, index);
    }
}

// The flood stops at a body that cannot move, since no force passes through it.
static void flood_from_body(Island *island, uint32_t index) {
    const Body *body = island->bodies.items[index].body;
    if (&body->base != island->seed && !can_move(body)) return;
    FOR_EACH_TIE(island->world, body, tie) add_rope(island, tie_rope(island->world, tie));
    if (island->world->state.solid_bodies > 0) find_partners(island, index);
}

static void flood_from_rope(Island *island, uint32_t index) {
    const Rope *rope = island->ropes.items[index].rope;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *body = rope_body(island->world, rope, end);
        if (body) island->ropes.items[index].ends[end] = add_body(island, body);
        Rope *next = span_next(island->world, rope, end);
        if (next && !grip_is_fast(span_grip(island->world, rope, end))) add_rope(island, next);
    }
    if (island->world->state.solid_bodies > 0) find_solids(island, index);
}

Island *lr_island_gather(LariatWorld *world, Object *seed, double reach, bool may_truncate_paths) {
    Island *island = lr_island_of(world);
    if (!island) return NULL;
    island->bodies.count = island->ropes.count = island->neighbours.count = island->links.count = 0;
    island->keyframes.count = island->trail.count = island->hits.count = island->sections.count = 0;
    island->seed = seed;
    island->reach = reach;
    island->may_truncate_paths = may_truncate_paths;
    island->tolerance = INFINITY;
    island->mass = island->standoff = island->momentum = island->dt = island->left = island->driver_step = 0;
    island->step = 1;
    island->needs_whole_paths = island->has_drivers = island->has_contacts = island->has_drifted = false;
    rows_reset(&island->system);
    if (object_type(world, seed) == LARIAT_BODY) {
        add_body(island, (Body *)seed);
    } else {
        add_rope(island, (Rope *)seed);
    }
    for (uint32_t body = 0, rope = 0; !has_failed(world);) {
        if (rope < island->ropes.count) {
            flood_from_rope(island, rope++);
        } else if (body < island->bodies.count) {
            flood_from_body(island, body++);
        } else {
            lr_island_set_time(island, 0);
            return island;
        }
    }
    lr_island_release(island);
    return NULL;
}

void lr_island_resync(Island *island) {
    island->keyframes.count = island->trail.count = 0;
    island->left = 0;
    lr_island_set_time(island, 0);
    island->has_drivers = false;
    FOR_EACH_BODY(island, body) body->position = body->body->now.position;
    FOR_EACH_ROPE(island, rope) {
        lr_path_copy(island_memory(island), &rope->path, &rope->rope->solver.path);
        rope->limit = rope->rope->solver.max_length;
        rope->limit_rate = rope->allowance = rope->slid = rope->unmodelled_length = 0;
    }
}

void lr_island_release(Island *island) {
    FOR_EACH_BODY(island, body) body->body->island_index = 0;
    FOR_EACH_ROPE(island, rope) rope->rope->island_index = 0;
    island->regathers = 0;
}

double lr_island_outgrown(Island *island) {
    if (island->needs_whole_paths && !has_failed(island->world)) {
        lr_island_release(island);
        return max_of(island->reach, 1);
    }
    if (island->world->state.solid_bodies == 0 || island->regathers == MAX_REGATHERS ||
        has_failed(island->world))
        return 0;
    double furthest = 0;
    for (uint32_t i = 0; i < island->trail.count; i++)
        furthest =
            max_of(furthest, distance(island->trail.items[i],
                                      island->bodies.items[i % island->bodies.count].body->now.position));
    double take_up = 0; // which follows the update, and must meet the bodies in its way too
    FOR_EACH_ROPE(island, rope) {
        if (rope->is_loaded && lr_rope_error(rope) > 0) take_up = TAKE_UP_SPEED * island->dt;
    }
    furthest += take_up;
    if (2 * furthest <= island->reach + END_SKIN * island->tolerance) return 0;
    int regathers = island->regathers;
    lr_island_release(island);
    island->regathers = regathers + 1;
    return 4 * furthest;
}
