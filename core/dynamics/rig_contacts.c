// The contacts that a body reports after an update.
#include "dynamics/rig.h"
#include "geometry/cast.h"

// A platform moves at one speed for a whole update, so a rider hops whenever it speeds up downward. A gap
// that the body would fall in this many seconds is still a contact.
#define HOP_TIME (1 / 40.0)

void lr_note_contact(LariatWorld *world, Body *body, uint32_t obstacle, Vec normal) {
    ContactRecord contact = {slot_ref(world, obstacle), add(normal, (Vec){0, 0})};
    int index = 0;
    while (index < body->contact_count && dot(body->contacts[index].normal, contact.normal) < 0.95) index++;
    if (index == MAX_CONTACTS) index--;
    if (index == body->contact_count) body->contact_count++;
    body->contacts[index] = contact;
}

void lr_note_footing(const Rig *rig, const Member *member) {
    const State *state = &rig->world->state;
    Body *body = member->body;
    if (!member->had_contact || body->contact_count > 0 || state->last_move != state->period) return;
    Vec from = body->now.position, fall = mul(member->acceleration, HOP_TIME * HOP_TIME / 2);
    Probe probe = lr_body_probe(rig->world, body);
    Hit hit;
    if (!lr_cast(&probe, from, clamped(add(from, fall)), body->clearance, &hit)) return;
    const Shape *shape = state->slots.items[hit.edge.id.obstacle].object;
    if (shape->moved_in == state->period) lr_note_contact(rig->world, body, hit.edge.id.obstacle, hit.normal);
}
