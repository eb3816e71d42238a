// The rows of contacts. With the normal n toward body a, and u the velocity of the surface or of the other
// body:
//
//     contact    n · (v - u) >= -gap / h
//     friction   t · (v - u)  = 0,    |λ| <= μ λ_contact
#include "dynamics/island/carriers.h"

// Friction may take this share of the pull with which a winch or a driver drags a body along a surface. Any
// more would lock it there, as under a ledge, where a real disc would roll.
#define MAX_BRAKING 0.5

static double friction_of(const Island *island, const BodyContact *contact) {
    const IslandBody *body = &island->bodies.items[contact->body];
    double friction = body->body->friction;
    if (contact->carrier.body) {
        friction = sqrt(friction * contact->carrier.body->body->friction);
    } else if (friction > 0 && world_shape(island->world, contact->edge.obstacle)) {
        friction *= world_shape(island->world, contact->edge.obstacle)->friction_scale;
    }
    double pressing = -dot(body->towed_along, contact->normal);
    return pressing > 0
               ? min_of(friction, MAX_BRAKING * fabs(cross(body->towed_along, contact->normal)) / pressing)
               : friction;
}

// Adds the terms of  direction · (v - u),  and returns the part of  direction · u  that no row can change.
static double add_terms(Island *island, const BodyContact *contact, Vec direction) {
    const IslandBody *body = &island->bodies.items[contact->body], *other = contact->carrier.body;
    lr_rows_add_term(island_memory(island), &island->system, body->dof, direction);
    if (other) lr_rows_add_term(island_memory(island), &island->system, other->dof, neg(direction));
    Vec driven =
        is_dynamic(other) ? (Vec){0, 0} : carrier_velocity(island, &contact->carrier, body->position);
    if (!is_dynamic(body)) driven = sub(driven, body->velocity);
    island->driver_speed = max_of(island->driver_speed, norm(driven));
    return dot(driven, direction);
}

// Whether the step has brought the two together.
static bool is_closed(const Island *island, const BodyContact *contact) {
    const IslandBody *body = &island->bodies.items[contact->body];
    Vec start = sub(body->position, body->shift),
        shift = sub(body->position, carry(island, &contact->carrier, start, 0, 1));
    return contact->impulse > 0 || contact->gap + dot(shift, contact->normal) <= 2 * body->body->tolerance;
}

// What it bore in the last step.
static Vec last_force(const IslandBody *body, const BodyContact *contact) {
    bool is_first = body->touched_count == 0;
    const ContactRecord *records = is_first ? body->body->contacts : body->touched;
    for (int i = 0; i < (is_first ? body->body->contact_count : body->touched_count); i++) {
        if (records[i].other.slot == contact->edge.obstacle && dot(records[i].normal, contact->normal) > 0.9)
            return records[i].force;
    }
    return (Vec){0, 0};
}

static void add_rows(Island *island, BodyContact *contact, Phase phase) {
    const IslandBody *body = &island->bodies.items[contact->body];
    double gap = contact->gap > 2 * body->body->tolerance ? contact->gap : 0;
    Row row = row_at_least(0);
    row.driven_velocity = add_terms(island, contact, contact->normal);
    row.state = gap == 0 || contact->row == NO_ROW || contact->impulse > 0 ? ROW_ON_TARGET : ROW_AT_MIN;
    ask_velocity(island, &row, row.driven_velocity - (phase == PHASE_REST ? 0 : gap / island->step));
    // Bodies that have sunk into each other are parted by position alone, which gives them no speed.
    if (phase == PHASE_PROJECT && contact->is_soft && contact->gap < 0)
        ask_velocity(island, &row, -contact->gap);
    Vec guess = phase == PHASE_PROJECT ? (Vec){0, 0} : mul(last_force(body, contact), island->step / 2);
    row.guess = guess.x;
    contact->row = lr_rows_add(island_memory(island), &island->system, row);
    double friction = phase == PHASE_PROJECT ? 0 : friction_of(island, contact);
    contact->has_friction = friction > 0 && contact->row != NO_ROW;
    if (!contact->has_friction) return;
    row = row_exactly(add_terms(island, contact, perp(contact->normal)), 0);
    row.friction = friction;
    row.guess = guess.y;
    row.loads[0] = row.loads[1] = contact->row;
    lr_rows_add(island_memory(island), &island->system, row);
}

void lr_add_contact_rows(Island *island, Phase phase) {
    FOR_EACH_CONTACT(island, contact) {
        if (phase != PHASE_REST || is_closed(island, contact)) {
            add_rows(island, contact, phase);
        } else {
            contact->row = NO_ROW;
        }
    }
}

void lr_island_list_rows(Island *island, Phase phase) {
    Memory *memory = island_memory(island);
    if (!lr_rows_clear(memory, &island->system)) return;
    FOR_EACH_BODY(island, body) {
        body->dof =
            is_dynamic(body) ? lr_rows_add_dof(memory, &island->system, body->mass, body->velocity) : 0;
        body->towed_along = (Vec){0, 0};
    }
    island->end_of_body_dofs = island->system.dofs.count;
    island->driver_speed = island->ground_friction = 0;
    FOR_EACH_CONTACT(island, contact) {
        const IslandBody *body = &island->bodies.items[contact->body];
        if (phase != PHASE_PROJECT && is_dynamic(body))
            island->ground_friction +=
                friction_of(island, contact) * body->mass * max_of(contact_pressure(island, contact), 0);
    }
    lr_add_rope_rows(island, phase);
    lr_add_contact_rows(island, phase);
}
