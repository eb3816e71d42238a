// Turns Box2D's methods into Lua functions. A Lua error is a longjmp, so nothing here may need a destructor.
#pragma once

extern "C" {
#include <lauxlib.h>
}

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <type_traits>

// The userdata of every type. Its user value is the Lua half's table of state.
struct Handle {
    void *object;
    bool is_released;
};

// How many times the metre goes into a quantity. LÖVE's masses are Box2D's, so a force counts as a length.
enum Unit { PLAIN, LENGTH, AREA };

extern float physics_meter;
extern lua_State *physics_caller; // where a failed assertion raises

// Raises at the game's line.
int physics_fail(lua_State *L, const char *message);
void physics_reject(lua_State *L, int index, const char *expected);
void physics_check_unlocked(lua_State *L, const b2World *world);
void physics_check_area(lua_State *L, const b2Shape *shape);
void *physics_object(lua_State *L, int index);
void *physics_self(lua_State *L);

// A type's public methods, which check `self`. Each list ends with a null name.
struct Methods {
    const char *type;
    const luaL_Reg *list;
};
extern const Methods physics_body_methods[], physics_shape_methods[], physics_joint_methods[],
    physics_world_methods[];

// What only the Lua half calls.
extern const luaL_Reg physics_body_functions[], physics_shape_functions[], physics_joint_functions[],
    physics_world_functions[];
extern const luaL_Reg physics_bulk_functions[];

// The second fixture of a chain, for its other side.
inline bool is_back(const b2Fixture *fixture) {
    return const_cast<b2Fixture *>(fixture)->GetUserData().pointer != 0;
}

template <class T> T *self(lua_State *L) {
    return static_cast<T *>(physics_self(L));
}

// An argument whose type the Lua half has checked.
template <class T> T *object(lua_State *L, int index) {
    return static_cast<T *>(physics_object(L, index));
}

inline void expect(lua_State *L, bool is_good, int index, const char *expected) {
    if (!is_good) physics_reject(L, index, expected);
}

inline lua_Number any_number(lua_State *L, int index) {
    int is_number;
    lua_Number value = lua_tonumberx(L, index, &is_number);
    expect(L, is_number, index, "number");
    return value;
}

inline float to_meters(float value, Unit unit) {
    return unit == PLAIN ? value : to_meters(value / physics_meter, Unit(unit - 1));
}

inline float number(lua_State *L, int index, Unit unit = PLAIN) {
    lua_Number value = any_number(L, index);
    expect(L, fabs(value) <= FLT_MAX, index, "finite number");
    return to_meters(float(value), unit);
}

// A force or a length that may be math.huge.
inline float limit(lua_State *L, int index, Unit unit) {
    lua_Number value = any_number(L, index);
    expect(L, value >= 0, index, "number of 0 or more");
    return to_meters(float(fmin(value, FLT_MAX)), unit);
}

inline b2Vec2 point(lua_State *L, int index, Unit unit = LENGTH) {
    float x = number(L, index, unit);
    return {x, number(L, index + 1, unit)};
}

inline bool boolean(lua_State *L, int index) {
    expect(L, lua_isboolean(L, index), index, "boolean");
    return lua_toboolean(L, index);
}

inline int push(lua_State *L, float value, Unit unit = PLAIN) {
    for (int i = 0; i < unit; i++) value *= physics_meter;
    lua_pushnumber(L, value);
    return 1;
}

inline int push(lua_State *L, b2Vec2 value, Unit unit = LENGTH) {
    push(L, value.x, unit);
    return 1 + push(L, value.y, unit);
}

inline int push(lua_State *L, bool value, Unit = PLAIN) {
    lua_pushboolean(L, value);
    return 1;
}

inline int push(lua_State *L, int value, Unit = PLAIN) {
    lua_pushinteger(L, value);
    return 1;
}

inline int push(lua_State *L, const b2AABB &box) {
    push(L, box.lowerBound);
    return 2 + push(L, box.upperBound);
}

inline int push(lua_State *L, const b2MassData &data, Unit inertia_unit) {
    push(L, data.center);
    push(L, data.mass);
    return 3 + push(L, data.I, inertia_unit);
}

// The Lua half knows each object by its address.
inline int push_address(lua_State *L, const void *address) {
    lua_pushlightuserdata(L, const_cast<void *>(address));
    return 1;
}

// Its address, its fixtures and their children, and whether they touch.
inline int push_contact(lua_State *L, const b2Contact *contact) {
    push_address(L, contact);
    push_address(L, contact->GetFixtureA());
    push_address(L, contact->GetFixtureB());
    push(L, contact->GetChildIndexA() + 1);
    push(L, contact->GetChildIndexB() + 1);
    return 5 + push(L, contact->IsTouching());
}

// Pushes an empty list, and returns the object at index 1. In that order, since making a table may run a
// finalizer that destroys the object. Filling it runs none.
template <class T> T *begin_list(lua_State *L) {
    lua_newtable(L);
    return object<T>(L, 1);
}

// Moves values from the top of the stack to the end of the list below them.
inline void append(lua_State *L, int count) {
    auto length = lua_Integer(lua_rawlen(L, -1 - count));
    for (; count > 0; count--) lua_rawseti(L, -1 - count, length + count);
}

// A getter.
template <class T, class Result> int invoke(lua_State *L, Result (T::*method)() const, Unit unit) {
    return push(L, (self<T>(L)->*method)(), unit);
}

// A getter that maps a point or a vector.
template <class T> int invoke(lua_State *L, b2Vec2 (T::*method)(const b2Vec2 &) const, Unit unit) {
    T *target = self<T>(L);
    return push(L, (target->*method)(point(L, 2, unit)), unit);
}

// A getter of a force, which takes the steps in a second.
template <class T, class Result> int invoke(lua_State *L, Result (T::*method)(float) const, Unit unit) {
    T *target = self<T>(L);
    return push(L, (target->*method)(number(L, 2)), unit);
}

template <class T> int invoke(lua_State *L, void (T::*method)(), Unit) {
    (self<T>(L)->*method)();
    return 0;
}

// A setter.
template <class T, class Value> int invoke(lua_State *L, void (T::*method)(Value), Unit unit) {
    T *target = self<T>(L);
    if constexpr (std::is_same_v<Value, bool>) {
        (target->*method)(boolean(L, 2));
    } else if constexpr (std::is_same_v<Value, float>) {
        (target->*method)(number(L, 2, unit));
    } else {
        (target->*method)(point(L, 2, unit));
    }
    return 0;
}

template <auto method, Unit unit = PLAIN> int bound(lua_State *L) {
    return invoke(L, method, unit);
}

template <class T, void (T::*method)(float), Unit unit = PLAIN> int set_limit(lua_State *L) {
    T *target = self<T>(L);
    (target->*method)(limit(L, 2, unit));
    return 0;
}
