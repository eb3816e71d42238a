// A World's `__bulk`: the calls that lua/lariat/link/bulk.lua describes, straight on Box2D. `update` is in
// world.lua.
#include "host/physics/bind.h"

extern "C" {
#include "binding/link_records.h"
}

namespace {

// The arguments of the calls that take a link.
enum { BODIES = 2, IDS, PHYSICS, FIRST };

// In floats, as a Body's own methods scale it.
LariatVec in_pixels(b2Vec2 vector) {
    return {vector.x * physics_meter, vector.y * physics_meter};
}

b2Vec2 in_meters(LariatVec vector) {
    return {to_meters(float(vector.x), LENGTH), to_meters(float(vector.y), LENGTH)};
}

// Null if it has been destroyed.
b2Body *body_of(lua_State *L, const RigidRecord *record) {
    lua_rawgeti(L, BODIES, lua_Integer(record->pose.rigid));
    const auto *handle = static_cast<Handle *>(lua_touserdata(L, -1));
    lua_pop(L, 1);
    return handle ? static_cast<b2Body *>(handle->object) : nullptr;
}

void read_pose(RigidRecord *record, const b2Body *body) {
    record->pose.position = in_pixels(body->GetPosition());
    record->pose.angle = body->GetAngle();
}

void read_state(RigidRecord *record, const b2Body *body, LariatVec gravity) {
    LariatRigidState &state = record->state;
    record->is_dynamic = body->GetType() == b2_dynamicBody && body->IsEnabled();
    record->local_center = in_pixels(body->GetLocalCenter());
    state.center = in_pixels(body->GetWorldCenter());
    state.velocity = in_pixels(body->GetLinearVelocity());
    state.spin = body->GetAngularVelocity();
    state.mass = body->GetMass();
    state.inertia = body->GetInertia() * physics_meter * physics_meter;
    state.acceleration = {gravity.x * body->GetGravityScale(), gravity.y * body->GetGravityScale()};
    state.damping = body->GetLinearDamping();
    state.spin_damping = body->GetAngularDamping();
}

int read_poses(lua_State *L) {
    RigidRecord *records = bind_link_records(L);
    bool is_whole = true;
    for (int place = 1; RigidRecord *record = bind_record_at(L, records, IDS, place); place++) {
        const b2Body *body = body_of(L, record);
        if (body) read_pose(record, body);
        is_whole &= body != nullptr;
    }
    return push(L, is_whole);
}

int read_states(lua_State *L) {
    RigidRecord *records = bind_link_records(L);
    LariatVec gravity = in_pixels(object<b2World>(L, PHYSICS)->GetGravity());
    bool is_up_to_date = true, is_alone = true;
    for (int place = int(lua_tointeger(L, FIRST));
         RigidRecord *record = bind_record_at(L, records, IDS, place); place++) {
        const b2Body *body = body_of(L, record);
        if (body) read_pose(record, body);
        is_up_to_date &= body && !record_has_moved(record);
        record->is_left_out = !body || body->GetType() == b2_staticBody;
        if (record->is_left_out) continue;
        read_state(record, body, gravity);
        is_alone &= !record->is_dynamic || !(body->GetJointList() || body->GetContactList());
    }
    push(L, is_up_to_date);
    return 1 + push(L, is_alone);
}

int apply_impulses(lua_State *L) {
    RigidRecord *records = bind_link_records(L);
    bool is_loaded = false;
    for (int place = 1; const RigidRecord *record = bind_record_at(L, records, IDS, place); place++) {
        const LariatRigidImpulse &impulse = record->impulse;
        if (impulse.linear.x == 0 && impulse.linear.y == 0 && impulse.angular == 0) continue;
        b2Body *body = body_of(L, record);
        b2Vec2 linear = in_meters(impulse.linear);
        float angular = to_meters(float(impulse.angular), AREA);
        if (!linear.IsValid() || !b2IsValid(angular))
            return physics_fail(L, "A rope's impulse is too great for Box2D. Check the bodies' masses.");
        body->ApplyLinearImpulseToCenter(linear, true);
        body->ApplyAngularImpulse(angular, true);
        is_loaded = true;
    }
    return push(L, is_loaded);
}

// Pushes the userdata of a body or a fixture. `members` is the index of that table of its world's.
void push_member(lua_State *L, int members, const void *address) {
    lua_rawgetp(L, members, address);
    lua_getfield(L, -1, "object");
    lua_replace(L, -2);
}

int read_contacts(lua_State *L) {
    enum { BODY = 1, LIST, STATE, WORLD, MEMBERS };
    b2Body *body = object<b2Body>(L, BODY);
    lua_settop(L, LIST);
    lua_getiuservalue(L, BODY, 1);
    lua_getfield(L, STATE, "world");
    lua_getfield(L, WORLD, "members");
    int length = 0;
    bool is_near_more = false;
    for (const b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
        const b2Contact *contact = edge->contact;
        int count = contact->GetManifold()->pointCount;
        is_near_more |=
            !contact->IsTouching() && !is_back(contact->GetFixtureA()) && !is_back(contact->GetFixtureB());
        if (!contact->IsTouching() || !contact->IsEnabled() || count == 0) continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        push_member(L, MEMBERS, edge->other);
        push(L, contact->GetFriction());
        push(L, contact->GetFixtureA()->GetBody() == body ? manifold.normal : -manifold.normal, PLAIN);
        for (int i = 0; i < count; i++) push(L, manifold.points[i]);
        for (int i = count * 2; i < 4; i++) push(L, false);
        length += 8;
        for (int i = 0; i < 8; i++) lua_rawseti(L, LIST, length - i);
    }
    push(L, length);
    return 1 + push(L, is_near_more);
}

struct Lister final : b2QueryCallback {
    enum { PHYSICS = 2, LIST, STATE, MEMBERS };
    lua_State *L;
    int count = 0;
    explicit Lister(lua_State *state) : L(state) {}

    bool ReportFixture(b2Fixture *fixture) override {
        if (is_back(fixture) || fixture->IsSensor()) return true;
        push_member(L, MEMBERS, fixture);
        lua_rawseti(L, LIST, ++count);
        return true;
    }
};

int find_fixtures(lua_State *L) {
    const b2World *world = object<b2World>(L, Lister::PHYSICS);
    lua_getiuservalue(L, Lister::PHYSICS, 1);
    lua_getfield(L, Lister::STATE, "members");
    Lister lister(L);
    LariatBoxes zones = bind_link_zones(L);
    for (size_t i = 0; i < zones.count; i++)
        world->QueryAABB(&lister, {in_meters(zones.items[i].low), in_meters(zones.items[i].high)});
    return push(L, lister.count);
}

} // namespace

const luaL_Reg physics_bulk_functions[] = {
    {"readPoses", read_poses},         {"readStates", read_states},     {"readContacts", read_contacts},
    {"applyImpulses", apply_impulses}, {"findFixtures", find_fixtures}, {},
};
