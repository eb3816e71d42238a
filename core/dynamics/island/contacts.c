// The surfaces in a body's way. Only one that it touches, or that a sweep really hits, becomes a plane: a
// plane for every corner nearby would trip it up on the seams of a tiled floor.
#include "dynamics/island/carriers.h"

#include "geometry/one_way.h"
#include "geometry/planes.h"

// A corner's normal that is this near to a face's is only the seam between two tiles. A cosine.
#define SEAM_COSINE 0.9

// In a heap of more than EXACT_HEAP bodies, two may sink into each other by this share of a radius.
#define HEAP_SLOP 0.01

#define NOTABLE_DEPTH (32 * END_SKIN) // tolerances

static uint32_t index_of(const Island *island, const IslandBody *body) {
    return (uint32_t)(body - island->bodies.items);
}

static double clearance_of(const Body *body) {
    return max_of(body->clearance, END_SKIN * body->tolerance);
}

// Fills island->surfaces with all that a body can meet on its way, the bodies that it is paired with too.
static void find_surfaces(Island *island, const IslandBody *body, Vec shift, double reach,
                          bool with_obstacles) {
    island->surfaces.count = 0;
    if (is_dynamic(body) && with_obstacles)
        lr_find_body_surfaces(
            island, body,
            (Region){body->position, add(body->position, shift), body->body->clearance + reach});
    FOR_EACH_NEIGHBOUR(island, body->first_partner, partner) {
        const IslandBody *other = &island->bodies.items[partner->index];
        double most = body->body->clearance + other->body->clearance + island->standoff + reach +
                      taxicab(shift) + taxicab(other->shift) + NOTABLE_DEPTH * body->body->tolerance;
        if (max_norm(sub(other->position, body->position)) > most) continue;
        Edge disc = {other->position,
                     other->position,
                     other->body->clearance,
                     {other->body->base.slot, 0},
                     true,
                     false,
                     false,
                     0};
        if (is_dynamic(body) || is_dynamic(other))
            (void)array_push(island_memory(island), &island->surfaces,
                             (CarriedEdge){.edge = disc, .carrier = {.body = other}, .is_soft = true});
    }
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        double room = is_near_line(body) ? lr_standoff(island, body, surface, shift) : 0;
        surface->edge.radius += room;
        surface->is_soft |= room > 0;
    }
}

// A one-way surface holds only a body that has come down on its top. That is judged where the obstacle really
// is.
static bool can_stop(const Island *island, const IslandBody *body, const CarriedEdge *surface, Hit hit) {
    if (!surface->edge.is_one_way) return true;
    const Move *move = surface->carrier.move;
    if (move) {
        Vec tip = lr_carry_to_end(island, move, add(hit.point, hit.normal));
        hit.point = lr_carry_to_end(island, move, hit.point);
        hit.normal = sub(tip, hit.point);
        hit.edge.from = lr_carry_to_end(island, move, hit.edge.from);
        hit.edge.to = lr_carry_to_end(island, move, hit.edge.to);
    }
    Probe probe = lr_body_landing_probe(island->world, body->body);
    double radius = clearance_of(body->body);
    return lr_is_landing(&probe, probe_edges(&probe, region_round(hit.point, radius), 0), &hit, radius);
}

static Vec turned_with(const Island *island, const Carrier *carrier, Vec normal) {
    return carrier->move ? rotate(normal, from_angle(lr_carrier_spin(island, carrier) * island->driver_step))
                         : normal;
}

// At a seam, the face of one tile speaks for the next tile too.
static bool speaks_for(const BodyContact *contact, const BodyContact *other, double tolerance) {
    if (contact->carrier.body || other->carrier.body || contact->gap > other->gap + tolerance) return false;
    if (!contact->carrier.move != !other->carrier.move) return false;
    return dot(contact->normal, other->normal) >
           (contact->is_face && !other->is_face ? SEAM_COSINE : 1 - 1e-12);
}

// The body's contacts are those from `first` on.
static void add_resting(Island *island, uint32_t first, BodyContact contact, double tolerance) {
    BodyContact *contacts = island->contacts.items;
    for (uint32_t i = first; i < island->contacts.count; i++) {
        if (contacts[i].is_face >= contact.is_face && speaks_for(&contacts[i], &contact, tolerance)) return;
    }
    uint32_t kept = first;
    for (uint32_t i = first; i < island->contacts.count; i++) {
        if (!speaks_for(&contact, &contacts[i], tolerance)) contacts[kept++] = contacts[i];
    }
    island->contacts.count = kept;
    (void)array_push(island_memory(island), &island->contacts, contact);
}

static void link_contact(Island *island, IslandBody *body, uint32_t index) {
    island->contacts.items[index].next = body->first_contact;
    body->first_contact = index + 1;
}

void lr_find_contacts(Island *island, double reach) {
    island->contacts.count = 0;
    FOR_EACH_BODY(island, body) {
        uint32_t first = island->contacts.count;
        double tolerance = body->body->tolerance;
        find_surfaces(island, body, (Vec){0, 0}, reach, true);
        FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
            Contact found = edge_contact(&surface->edge, body->position);
            double gap = found.gap - clearance_of(body->body);
            // Rounding adds up faster between two things that move.
            if (gap > reach + (carrier_is_still(&surface->carrier) ? 2 : 4 * END_SKIN) * tolerance) continue;
            Hit touch = {.point = body->position,
                         .normal = found.normal,
                         .depth = -gap,
                         .edge = surface->edge,
                         .at_end = found.at_end};
            if (!can_stop(island, body, surface, touch)) continue;
            BodyContact contact = {.body = index_of(island, body),
                                   .edge = surface->edge.id,
                                   .carrier = surface->carrier,
                                   .normal = turned_with(island, &surface->carrier, found.normal),
                                   .gap = gap,
                                   .is_face = !found.at_end,
                                   .is_soft = surface->is_soft};
            add_resting(island, first, contact, END_SKIN * tolerance);
        }
        body->first_contact = 0;
        for (uint32_t i = first; i < island->contacts.count; i++) link_contact(island, body, i);
    }
}

double lr_island_overlap(Island *island) {
    double total = 0;
    FOR_EACH_BODY(island, body) {
        if (!body->first_partner && !is_near_line(body)) continue;
        find_surfaces(island, body, (Vec){0, 0}, 0, is_near_line(body));
        FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
            double depth = body->body->clearance - edge_contact(&surface->edge, body->position).gap;
            double slop = island->bodies.count > EXACT_HEAP && !is_near_line(body)
                              ? HEAP_SLOP * body->body->clearance
                              : 0;
            if (surface->is_soft && depth > slop + NOTABLE_DEPTH * body->body->tolerance) total += depth;
        }
    }
    return total;
}

// A moving surface that is a contact already needs no second one, though its row is met only to a tolerance.
static bool is_known(const Island *island, const IslandBody *body, const CarriedEdge *surface, Vec normal) {
    if (carrier_is_still(&surface->carrier)) return false;
    FOR_EACH_CONTACT_OF(island, body, contact) {
        if (same_corner(contact->edge, surface->edge.id)) return true;
        if (contact->carrier.move && surface->carrier.move == contact->carrier.move &&
            dot(contact->normal, normal) > 1 - 1e-9)
            return true;
    }
    return false;
}

// Each surface is seen from its own frame, where it stands still.
bool lr_first_contact(Island *island, const IslandBody *body, BodyContact *contact, double *share) {
    find_surfaces(island, body, body->shift, 0, true);
    double tolerance = body->body->tolerance;
    bool found = false;
    contact->is_face = false;
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        Vec from = body->position, to = carry(island, &surface->carrier, add(from, body->shift), 1, 0);
        Hit hit;
        if (!lr_cast_edge(&surface->edge, from, to, body->body->clearance, tolerance, &hit)) continue;
        Vec normal = turned_with(island, &surface->carrier, hit.normal);
        if (is_known(island, body, surface, normal) || !can_stop(island, body, surface, hit)) continue;
        // At a seam, the face of one tile and the corner of the next are met together, and only the face
        // tells the truth.
        double length = distance(from, to), later = found ? hit.travel - *share * length : -INFINITY;
        if (fabs(later) <= tolerance && hit.at_end == contact->is_face ? hit.at_end : later >= 0) continue;
        *contact = (BodyContact){.body = index_of(island, body),
                                 .edge = hit.edge.id,
                                 .carrier = surface->carrier,
                                 .normal = normal,
                                 .gap = dot(sub(from, hit.point), hit.normal) - hit.depth,
                                 .is_face = !hit.at_end,
                                 .row = NO_ROW};
        *share = hit.travel / length;
        found = true;
    }
    return found;
}

// The rows are met only to a tolerance, and a sweep stops at the least error.
static void keep_off_planes(const Island *island, IslandBody *body) {
    Planes planes;
    planes.count = 0;
    FOR_EACH_CONTACT_OF(island, body, contact) {
        if (carrier_is_still(&contact->carrier))
            planes_add(&planes, contact->normal, min_of(-contact->gap, END_SKIN * body->body->tolerance));
    }
    Vec shift;
    double tolerance = body->body->tolerance;
    if (planes.count > 0 && lr_planes_nearest(&planes, body->shift, tolerance / 4, &shift) &&
        norm(shift) <= norm(body->shift) + 4 * END_SKIN * tolerance)
        body->shift = shift;
}

bool lr_sweep_contacts(Island *island, bool may_add) {
    bool has_added = false;
    FOR_EACH_BODY(island, body) keep_off_planes(island, body);
    FOR_EACH_BODY(island, body) {
        BodyContact contact;
        double share;
        if (!lr_first_contact(island, body, &contact, &share)) continue;
        if (may_add && array_push(island_memory(island), &island->contacts, contact)) {
            link_contact(island, body, island->contacts.count - 1);
            has_added = true;
            continue;
        }
        if (is_dynamic(body)) body->shift = mul(body->shift, share);
        if (is_dynamic(contact.carrier.body)) {
            IslandBody *other = &island->bodies.items[index_of(island, contact.carrier.body)];
            other->shift = mul(other->shift, share);
        }
    }
    return has_added;
}
