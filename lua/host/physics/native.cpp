// Handles, the metre, and errors.
#include "host/physics/bind.h"

extern "C" {
#include "host/physics/native.h"
}

#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float DEFAULT_METER = 30; // px, as in LÖVE

float physics_meter;
lua_State *physics_caller;

int physics_fail(lua_State *L, const char *message) {
    lua_Debug frame;
    int level = 1;
    while (lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame) &&
           (*frame.what == 'C' || strstr(frame.source, "@lua/host/") == frame.source))
        level++;
    luaL_where(L, level);
    lua_pushstring(L, message);
    lua_concat(L, 2);
    return lua_error(L);
}

void physics_reject(lua_State *L, int index, const char *expected) {
    const char *got = lua_type(L, index) == LUA_TNUMBER ? lua_tostring(L, index) : luaL_typename(L, index);
    physics_fail(L, lua_pushfstring(L, "bad argument (%s expected, got %s)", expected, got));
}

// Box2D's assertions are on. Those that an argument can trip are checked beforehand; the rest, such as a step
// whose numbers overflow, end here. The ports build Box2D to call this.
void physics_fail_assertion(const char *claim) {
    physics_fail(physics_caller, lua_pushfstring(physics_caller, "Box2D assertion failed: %s", claim));
}

#ifdef __GLIBC__
// Debian's Box2D calls this function of glibc's.
extern "C" __attribute__((visibility("default"), noreturn)) void
__assert_fail(const char *claim, const char *file, unsigned line, const char *function) noexcept {
    if (strstr(file, "b2_")) physics_fail_assertion(claim);
    fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, claim);
    abort();
}
#endif

void *physics_object(lua_State *L, int index) {
    physics_caller = L;
    auto *handle = static_cast<Handle *>(lua_touserdata(L, index));
    if (handle->object) return handle->object;
    if (handle->is_released) physics_fail(L, "Cannot use object after it has been released.");
    luaL_getmetafield(L, index, "__noun");
    physics_fail(L, lua_pushfstring(L, "Attempt to use destroyed %s.", lua_tostring(L, -1)));
    return nullptr;
}

// A method has its type's metatable as an upvalue.
static void check_self(lua_State *L) {
    if (!lua_isuserdata(L, 1) || !lua_getmetatable(L, 1) || !lua_rawequal(L, -1, lua_upvalueindex(1))) {
        lua_getfield(L, lua_upvalueindex(1), "__name");
        physics_reject(L, 1, lua_tostring(L, -1));
    }
    lua_pop(L, 1);
}

void *physics_self(lua_State *L) {
    check_self(L);
    return physics_object(L, 1);
}

static int is_destroyed(lua_State *L) {
    check_self(L);
    const auto *handle = static_cast<Handle *>(lua_touserdata(L, 1));
    if (handle->is_released) physics_object(L, 1);
    return push(L, !handle->object);
}

// newIsDestroyed(metatable) -> that method
static int new_is_destroyed(lua_State *L) {
    lua_pushcclosure(L, is_destroyed, 1);
    return 1;
}

// addMethods(type, target, metatable)
static int add_methods(lua_State *L) {
    const char *type = lua_tostring(L, 1);
    for (const Methods *first :
         {physics_body_methods, physics_shape_methods, physics_joint_methods, physics_world_methods})
        for (const Methods *methods = first; methods->type; methods++) {
            if (strcmp(methods->type, type) != 0) continue;
            lua_pushvalue(L, 2);
            lua_pushvalue(L, 3);
            luaL_setfuncs(L, methods->list, 1);
            lua_pop(L, 1);
        }
    return 0;
}

// wrap(address, metatable, state)
static int wrap(lua_State *L) {
    *static_cast<Handle *>(lua_newuserdatauv(L, sizeof(Handle), 1)) = {lua_touserdata(L, 1), false};
    lua_insert(L, 2);
    lua_setiuservalue(L, 2, 1);
    lua_setmetatable(L, 2);
    return 1;
}

// forget(handle, isReleased)
static int forget(lua_State *L) {
    auto *handle = static_cast<Handle *>(lua_touserdata(L, 1));
    *handle = {nullptr, handle->is_released || lua_toboolean(L, 2)};
    return 0;
}

static int set_meter(lua_State *L) {
    float meter = number(L, 1);
    if (meter < 1) return physics_fail(L, "Physics error: invalid meter (it must be 1 or more)");
    physics_meter = meter;
    return 0;
}

static int get_meter(lua_State *L) {
    lua_pushinteger(L, lua_Integer(fmin(physics_meter, INT32_MAX)));
    return 1;
}

int luaopen_host_physics(lua_State *L) {
    static const luaL_Reg functions[] = {{"addMethods", add_methods},
                                         {"wrap", wrap},
                                         {"newIsDestroyed", new_is_destroyed},
                                         {"forget", forget},
                                         {"setMeter", set_meter},
                                         {"getMeter", get_meter},
                                         {}};
    physics_meter = DEFAULT_METER;
    lua_newtable(L);
    for (const luaL_Reg *list : {functions, physics_body_functions, physics_shape_functions,
                                 physics_joint_functions, physics_world_functions})
        luaL_setfuncs(L, list, 0);
    lua_newtable(L);
    luaL_setfuncs(L, physics_bulk_functions, 0);
    lua_setfield(L, -2, "bulk");
    return 1;
}
