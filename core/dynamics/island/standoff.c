// Solid bodies leave room for the lines that run between them and other solids, so that they never pinch one.
// A surface then counts as that much thicker.
#include "dynamics/island/carriers.h"

// A path lies within the ellipse about its ends.
static bool may_pass_within(const IslandRope *rope, Vec point, double reach) {
    return distance(path_end(&rope->path, LARIAT_ANCHOR), point) +
               distance(path_end(&rope->path, LARIAT_HAND), point) <=
           path_length(&rope->path) + 2 * (reach + rope->slop);
}

// The two points are on the body and on the other solid.
static double room_for_ropes(const Island *island, const IslandBody *body, const Shape *other, Vec from,
                             Vec to) {
    Vec middle = lerp(from, to, 0.5);
    double room = 0, reach = distance(from, to) / 2;
    FOR_EACH_NEIGHBOUR(island, body->first_rope, neighbour) {
        const IslandRope *rope = &island->ropes.items[neighbour->index];
        double thickness = rope_standoff(&rope->rope->solver);
        if (thickness > room && may_pass_within(rope, middle, reach + rope->slop) &&
            distance(lr_path_nearest(&rope->path, middle).point, middle) < reach + rope->slop &&
            lr_slot_sees(island->world, rope->rope->solver.viewer, other))
            room = thickness;
    }
    return room;
}

// How near a segment comes to the y axis between two heights.
static double nearest_to_axis(Vec from, Vec to, double low, double high) {
    if (max_of(from.y, to.y) < low || min_of(from.y, to.y) > high) return INFINITY;
    double slope = from.y == to.y ? 0 : (to.x - from.x) / (to.y - from.y);
    double first = from.x + slope * (clamp(from.y, low, high) - from.y),
           last = to.x + slope * (clamp(to.y, low, high) - to.y);
    return first * last <= 0 ? 0 : min_of(fabs(first), fabs(last));
}

// How far a bead of radius r stands proud of a disc of radius R, when it touches it at d from the axis:
//
//     sqrt((R + r)² - d²) - R
static double height_on(double radius, double bead, double offset) {
    return radius == INFINITY ? bead
                              : sqrt(max_of((radius + bead) * (radius + bead) - offset * offset, 0)) - radius;
}

// A chain may end between the two, so the room grows as the body comes over it, and it rides up without a
// jolt.
static double room_for_chains(const Island *island, const IslandBody *body, const Shape *other, Vec foot,
                              Vec normal, double other_radius) {
    // The links are where the real body last left them, and it will sweep along all that are below it.
    double room = 0, top = max_of(dot(sub(body->body->now.position, foot), normal), body->body->radius);
    Vec turn = {normal.y, normal.x}; // from the normal to the y axis
    FOR_EACH_NEIGHBOUR(island, body->first_link, neighbour) {
        const NearLink *link = &island->links.items[neighbour->index];
        const Strand *strand = link->strand;
        double offset =
            nearest_to_axis(rotate(sub(link->from, foot), turn), rotate(sub(link->to, foot), turn),
                            other_radius < INFINITY ? -other_radius : 0, top);
        double needed = offset == 0 ? chain_standoff(strand)
                                    : height_on(body->body->radius, strand->radius, offset) +
                                          height_on(other_radius, strand->radius, offset);
        if (needed > room && lr_slot_sees(island->world, strand->viewer, other)) room = needed;
    }
    return room;
}

// At the point of the surface that is nearest to the body after a shift.
static double standoff_after(const Island *island, const IslandBody *body, const CarriedEdge *surface,
                             const Shape *other, Vec shift) {
    Vec place = carry(island, &surface->carrier, add(body->position, shift), max_norm(shift) > 0, 0);
    Contact contact = edge_contact(&surface->edge, place);
    Vec to = add_scaled(place, contact.normal, -contact.gap);
    Vec from =
        add_scaled(body->position, unit_or(sub(to, body->position), contact.normal), body->body->clearance);
    return max_of(room_for_ropes(island, body, other, from, to),
                  room_for_chains(island, body, other, to, contact.normal,
                                  contact.at_end ? surface->edge.radius : INFINITY));
}

double lr_standoff(const Island *island, const IslandBody *body, const CarriedEdge *surface, Vec shift) {
    const Shape *other = world_shape(island->world, surface->edge.id.obstacle);
    if (!other) return 0;
    double room = standoff_after(island, body, surface, other, (Vec){0, 0});
    return max_norm(shift) > 0 ? max_of(room, standoff_after(island, body, surface, other, shift)) : room;
}
