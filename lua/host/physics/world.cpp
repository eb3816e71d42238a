// Worlds and contacts. Box2D calls Lua only from within a step; a query hands over all that it finds.
#include "host/physics/bind.h"

namespace {

// The arguments of `step`.
enum {
    WORLD = 1,
    DT,
    VELOCITY_ITERATIONS,
    POSITION_ITERATIONS,
    BEGIN,
    END,
    PRE_SOLVE,
    POST_SOLVE,
    FILTER,
    PROBLEM
};

struct Listener final : b2ContactListener, b2ContactFilter {
    lua_State *L = nullptr; // during a step
    bool has_failed = false;

    bool prepare(int callback) const {
        if (!L || has_failed || !lua_isfunction(L, callback)) return false;
        lua_settop(L, PROBLEM);
        lua_pushvalue(L, callback);
        return true;
    }

    // An error waits until the step is over, so that the world stays whole.
    bool call() {
        has_failed = lua_pcall(L, lua_gettop(L) - PROBLEM - 1, 1, 0) != LUA_OK;
        physics_caller = L;
        if (has_failed) lua_replace(L, PROBLEM);
        return has_failed || lua_toboolean(L, -1);
    }

    void report(int callback, b2Contact *contact, const b2ContactImpulse *impulse = nullptr) {
        if (!prepare(callback)) return;
        push_contact(L, contact);
        for (int i = 0; impulse && i < impulse->count; i++)
            push(L, b2Vec2(impulse->normalImpulses[i], impulse->tangentImpulses[i]));
        call();
    }

    void BeginContact(b2Contact *contact) override {
        report(BEGIN, contact);
    }
    void EndContact(b2Contact *contact) override {
        report(END, contact);
    }
    void PreSolve(b2Contact *contact, const b2Manifold *) override {
        report(PRE_SOLVE, contact);
    }
    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override {
        report(POST_SOLVE, contact, impulse);
    }

    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override {
        if ((is_back(a) || is_back(b)) && (a->IsSensor() || b->IsSensor())) return false;
        if (!b2ContactFilter::ShouldCollide(a, b)) return false;
        int group = a->GetFilterData().groupIndex;
        if ((group != 0 && group == b->GetFilterData().groupIndex) || !prepare(FILTER)) return true;
        push_address(L, a);
        push_address(L, b);
        return call();
    }
};

struct World : b2World {
    using b2World::b2World;
    Listener listener;
    World *next_wreck = nullptr;
};

// Worlds that an assertion left in the middle of a step. Box2D cannot take them apart.
World *wrecks;

struct Finder final : b2QueryCallback, b2RayCastCallback {
    lua_State *L;
    explicit Finder(lua_State *state) : L(state) {}

    bool ReportFixture(b2Fixture *fixture) override {
        if (!is_back(fixture)) append(L, push_address(L, fixture));
        return true;
    }

    float ReportFixture(b2Fixture *fixture, const b2Vec2 &place, const b2Vec2 &normal,
                        float fraction) override {
        if (is_back(fixture)) return -1;
        int pushed = push_address(L, fixture);
        pushed += push(L, place);
        pushed += push(L, normal, PLAIN);
        append(L, pushed + push(L, fraction));
        return -1;
    }
};

int new_world(lua_State *L) {
    b2Vec2 gravity = point(L, 1);
    auto *world = new World(gravity);
    world->SetContactListener(&world->listener);
    world->SetContactFilter(&world->listener);
    return push_address(L, world);
}

int delete_world(lua_State *L) {
    World *world = object<World>(L, 1);
    if (!world->listener.L) {
        delete world;
        return 0;
    }
    world->next_wreck = wrecks;
    wrecks = world;
    return 0;
}

// Returns whether a callback raised, and what.
int step(lua_State *L) {
    World *world = object<World>(L, WORLD);
    physics_check_unlocked(L, world);
    lua_settop(L, PROBLEM);
    float dt = number(L, DT);
    world->listener.L = L;
    world->listener.has_failed = false;
    world->Step(dt, int(lua_tointeger(L, VELOCITY_ITERATIONS)), int(lua_tointeger(L, POSITION_ITERATIONS)));
    world->listener.L = nullptr;
    push(L, world->listener.has_failed);
    lua_pushvalue(L, PROBLEM);
    return 2;
}

int query_box(lua_State *L) {
    b2AABB box = {point(L, 2), point(L, 4)};
    World *world = begin_list<World>(L);
    Finder finder(L);
    world->QueryAABB(&finder, box);
    return 1;
}

// Six values for each hit: the fixture, the point, the normal and the fraction.
int cast_ray(lua_State *L) {
    b2Vec2 from = point(L, 2), to = point(L, 4);
    if (!((to - from).LengthSquared() > 0)) return physics_fail(L, "A ray must have a length.");
    World *world = begin_list<World>(L);
    Finder finder(L);
    world->RayCast(&finder, from, to);
    return 1;
}

template <class T, T *(b2World::*first)()> int list(lua_State *L) {
    b2World *world = begin_list<World>(L);
    for (T *item = (world->*first)(); item; item = item->GetNext()) append(L, push_address(L, item));
    return 1;
}

int translate_origin(lua_State *L) {
    World *world = self<World>(L);
    physics_check_unlocked(L, world);
    world->ShiftOrigin(point(L, 2));
    return 0;
}

int list_contacts(lua_State *L) {
    for (b2Contact *contact = begin_list<b2World>(L)->GetContactList(); contact; contact = contact->GetNext())
        append(L, push_contact(L, contact));
    return 1;
}

// findContact(body, body, address) -> that contact, or nothing. Box2D frees one that does not touch without a
// word. The two lists are walked together, so that the ground's long one costs nothing.
int find_contact(lua_State *L) {
    const auto *address = static_cast<b2Contact *>(lua_touserdata(L, 3));
    const b2ContactEdge *a = object<b2Body>(L, 1)->GetContactList(),
                        *b = object<b2Body>(L, 2)->GetContactList();
    for (; a && b; a = a->next, b = b->next)
        if (a->contact == address || b->contact == address) return push_contact(L, address);
    return 0;
}

int get_positions(lua_State *L) {
    b2Contact *contact = self<b2Contact>(L);
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    for (int i = 0; i < contact->GetManifold()->pointCount; i++) push(L, manifold.points[i]);
    return 2 * contact->GetManifold()->pointCount;
}

int get_normal(lua_State *L) {
    b2WorldManifold manifold;
    manifold.normal.SetZero();
    self<b2Contact>(L)->GetWorldManifold(&manifold);
    return push(L, manifold.normal, PLAIN);
}

const luaL_Reg world_methods[] = {
    {"getGravity", bound<&b2World::GetGravity, LENGTH>},
    {"setGravity", bound<&b2World::SetGravity, LENGTH>},
    {"isSleepingAllowed", bound<&b2World::GetAllowSleeping>},
    {"setSleepingAllowed", bound<&b2World::SetAllowSleeping>},
    {"getBodyCount",
     [](lua_State *L) { return push(L, self<World>(L)->GetBodyCount() - 1); }}, // less the ground
    {"getJointCount", bound<&b2World::GetJointCount>},
    {"isLocked", bound<&b2World::IsLocked>},
    {"translateOrigin", translate_origin},
    {},
};

const luaL_Reg contact_methods[] = {
    {"getPositions", get_positions},
    {"getNormal", get_normal},
    {"getFriction", bound<&b2Contact::GetFriction>},
    {"setFriction", set_limit<b2Contact, &b2Contact::SetFriction>},
    {"resetFriction", bound<&b2Contact::ResetFriction>},
    {"getRestitution", bound<&b2Contact::GetRestitution>},
    {"setRestitution", bound<&b2Contact::SetRestitution>},
    {"resetRestitution", bound<&b2Contact::ResetRestitution>},
    {"getTangentSpeed", bound<&b2Contact::GetTangentSpeed>},
    {"setTangentSpeed", bound<&b2Contact::SetTangentSpeed>},
    {"isEnabled", bound<&b2Contact::IsEnabled>},
    {"setEnabled", bound<&b2Contact::SetEnabled>},
    {"isTouching", bound<&b2Contact::IsTouching>},
    {},
};

} // namespace

void physics_check_unlocked(lua_State *L, const b2World *world) {
    if (static_cast<const World *>(world)->listener.L)
        physics_fail(L, "The World is locked while it updates. Make this change after World:update.");
}

const Methods physics_world_methods[] = {{"World", world_methods}, {"Contact", contact_methods}, {}};

const luaL_Reg physics_world_functions[] = {
    {"newWorld", new_world},
    {"deleteWorld", delete_world},
    {"step", step},
    {"queryBox", query_box},
    {"castRay", cast_ray},
    {"listBodies", list<b2Body, &b2World::GetBodyList>},
    {"listJoints", list<b2Joint, &b2World::GetJointList>},
    {"listContacts", list_contacts},
    {"findContact", find_contact},
    {},
};
