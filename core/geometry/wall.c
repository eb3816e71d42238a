#include "geometry/wall.h"

#include "base/hash_set.h"

// Tangents face these ways, so that all walks round a corner soon meet at the same points. A round corner
// takes all twelve, which overstates its arc by 2%. A sharp one is only as large as the disc, and takes four.
enum { COMPASS_POINTS = 12, SHARP_STRIDE = 3 };
#define ROOT_3_HALVES 0.8660254037844386
#define LEAST_TURN 1e-3    // rad; a point of the compass that is nearer than this is skipped
#define SAME_FACING 1e-9   // rad; normals closer than this differ only by rounding
#define POLYGON_REACH 1.42 // radii from a corner to a vertex of its polygon: the root of 2, and some

Wall lr_wall_at(const Hit *hit, double way) {
    Vec from = hit->edge.from, to = hit->edge.to;
    Wall wall = {from, to, hit->edge.radius, hit->normal, way};
    bool is_for_to = hit->at_end ? distance(hit->point, to) < distance(hit->point, from)
                                 : dot(wall_heading(&wall), sub(to, from)) > 0;
    return is_for_to ? (Wall){to, from, wall.radius, wall.normal, way} : wall;
}

// How far the wall must turn to face this way: from a quarter turn back to three quarters on.
static double turn_to(const Wall *wall, Vec normal) {
    double turn = wall->way * angle_between(wall->normal, normal);
    return turn < -PI / 2 ? turn + 2 * PI : turn;
}

static Vec next_compass_point(const Wall *wall) {
    static const Vec quadrant[] = {{1, 0}, {ROOT_3_HALVES, 0.5}, {0.5, ROOT_3_HALVES}};
    int stride = wall->radius > 0 ? 1 : SHARP_STRIDE;
    double steps = (wall->way * angle_of(wall->normal) + LEAST_TURN) / (2 * PI / COMPASS_POINTS * stride);
    int index = ((int)wall->way * ((int)floor(steps) + 1) * stride + COMPASS_POINTS) % COMPASS_POINTS;
    Vec point = quadrant[index % 3];
    for (int quarters = index / 3; quarters > 0; quarters--) point = perp(point);
    return point;
}

// A tangent that faces something squarely keeps the polygon clear of it.
static void face_first(const Wall *wall, Vec toward, Vec *next) {
    double turn = turn_to(wall, toward);
    if (turn > SAME_FACING && turn < turn_to(wall, *next)) *next = toward;
}

// Returns where this tangent meets the next, and makes the wall that one.
static Vec advance(const Probe *probe, Wall *wall, double radius, Vec spared) {
    double clearance = max_of(radius, END_SKIN * probe->tolerance), reach = wall->radius + clearance;
    Vec corner = wall->end, next = next_compass_point(wall);
    if (distance(corner, spared) < POLYGON_REACH * reach)
        face_first(wall, unit_or(sub(spared, corner), next), &next);
    const Edges *edges = probe_edges(probe, region_round(corner, POLYGON_REACH * reach + clearance), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        Contact contact = edge_contact(&edges->items[i], corner);
        double room = contact.gap - clearance;
        if (room >= reach - probe->tolerance && room < POLYGON_REACH * reach)
            face_first(wall, neg(contact.normal), &next);
    }
    if (!same_point(corner, wall->other_end)) {
        Vec face = mul(perp(unit_or(sub(wall->other_end, corner), next)), -wall->way);
        if (turn_to(wall, face) <= turn_to(wall, next) + SAME_FACING) {
            next = face;
            wall->end = wall->other_end;
            wall->other_end = corner;
        }
    }
    // Tangents with unit normals a and b meet at r (a + b) / (1 + a·b) from the centre.
    Vec vertex = add_scaled(corner, add(wall->normal, next), reach / (1 + dot(wall->normal, next)));
    wall->normal = next;
    return vertex;
}

Stride lr_wall_stride(const Probe *probe, Vec from, Wall wall, double radius, Vec spared) {
    Stride stride = {.wall = wall};
    stride.point = stride.vertex = advance(probe, &stride.wall, radius, spared);
    // In a gap of exactly the disc's width, two corners share a vertex.
    stride.name = hash_point(hash_point(wall.way > 0, wall.end), stride.vertex);
    nearby_trim(probe->nearby, distance(from, stride.vertex), radius);
    Hit hit;
    stride.is_stopped = lr_cast(probe, from, stride.vertex, radius, &hit);
    if (stride.is_stopped) {
        stride.point = hit.point;
        stride.wall = lr_wall_at(&hit, wall.way);
        stride.name = hash_point(hash_point(stride.name, hit.edge.from), hit.edge.to);
    }
    return stride;
}
