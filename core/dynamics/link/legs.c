// Reads a line's taut paths as legs between the bodies of a solve.
#include "dynamics/link/link.h"
#include "world/grip.h"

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
    if (rider) return world->link->rigids.items[rider->rigid].body;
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
    uint32_t first_leg = link->legs.count, from = body_in(world, node_holder(world, span, 0));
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
    section.has_limit = true;
    (void)array_push(memory, &link->sections, section);
}

void lr_link_add_line(LariatWorld *world, Rope *first) {
    RigidLink *link = world->link;
    uint32_t first_section = link->sections.count;
    FOR_EACH_SPAN(world, first, span) {
        if (lr_link_claim(world, span->base.slot)) add_span(world, span);
    }
    uint32_t first_leg = has_failed(world) ? 0 : link->sections.items[first_section].first_leg;
    for (uint32_t i = first_section, end = link->sections.count; i < end && !has_failed(world); i++) {
        Section strut = link->sections.items[i];
        if (!strut.has_limit) continue;
        strut.first_leg = first_leg;
        strut.side = -1;
        first_leg = strut.end_leg;
        if (strut.span->settings.min_length > 0)
            (void)array_push(world_memory(world), &link->sections, strut);
    }
}
