// Bodies and fixtures.
#include "host/physics/bind.h"

namespace {

const char *const BODY_TYPES[] = {"static", "kinematic", "dynamic"};

b2Body *unlocked(lua_State *L, b2Body *body) {
    physics_check_unlocked(L, body->GetWorld());
    return body;
}

void check_areas(lua_State *L, const b2Body *body, b2BodyType type) {
    for (const b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        if (type == b2_dynamicBody && fixture->GetDensity() > 0) physics_check_area(L, fixture->GetShape());
}

// In Box2D 2.3 a dynamic body with no density weighs 1 kg. In 2.4 nothing moves it.
int keep_mass(b2Body *body) {
    b2MassData data = {1, b2Vec2_zero, 0};
    if (body->GetType() == b2_dynamicBody && body->GetMass() <= 0 && !body->GetWorld()->IsLocked())
        body->SetMassData(&data);
    return 0;
}

int new_body(lua_State *L) {
    b2World *world = object<b2World>(L, 1);
    physics_check_unlocked(L, world);
    b2BodyDef definition;
    definition.position = point(L, 2);
    definition.type = b2BodyType(lua_tointeger(L, 4) - 1);
    b2Body *body = world->CreateBody(&definition);
    keep_mass(body);
    return push_address(L, body);
}

int destroy_body(lua_State *L) {
    b2Body *body = object<b2Body>(L, 1);
    body->GetWorld()->DestroyBody(body);
    return 0;
}

int set_type(lua_State *L) {
    b2Body *body = unlocked(L, object<b2Body>(L, 1));
    auto type = b2BodyType(lua_tointeger(L, 2) - 1);
    check_areas(L, body, type);
    body->SetType(type);
    return keep_mass(body);
}

int set_active(lua_State *L) {
    unlocked(L, object<b2Body>(L, 1))->SetEnabled(lua_toboolean(L, 2));
    return 0;
}

int list_fixtures(lua_State *L) {
    b2Body *body = begin_list<b2Body>(L);
    for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        if (!is_back(fixture)) append(L, push_address(L, fixture));
    return 1;
}

int list_joints(lua_State *L) {
    b2Body *body = begin_list<b2Body>(L);
    for (b2JointEdge *edge = body->GetJointList(); edge; edge = edge->next)
        append(L, push_address(L, edge->joint));
    return 1;
}

int list_contacts(lua_State *L) {
    b2Body *body = begin_list<b2Body>(L);
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next)
        append(L, push_contact(L, edge->contact));
    return 1;
}

int is_touching(lua_State *L) {
    b2Body *other = object<b2Body>(L, 2);
    for (b2ContactEdge *edge = object<b2Body>(L, 1)->GetContactList(); edge; edge = edge->next)
        if (edge->other == other && edge->contact->IsTouching()) return push(L, true);
    return push(L, false);
}

// The parts of a pose or of the mass data that a setter takes, in the order of its arguments.
enum { X = 1, Y = 2, ANGLE = 4, CENTER = 1, MASS = 2, INERTIA = 4 };

template <int parts> int set_pose(lua_State *L) {
    b2Body *body = unlocked(L, self<b2Body>(L));
    b2Vec2 position = body->GetPosition();
    int index = 2;
    if (parts & X) position.x = number(L, index++, LENGTH);
    if (parts & Y) position.y = number(L, index++, LENGTH);
    body->SetTransform(position, parts & ANGLE ? number(L, index) : body->GetAngle());
    return 0;
}

int get_transform(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    push(L, body->GetPosition());
    return 2 + push(L, body->GetAngle());
}

template <int parts> int set_mass_data(lua_State *L) {
    b2Body *body = unlocked(L, self<b2Body>(L));
    b2MassData data;
    body->GetMassData(&data);
    int index = parts & CENTER ? 4 : 2;
    if (parts & CENTER) data.center = point(L, 2);
    if (parts & MASS) data.mass = number(L, index++);
    if (parts & INERTIA) data.I = number(L, index, AREA);
    bool turns = body->GetType() == b2_dynamicBody && data.I > 0 && !body->IsFixedRotation();
    if (turns && !(data.I > (data.mass > 0 ? data.mass : 1) * b2Dot(data.center, data.center)))
        return physics_fail(
            L, "The inertia must be more than the mass times the squared distance to its centre.");
    body->SetMassData(&data);
    return 0;
}

int get_mass_data(lua_State *L) {
    b2MassData data;
    self<b2Body>(L)->GetMassData(&data);
    return push(L, data, AREA);
}

int reset_mass_data(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    check_areas(L, body, body->GetType());
    body->ResetMassData();
    return keep_mass(body);
}

int set_fixed_rotation(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    check_areas(L, body, body->GetType());
    body->SetFixedRotation(boolean(L, 2));
    return keep_mass(body);
}

bool wakes(lua_State *L, int index) {
    return !lua_isboolean(L, index) || lua_toboolean(L, index);
}

// (x, y [, wake]) at the centre of mass, or (x, y, atX, atY [, wake]).
template <void (b2Body::*apply)(const b2Vec2 &, const b2Vec2 &, bool)> int apply_vector(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    bool has_place = lua_gettop(L) > 4;
    b2Vec2 vector = point(L, 2);
    (body->*apply)(vector, has_place ? point(L, 4) : body->GetWorldCenter(), wakes(L, has_place ? 6 : 4));
    return 0;
}

template <void (b2Body::*apply)(float, bool)> int apply_turn(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    (body->*apply)(number(L, 2, AREA), wakes(L, 3));
    return 0;
}

template <b2Vec2 (b2Body::*map)(const b2Vec2 &) const> int map_points(lua_State *L) {
    b2Body *body = self<b2Body>(L);
    int count = b2Max(lua_gettop(L) - 1, 2) / 2 * 2;
    for (int i = 2; i <= count; i += 2) {
        push(L, (body->*map)(point(L, i)));
        lua_replace(L, i + 1);
        lua_replace(L, i);
    }
    lua_settop(L, count + 1);
    return count;
}

// newFixture(body, shape, isBack). It has no density yet, so nothing can fail once it exists.
int new_fixture(lua_State *L) {
    b2Body *body = unlocked(L, object<b2Body>(L, 1));
    b2FixtureDef definition;
    definition.shape = object<b2Shape>(L, 2);
    definition.userData.pointer = lua_toboolean(L, 3);
    b2Fixture *fixture = body->CreateFixture(&definition);
    push_address(L, fixture);
    return 1 + push_address(L, fixture->GetShape());
}

int destroy_fixture(lua_State *L) {
    b2Fixture *fixture = object<b2Fixture>(L, 1);
    b2Body *body = fixture->GetBody();
    body->DestroyFixture(fixture);
    return keep_mass(body);
}

int get_filter_data(lua_State *L) {
    const b2Filter &filter = self<b2Fixture>(L)->GetFilterData();
    push(L, int(filter.categoryBits));
    push(L, int(filter.maskBits));
    return 2 + push(L, int(filter.groupIndex));
}

int set_filter_data(lua_State *L) {
    b2Filter filter;
    filter.categoryBits = uint16(lua_tointeger(L, 2));
    filter.maskBits = uint16(lua_tointeger(L, 3));
    filter.groupIndex = int16(lua_tointeger(L, 4));
    self<b2Fixture>(L)->SetFilterData(filter);
    return 0;
}

// LÖVE 11 leaves this inertia in metres.
int get_fixture_mass_data(lua_State *L) {
    b2Fixture *fixture = self<b2Fixture>(L);
    physics_check_area(L, fixture->GetShape());
    b2MassData data;
    fixture->GetMassData(&data);
    return push(L, data, PLAIN);
}

int get_bounding_box(lua_State *L) {
    b2Fixture *fixture = self<b2Fixture>(L);
    lua_Number child = luaL_optnumber(L, 2, 1);
    expect(L, child >= 1 && child <= fixture->GetShape()->GetChildCount(), 2, "number of a child");
    if (!fixture->GetBody()->IsEnabled()) return physics_fail(L, "An inactive Body has no bounding boxes.");
    return push(L, fixture->GetAABB(int(child) - 1));
}

int get_distance(lua_State *L) {
    b2Fixture *a = object<b2Fixture>(L, 1), *b = object<b2Fixture>(L, 2);
    b2DistanceInput input;
    input.proxyA.Set(a->GetShape(), 0);
    input.proxyB.Set(b->GetShape(), 0);
    input.transformA = a->GetBody()->GetTransform();
    input.transformB = b->GetBody()->GetTransform();
    input.useRadii = true;
    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    push(L, output.distance, LENGTH);
    push(L, output.pointA);
    return 3 + push(L, output.pointB);
}

int get_type(lua_State *L) {
    lua_pushstring(L, BODY_TYPES[self<b2Body>(L)->GetType()]);
    return 1;
}

const luaL_Reg body_methods[] = {
    {"getX", [](lua_State *L) { return push(L, self<b2Body>(L)->GetPosition().x, LENGTH); }},
    {"getY", [](lua_State *L) { return push(L, self<b2Body>(L)->GetPosition().y, LENGTH); }},
    {"getPosition", bound<&b2Body::GetPosition, LENGTH>},
    {"getAngle", bound<&b2Body::GetAngle>},
    {"getTransform", get_transform},
    {"setX", set_pose<X>},
    {"setY", set_pose<Y>},
    {"setPosition", set_pose<X | Y>},
    {"setAngle", set_pose<ANGLE>},
    {"setTransform", set_pose<X | Y | ANGLE>},
    {"getLinearVelocity", bound<&b2Body::GetLinearVelocity, LENGTH>},
    {"setLinearVelocity", bound<&b2Body::SetLinearVelocity, LENGTH>},
    {"getAngularVelocity", bound<&b2Body::GetAngularVelocity>},
    {"setAngularVelocity", bound<&b2Body::SetAngularVelocity>},
    {"getLinearVelocityFromWorldPoint", bound<&b2Body::GetLinearVelocityFromWorldPoint, LENGTH>},
    {"getLinearVelocityFromLocalPoint", bound<&b2Body::GetLinearVelocityFromLocalPoint, LENGTH>},
    {"getWorldCenter", bound<&b2Body::GetWorldCenter, LENGTH>},
    {"getLocalCenter", bound<&b2Body::GetLocalCenter, LENGTH>},
    {"getWorldPoint", bound<&b2Body::GetWorldPoint, LENGTH>},
    {"getLocalPoint", bound<&b2Body::GetLocalPoint, LENGTH>},
    {"getWorldVector", bound<&b2Body::GetWorldVector, LENGTH>},
    {"getLocalVector", bound<&b2Body::GetLocalVector, LENGTH>},
    {"getWorldPoints", map_points<&b2Body::GetWorldPoint>},
    {"getLocalPoints", map_points<&b2Body::GetLocalPoint>},
    {"getMass", bound<&b2Body::GetMass>},
    {"getInertia", bound<&b2Body::GetInertia, AREA>},
    {"getMassData", get_mass_data},
    {"setMass", set_mass_data<MASS>},
    {"setInertia", set_mass_data<INERTIA>},
    {"setMassData", set_mass_data<CENTER | MASS | INERTIA>},
    {"resetMassData", reset_mass_data},
    {"getLinearDamping", bound<&b2Body::GetLinearDamping>},
    {"setLinearDamping", bound<&b2Body::SetLinearDamping>},
    {"getAngularDamping", bound<&b2Body::GetAngularDamping>},
    {"setAngularDamping", bound<&b2Body::SetAngularDamping>},
    {"getGravityScale", bound<&b2Body::GetGravityScale>},
    {"setGravityScale", bound<&b2Body::SetGravityScale>},
    {"applyForce", apply_vector<&b2Body::ApplyForce>},
    {"applyLinearImpulse", apply_vector<&b2Body::ApplyLinearImpulse>},
    {"applyTorque", apply_turn<&b2Body::ApplyTorque>},
    {"applyAngularImpulse", apply_turn<&b2Body::ApplyAngularImpulse>},
    {"getType", get_type},
    {"isActive", bound<&b2Body::IsEnabled>},
    {"isAwake", bound<&b2Body::IsAwake>},
    {"setAwake", bound<&b2Body::SetAwake>},
    {"isBullet", bound<&b2Body::IsBullet>},
    {"setBullet", bound<&b2Body::SetBullet>},
    {"isSleepingAllowed", bound<&b2Body::IsSleepingAllowed>},
    {"setSleepingAllowed", bound<&b2Body::SetSleepingAllowed>},
    {"isFixedRotation", bound<&b2Body::IsFixedRotation>},
    {"setFixedRotation", set_fixed_rotation},
    {},
};

const luaL_Reg fixture_methods[] = {
    {"getDensity", bound<&b2Fixture::GetDensity>},
    {"setDensity", set_limit<b2Fixture, &b2Fixture::SetDensity>},
    {"getFriction", bound<&b2Fixture::GetFriction>},
    {"setFriction", set_limit<b2Fixture, &b2Fixture::SetFriction>},
    {"getRestitution", bound<&b2Fixture::GetRestitution>},
    {"setRestitution", bound<&b2Fixture::SetRestitution>},
    {"isSensor", bound<&b2Fixture::IsSensor>},
    {"setSensor", bound<&b2Fixture::SetSensor>},
    {"getFilterData", get_filter_data},
    {"setFilterData", set_filter_data},
    {"getMassData", get_fixture_mass_data},
    {"getBoundingBox", get_bounding_box},
    {},
};

} // namespace

const Methods physics_body_methods[] = {{"Body", body_methods}, {"Fixture", fixture_methods}, {}};

const luaL_Reg physics_body_functions[] = {
    {"newBody", new_body},         {"destroyBody", destroy_body},
    {"setType", set_type},         {"setActive", set_active},
    {"isTouching", is_touching},   {"listFixturesOf", list_fixtures},
    {"listJointsOf", list_joints}, {"listContactsOf", list_contacts},
    {"newFixture", new_fixture},   {"destroyFixture", destroy_fixture},
    {"getDistance", get_distance}, {},
};
