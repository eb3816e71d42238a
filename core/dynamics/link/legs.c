// Reads a line's taut paths as legs between the bodies of a solve.
#include "dynamics/link/link.h"
#include "world/spans.h"

#define MAX_GRIP 12 // of μθ; a wrap then holds 160,000 times its slack side

// The world's own bodies join the solve as they are found.
static uint32_t own_body(LariatWorld *world, Body *body) {
    RigidLink *link = world->link;
    for (uint32_t i = link->bodies.count - 1; i > 0 && link->bodies.items[i].own; i--) {
        if (link->bodies.items[i].own == body) return i;
    }
    LinkBody entry = {.center = body->now.position,
                      .velocity = body->now.velocity,
                      .mass = body->mass,
                      .inertia = INFINITY,
                      .own = body};
    return array_push(world_memory(world), &link->bodies, entry) ? link->bodies.count - 1 : 0;
}

static uint32_t body_in(LariatWorld *world, uint32_t slot) {
    const LinkSlot *rider = link_rider(world, slot);
    if (rider) {
        Rigid *rigid = &world->link->rigids.items[rider->rigid];
        rigid->is_fixed = world->link->bodies.items[rigid->body].mass == INFINITY;
        return rigid->body;
    }
    Body *body = ref_find(world, slot_ref(world, slot), LARIAT_BODY);
    return body && body_is_movable(body) ? own_body(world, body) : 0;
}

// A wrap's force acts on the true surface, which is further out than an inset one.
static Vec contact_of(const LariatWorld *world, const Node *node, Vec direction) {
    const LinkSlot *rider = node->reach != 0 ? link_rider(world, node->corner.obstacle) : NULL;
    bool is_inset_wheel = rider && node->radius > 0 && rider->inset > 0;
    return add_scaled(node_contact(node, direction), perp(direction),
                      is_inset_wheel ? -sign_of(node->reach) * rider->inset : 0);
}

static double friction_at(const LariatWorld *world, const Rope *span, const Node *node) {
    const Shape *shape = ref_find(world, slot_ref(world, node->corner.obstacle), LARIAT_OBSTACLE);
    return span->settings.friction * (shape ? shape->friction_scale : 1) * fabs(node->span);
}

static void add_span(LariatWorld *world, Rope *span) {
    RigidLink *link = world->link;
    Memory *memory = world_memory(world);
    const Nodes *nodes = &span->solver.path.nodes;
    uint32_t first_leg = link->legs.count, first_section = link->sections.count,
             from = body_in(world, node_holder(world, span, 0));
    Section section = {.span = span, .first_leg = first_leg, .side = 1};
    double grip = 0;
    for (uint32_t i = 0; i + 1 < nodes->count; i++) {
        const Node *node = &nodes->items[i];
        uint32_t to = body_in(world, node_holder(world, span, i + 1));
        Leg leg = {{from, to},
                   {contact_of(world, node, node->direction), contact_of(world, node + 1, node->direction)},
                   {node->center, node[1].center},
                   node->direction,
                   node->leg};
        (void)array_push(memory, &link->legs, leg);
        link->bodies.items[from].is_roped = link->bodies.items[to].is_roped = true;
        from = to;
        if (i + 2 == nodes->count) break;
        // The wraps in a row on one body grip as one.
        grip += friction_at(world, span, node + 1);
        if (grip == 0 || (i + 3 < nodes->count && body_in(world, node_holder(world, span, i + 2)) == to))
            continue;
        section.end_leg = link->legs.count;
        section.grip = -lr_expm1(-min_of(grip, MAX_GRIP));
        (void)array_push(memory, &link->sections, section);
        section.first_leg = section.end_leg;
        grip = 0;
    }
    section.end_leg = link->legs.count;
    section.grip = 0;
    section.is_last = true;
    if (!array_push(memory, &link->sections, section) || has_failed(world)) return;
    // The winch is at the hand, unless the load is there and nothing at the anchor.
    const LinkBody *bodies = link->bodies.items;
    bool is_at_anchor =
        bodies[from].mass < INFINITY && (bodies[link->legs.items[first_leg].bodies[0]].mass == INFINITY);
    link->sections.items[is_at_anchor ? first_section : link->sections.count - 1].has_limit = true;
}

static void add_line(LariatWorld *world, Rope *first) {
    RigidLink *link = world->link;
    uint32_t first_section = link->sections.count, first_leg = link->legs.count;
    FOR_EACH_SPAN(world, first, span) {
        LinkSlot *memo = lr_link_claim(world, span->base.slot);
        if (!memo) return;
        world_stir(world, span->base.slot);
        memo->solve = link->solves;
        add_span(world, span);
    }
    for (uint32_t i = first_section, end = link->sections.count; i < end && !has_failed(world); i++) {
        const Section *last = &link->sections.items[i];
        if (!last->is_last) continue;
        Section strut = {last->span, first_leg, last->end_leg, .side = -1, .has_limit = true};
        first_leg = last->end_leg;
        if (strut.span->settings.min_length > 0)
            (void)array_push(world_memory(world), &link->sections, strut);
    }
}

// A line that has one of the world's own bodies on it is the world's to hold. The link then only works out
// its pull on the rigid bodies, and the world's solver follows them.
static void add_if_loaded(LariatWorld *world, Rope *first) {
    RigidLink *link = world->link;
    uint32_t first_leg = link->legs.count, first_section = link->sections.count;
    if (lr_link_is_due(world, first)) add_line(world, first);
    bool has_rigid = false, has_own = false;
    for (uint32_t i = first_leg; i < link->legs.count; i++) {
        for (int end = 0; end < 2; end++) {
            const LinkBody *body = &link->bodies.items[link->legs.items[i].bodies[end]];
            has_own |= body->own != NULL;
            has_rigid |= !body->own && body->mass < INFINITY;
        }
    }
    if (!has_rigid) link->sections.count = first_section;
    FOR_EACH_SPAN(world, first, span) {
        if (span->is_linked) world_stir(world, span->base.slot);
        span->is_linked = has_rigid && !has_own;
        if (span->is_linked) span->solver.max_length = winch_start(span);
        LinkSlot *memo = has_rigid ? NULL : link_slot(world, span->base.slot);
        if (memo) *memo = (LinkSlot){.generation = memo->generation};
    }
}

// Whatever else holds one of the world's own bodies bears on what that can do to a rigid one.
static void add_ropes_of(LariatWorld *world, const Body *body) {
    FOR_EACH_TIE(world, body, tie) {
        Rope *first = rope_end_span(world, tie_rope(world, tie), LARIAT_ANCHOR);
        const LinkSlot *memo = link_slot(world, first->base.slot);
        if (!has_failed(world) && !(memo && memo->solve == world->link->solves)) add_line(world, first);
    }
}

void lr_link_add_lines(LariatWorld *world) {
    RigidLink *link = world->link;
    uint32_t first_own = link->bodies.count;
    link->solves++;
    FOR_EACH_SLOT(&world->state, LARIAT_ROPE, slot) {
        Rope *first = world->state.slots.items[slot].object;
        if (!span_next(world, first, LARIAT_ANCHOR) && !has_failed(world)) add_if_loaded(world, first);
    }
    for (uint32_t i = first_own; i < link->bodies.count && link->sections.count > 0; i++)
        add_ropes_of(world, link->bodies.items[i].own);
}
