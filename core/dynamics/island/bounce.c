// What follows an impact: the record of it, its event and its bounce.
#include "dynamics/island/carriers.h"

// Two contacts whose normals are nearer than this cosine count as one, as on the tiles of a floor.
#define SAME_CONTACT 0.95

static int find_record(const ContactRecord *records, int count, Vec normal) {
    int index = 0;
    while (index < count && dot(records[index].normal, normal) < SAME_CONTACT) index++;
    return index;
}

// A contact goes on while it is with much the same normal, or slides round the same thing.
static bool goes_on(const ContactRecord *records, int count, ContactRecord contact) {
    for (int i = 0; i < count; i++) {
        if (dot(records[i].normal, contact.normal) >
            (records[i].other.slot == contact.other.slot ? 0.5 : SAME_CONTACT))
            return true;
    }
    return false;
}

void lr_note_contact(Island *island, IslandBody *body, uint32_t other, Vec normal, double speed, Vec force) {
    LariatWorld *world = island->world;
    const Body *real = body->body;
    Carrier carrier = {.move = lr_move_seen(island, other, real->now.placed_at)};
    ContactRecord contact = {slot_ref(world, other), add(normal, (Vec){0, 0}),
                             lr_carrier_velocity_at(island, &carrier, body->position, 1), force};
    if (real->reports_hits && !goes_on(body->touched, body->touched_count, contact) &&
        !goes_on(real->contacts, real->contact_count, contact)) {
        LariatEvent hit = {.type = LARIAT_HIT,
                           .source = world_handle(world, real->base.slot),
                           .obstacle = {world_handle(world, other)},
                           .normal = contact.normal,
                           .speed = speed};
        (void)array_push(island_memory(island), &island->hits, hit);
    }
    int index = find_record(body->touched, body->touched_count, contact.normal);
    if (index == MAX_CONTACTS) index--;
    if (index == body->touched_count) body->touched_count++;
    body->touched[index] = contact;
}

static Vec other_velocity(const Island *island, const BodyContact *contact, bool at_start) {
    if (at_start && contact->carrier.body) return contact->carrier.body->start_velocity;
    return carrier_velocity(island, &contact->carrier, island->bodies.items[contact->body].position);
}

// The speed at which the two met:  v² = v0² + 2 a gap.
static double impact_speed(const Island *island, const BodyContact *contact) {
    double speed =
        dot(sub(other_velocity(island, contact, true), island->bodies.items[contact->body].start_velocity),
            contact->normal);
    return speed > 0
               ? sqrt(max_of(speed * speed + 2 * contact_pressure(island, contact) * max_of(contact->gap, 0),
                             0))
               : 0;
}

// The speed that a contact lacks for its bounce. There is none that would not outlast the weight for two
// steps.
static double lacking_speed(const Island *island, const BodyContact *contact) {
    double restitution = contact_restitution(island, contact);
    double speed = restitution > 0 && contact->impulse > 0 ? restitution * impact_speed(island, contact) : 0;
    if (speed == 0 || speed <= contact_pressure(island, contact) * LONGEST_STEP) return 0;
    return speed -
           dot(sub(island->bodies.items[contact->body].velocity, other_velocity(island, contact, false)),
               contact->normal);
}

// No more than the restitution times the impulse that stopped them (Poisson's rule), so that a heap gains no
// energy.
static bool bounce_pair(Island *island, const BodyContact *contact) {
    IslandBody *body = &island->bodies.items[contact->body],
               *other = &island->bodies.items[contact->carrier.body - island->bodies.items];
    double impulse = min_of(lacking_speed(island, contact) / (1 / body->mass + 1 / other->mass),
                            contact_restitution(island, contact) * contact->impulse);
    if (!(impulse > 0)) return false;
    body->velocity = add_scaled(body->velocity, contact->normal, impulse / body->mass);
    other->velocity = add_scaled(other->velocity, contact->normal, -impulse / other->mass);
    return true;
}

static bool bounce_off_surfaces(Island *island, IslandBody *body) {
    Vec stopped = body->velocity, frame = {0, 0};
    FOR_EACH_CONTACT_OF(island, body, contact) {
        double lack = contact->carrier.body ? 0 : lacking_speed(island, contact);
        if (lack <= 0) continue;
        body->velocity = add_scaled(body->velocity, contact->normal, lack);
        frame = other_velocity(island, contact, false);
    }
    if (same_point(stopped, body->velocity)) return false;
    // Bounces off two surfaces at once must not add up to more than came in.
    Vec before = sub(body->start_velocity, frame), after = sub(body->velocity, frame);
    double most = sqrt(max_of(
        dot(before, before) + 2 * dot(body->acceleration, add_scaled(body->shift, frame, -island->step)), 0));
    most = max_of(most, distance(stopped, frame));
    if (norm(after) > most) body->velocity = add_scaled(frame, after, most / norm(after));
    return true;
}

// A solid body stands on a rope that pulls.
static void note_ropes(Island *island, const IslandRope *rope) {
    const Node *nodes = rope->path.nodes.items;
    for (uint32_t i = 1; i + 1 < rope->path.nodes.count; i++) {
        const IslandBody *solid = node_body(island, rope, i);
        if (!solid) continue;
        Vec normal =
            mul(perp(rotate(nodes[i - 1].direction, from_angle(nodes[i].span / 2))), sign_of(nodes[i].reach));
        lr_note_contact(island, &island->bodies.items[solid - island->bodies.items],
                        rope->rope->solver.viewer, normal, max_of(-dot(solid->start_velocity, normal), 0),
                        (Vec){0, 0});
    }
}

bool lr_island_bounce(Island *island) {
    bool has_bounced = false;
    FOR_EACH_CONTACT(island, contact) {
        if (contact->impulse == 0 && contact->row == NO_ROW) continue;
        IslandBody *body = &island->bodies.items[contact->body];
        const IslandBody *other = contact->carrier.body;
        double speed = impact_speed(island, contact);
        island->has_contacts = true;
        if (is_dynamic(body))
            lr_note_contact(island, body, contact->edge.obstacle, contact->normal, speed, contact->force);
        if (other)
            lr_note_contact(island, &island->bodies.items[other - island->bodies.items],
                            body->body->base.slot, neg(contact->normal), speed, contact->force);
        if (other) has_bounced |= bounce_pair(island, contact);
    }
    FOR_EACH_BODY(island, body) {
        if (is_dynamic(body) && body->body->restitution > 0) has_bounced |= bounce_off_surfaces(island, body);
    }
    FOR_EACH_ROPE(island, rope) {
        if (rope->first_solid && rope->impulse > 0) note_ropes(island, rope);
    }
    return has_bounced;
}
