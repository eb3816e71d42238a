// Bodies that ride moving obstacles. A platform has one velocity for a whole update, so to a rider its
// acceleration is a jolt at the start of each. Taken literally, that would make the rider hop, and slip while
// it is in the air.
#include "dynamics/island/carriers.h"

// A gap that a rider would fall in this many seconds is still a contact.
#define HOP_TIME (1 / 40.0)

// The part of the platform's change in velocity, Δu, that the contact could have passed on had it been spread
// over the update.
static Vec gentle_change(const Island *island, const IslandBody *body, const ContactRecord *contact) {
    const Shape *shape = ref_find(island->world, contact->other, LARIAT_OBSTACLE);
    if (!shape) return (Vec){0, 0};
    Carrier carrier = {.move = lr_move_seen(island, shape->obstacle, body->body->now.placed_at)};
    Vec change = sub(lr_carrier_velocity_at(island, &carrier, body->position, 0), contact->velocity);
    double rise = dot(change, contact->normal), slip = dot(change, perp(contact->normal));
    double load = rise - dot(body->acceleration, contact->normal) * island->dt;
    if (load <= 0) return (Vec){0, 0};
    bool sticks = fabs(slip) <= body->body->friction * shape->friction_scale * load;
    return add_scaled(mul(contact->normal, min_of(rise, 0)), perp(contact->normal), sticks ? slip : 0);
}

// In the platform's frame there is no jolt, but an acceleration of -Δu/dt. The two add up to no impulse.
void lr_smooth_ride(const Island *island, IslandBody *body) {
    const ContactRecord *support = NULL, *contacts = body->body->contacts;
    for (const ContactRecord *contact = contacts; contact < contacts + body->body->contact_count; contact++) {
        if (dot(contact->normal, body->acceleration) <
            (support ? dot(support->normal, body->acceleration) : 0))
            support = contact;
    }
    if (!support) return;
    Vec change = gentle_change(island, body, support);
    body->velocity = add(body->velocity, change);
    body->acceleration = add_scaled(body->acceleration, change, -1 / island->dt);
}

void lr_keep_footing(Island *island, IslandBody *model) {
    Body *body = model->body;
    if (body->contact_count == 0 || model->touched_count > 0 || !island->movers.root) return;
    Vec fall = mul(model->acceleration, HOP_TIME * HOP_TIME / 2);
    BodyContact contact;
    double share;
    island->driver_step = 0;
    FOR_EACH_BODY(island, other) other->shift = (Vec){0, 0};
    model->shift = sub(clamped(add(model->position, fall)), model->position);
    model->first_contact = 0;
    if (lr_first_contact(island, model, &contact, &share) && contact.carrier.move)
        lr_note_contact(island, model, contact.edge.obstacle, contact.normal, 0, (Vec){0, 0});
}
