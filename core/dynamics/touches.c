// The surfaces in a body's way. Only one that it touches, or that a sweep really hits, becomes a plane: a
// plane for every corner nearby would trip it up on the seams of a tiled floor.
#include "dynamics/rig.h"
#include "geometry/cast.h"
#include "geometry/planes.h"

_Static_assert((int)MAX_CONTACTS <= (int)MAX_PLANES, "each touch needs a plane");

// Null unless the obstacle has moved since the last update. A move from before the body came only set the
// scene.
static const Shape *mover_of(const Rig *rig, const Member *member, uint32_t obstacle) {
    const State *state = &rig->world->state;
    if (state->last_move != state->period) return NULL;
    const Shape *shape = state->slots.items[obstacle].object;
    return shape->moved_in == state->period && shape->moved_at >= member->body->now.placed_at ? shape : NULL;
}

// Where a mover takes a point from the start of the step, in this much time.
static Vec carried(const Rig *rig, const Shape *mover, Vec point, double time, Vec *turn) {
    Vec travel = sub(mover->pose.position, mover->moved_from.position);
    Vec pivot = add_scaled(mover->pose.position, travel, -rig->left / rig->dt);
    double angle = (mover->pose.angle - mover->moved_from.angle) * time / rig->dt;
    *turn = angle == 0 ? (Vec){1, 0} : from_angle(angle);
    return add(add_scaled(pivot, travel, time / rig->dt), rotate(sub(point, pivot), *turn));
}

// Where the body would be if it had not been pushed ahead of time.
static Vec timely_position(const Rig *rig, const Member *member) {
    return add_scaled(member->body->now.position, member->repayment, -rig->left);
}

// Taken at the body's centre, so that a rider turns with its platform.
static Vec surface_velocity(const Rig *rig, const Member *member, uint32_t obstacle) {
    const Shape *mover = mover_of(rig, member, obstacle);
    if (!mover) return (Vec){0, 0};
    Vec point = timely_position(rig, member), turn;
    return mul(sub(carried(rig, mover, point, rig->step, &turn), point), 1 / rig->step);
}

static Contact contact_at(const Body *body, const Edge *edge, Vec point) {
    Contact contact = edge_contact(edge, point);
    contact.gap -= max_of(body->clearance, END_SKIN * body->tolerance);
    return contact;
}

// At a seam, the face of one tile speaks for the next tile too.
static bool speaks_for(const Touch *touch, const Touch *other, double tolerance) {
    if (touch->is_behind != other->is_behind || touch->gap > other->gap + tolerance) return false;
    return dot(touch->normal, other->normal) > (touch->is_face && !other->is_face ? 0.9 : 1 - 1e-12);
}

static void add_touch(Member *member, Touch touch) {
    double tolerance = END_SKIN * member->body->tolerance;
    int kept = 0;
    for (int i = 0; i < member->touch_count; i++) {
        if (member->touches[i].is_face >= touch.is_face && speaks_for(&member->touches[i], &touch, tolerance))
            return;
    }
    for (int i = 0; i < member->touch_count; i++) {
        if (!speaks_for(&touch, &member->touches[i], tolerance)) member->touches[kept++] = member->touches[i];
    }
    if (kept < MAX_CONTACTS) member->touches[kept++] = touch;
    member->touch_count = kept;
}

// An obstacle is at the end of its move throughout the update. One that moves away must still hold its rider
// up, so it is also seen where it would be by now.
static void look_behind(const Rig *rig, Member *member, const Edge *edge, Vec normal) {
    const Shape *mover = mover_of(rig, member, edge->id.obstacle);
    if (!mover) return;
    Vec turn, seen = carried(rig, mover, timely_position(rig, member), rig->left, &turn);
    Contact contact = contact_at(member->body, edge, seen);
    Vec velocity = surface_velocity(rig, member, edge->id.obstacle);
    double within = contact.at_end ? 1e-3 * member->body->clearance
                                   : 2 * rig->step * distance(member->body->now.velocity, velocity);
    if (contact.gap > within + END_SKIN * member->body->tolerance || dot(contact.normal, normal) < 0.5)
        return;
    add_touch(member, (Touch){.obstacle = edge->id.obstacle,
                              .normal = rotate(contact.normal, (Vec){turn.x, -turn.y}),
                              .velocity = velocity,
                              .gap = contact.gap,
                              .is_face = !contact.at_end,
                              .is_behind = true});
}

void lr_find_touches(const Rig *rig, Member *member, bool in_time) {
    Body *body = member->body;
    Probe probe = lr_body_probe(rig->world, body);
    double skin = 2 * probe.tolerance, horizon = skin;
    if (in_time && rig->world->state.last_move == rig->world->state.period)
        horizon += 2 * rig->left * (norm(body->now.velocity) + norm(member->acceleration) * rig->left);
    const Edges *edges =
        probe_edges(&probe, region_round(body->now.position, body->clearance + horizon), 2 * body->clearance);
    member->touch_count = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        Contact contact = contact_at(body, edge, body->now.position);
        if (contact.gap > horizon) continue;
        if (contact.gap > skin) {
            look_behind(rig, member, edge, contact.normal);
            continue;
        }
        Touch touch = {edge->id.obstacle, contact.normal, .gap = contact.gap, .is_face = !contact.at_end};
        if (in_time) touch.velocity = surface_velocity(rig, member, touch.obstacle);
        add_touch(member, touch);
    }
}

// The rules are met only to a tolerance, and a sweep stops at the least error.
static void keep_off_planes(Member *member) {
    Planes planes;
    planes.count = 0;
    for (int i = 0; i < member->touch_count; i++) {
        if (!member->touches[i].is_behind)
            planes_add(&planes, member->touches[i].normal, -member->touches[i].gap);
    }
    Vec shift;
    double tolerance = member->body->tolerance;
    if (lr_planes_nearest(&planes, member->shift, tolerance / 4, &shift) &&
        norm(shift) <= norm(member->shift) + 4 * END_SKIN * tolerance)
        member->shift = shift;
}

bool lr_meets_surface(const Rig *rig, Member *member, bool in_time, bool may_add) {
    Body *body = member->body;
    Probe probe = lr_body_probe(rig->world, body);
    Vec from = body->now.position;
    Hit hit;
    keep_off_planes(member);
    if (!lr_cast(&probe, from, add(from, member->shift), body->clearance, &hit)) return false;
    member->shift = sub(hit.point, from);
    if (!may_add || member->touch_count == MAX_CONTACTS) return false;
    Touch touch = {hit.edge.id.obstacle, hit.normal, .gap = -dot(member->shift, hit.normal) - hit.depth,
                   .is_face = !hit.at_end, .rule = NO_RULE};
    if (in_time) touch.velocity = surface_velocity(rig, member, touch.obstacle);
    member->touches[member->touch_count++] = touch;
    return true;
}
