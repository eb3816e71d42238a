#include "box2d.h"

#include <box2d/box2d.h>
#include <vector>

static const double METER = 30; // pixels, as in love.physics

static b2Vec2 in_meters(LariatVec point) {
    return {float(point.x / METER), float(point.y / METER)};
}

struct Box2d {
    b2World world;
    std::vector<b2Body *> beads;
    float friction = 0;
};

static b2Body *add_round_body(Box2d *peer, const b2BodyDef &def, double radius, double mass, int16 group) {
    b2CircleShape shape;
    shape.m_radius = float(radius / METER);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = float(mass) / (b2_pi * shape.m_radius * shape.m_radius);
    fixture.friction = peer->friction;
    fixture.filter.groupIndex = group;
    b2Body *body = peer->world.CreateBody(&def);
    body->CreateFixture(&fixture);
    return body;
}

Box2d *box2d_create(LariatVec gravity) {
    return new Box2d{{in_meters(gravity)}, {}};
}

void box2d_destroy(Box2d *peer) {
    delete peer;
}

void box2d_add_disc(Box2d *peer, LariatVec center, double radius) {
    b2BodyDef def;
    def.position = in_meters(center);
    add_round_body(peer, def, radius, 0, 0);
}

void box2d_add_rectangle(Box2d *peer, LariatVec low, LariatVec high) {
    b2BodyDef def;
    def.position = 0.5f * (in_meters(low) + in_meters(high));
    b2Vec2 half = in_meters(high) - def.position;
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    peer->world.CreateBody(&def)->CreateFixture(&shape, 0)->SetFriction(peer->friction);
}

void box2d_set_friction(Box2d *peer, double friction) {
    peer->friction = float(friction);
}

void box2d_add_ball(Box2d *peer, LariatVec center, double radius, double damping, bool is_solid) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = in_meters(center);
    def.linearDamping = float(damping);
    def.fixedRotation = true;
    peer->beads.push_back(add_round_body(peer, def, radius, 1, is_solid ? 0 : -1));
}

void box2d_tie(Box2d *peer, size_t bead, size_t other) {
    b2Body *a = peer->beads[bead], *b = peer->beads[other];
    b2DistanceJointDef rope;
    rope.Initialize(a, b, a->GetPosition(), b->GetPosition());
    rope.minLength = 0;
    peer->world.CreateJoint(&rope);
}

void box2d_set_velocity(Box2d *peer, size_t bead, LariatVec velocity) {
    peer->beads[bead]->SetLinearVelocity(in_meters(velocity));
}

void box2d_pin(Box2d *peer, size_t bead) {
    peer->beads[bead]->SetType(b2_staticBody);
}

void box2d_unpin(Box2d *peer, size_t bead) {
    peer->beads[bead]->SetType(b2_dynamicBody);
}

void box2d_add_chain(Box2d *peer, const LariatVec *beads, size_t count, double radius, double bead_mass,
                     double end_mass, double damping) {
    const int16 no_self_collision = -1; // as in Lariat
    for (size_t i = 0; i < count; i++) {
        b2BodyDef def;
        def.type = i == 0 ? b2_staticBody : b2_dynamicBody;
        def.position = in_meters(beads[i]);
        def.linearDamping = float(damping);
        def.fixedRotation = true;
        double mass = bead_mass + (i + 1 == count ? end_mass : 0);
        b2Body *bead = add_round_body(peer, def, radius, mass, no_self_collision);
        if (i > 0) {
            b2DistanceJointDef link;
            link.Initialize(peer->beads.back(), bead, peer->beads.back()->GetPosition(), def.position);
            peer->world.CreateJoint(&link);
        }
        peer->beads.push_back(bead);
    }
}

void box2d_drag(Box2d *peer, size_t bead, LariatVec target, double dt) {
    b2Body *body = peer->beads[bead];
    body->SetType(b2_kinematicBody);
    body->SetLinearVelocity(float(1 / dt) * (in_meters(target) - body->GetPosition()));
}

void box2d_step(Box2d *peer, double dt) {
    peer->world.Step(float(dt), 8, 3);
}

LariatVec box2d_bead(const Box2d *peer, size_t bead) {
    b2Vec2 point = peer->beads[bead]->GetPosition();
    return {point.x * METER, point.y * METER};
}
