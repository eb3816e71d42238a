// A rope's loads: the bodies that it is tied to, the solid bodies that it wraps, and its forces on obstacles.
#include "world/rope.h"

static Body *wrapped_body(const LariatWorld *world, const Node *wrap) {
    const Slot *slot = &world->state.slots.items[wrap->corner.obstacle];
    return slot->type == LARIAT_BODY && !wrap->is_stranded ? slot->object : NULL;
}

// No wraps at all, in a world with no solid body.
static uint32_t wraps_to_search(const LariatWorld *world, const Rope *rope) {
    return world->state.solid_bodies > 0 ? path_wrap_count(&rope->solver.path) : 0;
}

bool lr_rope_wraps_body(const LariatWorld *world, const Rope *rope, bool must_move) {
    for (uint32_t i = wraps_to_search(world, rope); i > 0; i--) {
        const Body *body = wrapped_body(world, &rope->solver.path.nodes.items[i]);
        if (body && (!must_move || body_is_movable(body))) return true;
    }
    return false;
}

bool lr_rope_has_load(const LariatWorld *world, const Rope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Body *body = rope->attachments[end].slot ? rope_body(world, rope, end) : NULL;
        if (body && body_is_movable(body)) return true;
    }
    return rope->has_slack && lr_rope_wraps_body(world, rope, true);
}

void lr_rope_wake_loads(LariatWorld *world, const Rope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *body = rope->attachments[end].slot ? rope_body(world, rope, end) : NULL;
        if (body) body_wake(world, body);
    }
    for (uint32_t i = wraps_to_search(world, rope); i > 0; i--) {
        Body *body = wrapped_body(world, &rope->solver.path.nodes.items[i]);
        if (body) body_wake(world, body);
    }
}

double lr_rope_first_tension(const Rope *rope) {
    const Nodes *nodes = &rope->solver.path.nodes;
    double share = 1, greatest = 1;
    for (uint32_t i = 1; i + 1 < nodes->count; i++)
        greatest = max_of(greatest, share = tension_after(&nodes->items[i], share));
    return rope->tension / greatest;
}

// Each leg pulls the two points at which it leaves and arrives toward each other.
void lr_rope_add_force(const LariatWorld *world, const Rope *rope, const Shape *shape, Vec *force,
                       double *torque) {
    const Nodes *nodes = &rope->solver.path.nodes;
    bool is_anchored = rope->attachments[LARIAT_ANCHOR].slot == shape->obstacle &&
                       rope_is_attached(world, rope, LARIAT_ANCHOR);
    double tension = lr_rope_first_tension(rope);
    for (uint32_t i = 0; i + 1 < nodes->count; i++) {
        const Node *leg = &nodes->items[i];
        if (i > 0) tension = tension_after(leg, tension);
        for (const Node *node = leg; node <= leg + 1; node++) {
            bool is_on_shape = node->reach != 0 ? node->corner.obstacle == shape->obstacle
                                                : node == nodes->items && is_anchored;
            if (!is_on_shape) continue;
            Vec pull = mul(leg->direction, node == leg ? tension : -tension);
            *force = add(*force, pull);
            *torque += cross(sub(node_contact(node, leg->direction), shape->pose.position), pull);
        }
    }
}
