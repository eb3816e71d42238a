// The records, one at a time from Lua. Each call takes the Link and an id first.
#include "binding/link_records.h"

#include "binding/arguments.h"
#include "binding/link.h"

#include <string.h>

void *bind_link_reserve(lua_State *L, Link *link, LinkBufferName name, size_t size) {
    LinkBuffer *buffer = &link->buffers[name];
    if (buffer->size >= size) return buffer->items;
    void *items = lua_newuserdata(L, 2 * size);
    if (buffer->size >= size) { // a finalizer was first
        lua_pop(L, 1);
        return buffer->items;
    }
    if (buffer->size > 0) memcpy(items, buffer->items, buffer->size);
    bind_set_entry(L, 1, VALUE_BUFFERS + (int)name);
    *buffer = (LinkBuffer){items, 2 * size};
    return items;
}

RigidRecord *bind_link_records(lua_State *L) {
    return ((Link *)lua_touserdata(L, 1))->buffers[LINK_RECORDS].items;
}

LariatBoxes bind_link_zones(lua_State *L) {
    const Link *link = lua_touserdata(L, 1);
    return (LariatBoxes){link->buffers[LINK_ZONES].items, link->zone_count};
}

static RigidRecord *record_of(lua_State *L) {
    return &bind_link_records(L)[lua_tointeger(L, 2)];
}

static LariatVec vec_at(lua_State *L, int index) {
    return (LariatVec){lua_tonumber(L, index), lua_tonumber(L, index + 1)};
}

// linkBegin(link, id, x, y, angle) starts a record.
static int link_begin(lua_State *L) {
    size_t id = (size_t)lua_tointeger(L, 2);
    LariatRigidPose pose = {id, vec_at(L, 3), lua_tonumber(L, 5), false};
    Link *link = lua_touserdata(L, 1);
    bind_link_reserve(L, link, LINK_RECORDS, (id + 1) * sizeof(RigidRecord));
    if (id > link->last_id) link->last_id = id;
    *record_of(L) = (RigidRecord){.pose = pose, .shown = pose, .is_left_out = true, .state.rigid = id};
    return 0;
}

// linkGetShown(link, id) -> x, y, angle
static int link_get_shown(lua_State *L) {
    const RigidRecord *record = record_of(L);
    bind_push_vec(L, record->shown.position);
    lua_pushnumber(L, record->shown.angle);
    return 3;
}

// linkTeleport(link, id)
static int link_teleport(lua_State *L) {
    record_of(L)->shown.is_teleport = true;
    return 0;
}

// linkSetPose(link, id, x, y, angle) -> whether that is where it is shown
static int link_set_pose(lua_State *L) {
    RigidRecord *record = record_of(L);
    record->pose.position = vec_at(L, 3);
    record->pose.angle = lua_tonumber(L, 5);
    lua_pushboolean(L, !record_has_moved(record));
    return 1;
}

// linkSetState(link, id, isDynamic, centerX, centerY, velocityX, velocityY, spin, gravityX, gravityY,
// damping, spinDamping, localCenterX, localCenterY, mass, inertia). With only the first two, it is left out.
static int link_set_state(lua_State *L) {
    RigidRecord *record = record_of(L);
    record->is_left_out = lua_gettop(L) == 2;
    record->is_dynamic = lua_toboolean(L, 3);
    record->local_center = vec_at(L, 13);
    record->state = (LariatRigidState){.rigid = record->pose.rigid,
                                       .center = vec_at(L, 4),
                                       .velocity = vec_at(L, 6),
                                       .spin = lua_tonumber(L, 8),
                                       .acceleration = vec_at(L, 9),
                                       .damping = lua_tonumber(L, 11),
                                       .spin_damping = lua_tonumber(L, 12),
                                       .mass = lua_tonumber(L, 15),
                                       .inertia = lua_tonumber(L, 16)};
    return 0;
}

// linkGetImpulse(link, id) -> x, y, turn
static int link_get_impulse(lua_State *L) {
    const RigidRecord *record = record_of(L);
    bind_push_vec(L, record->impulse.linear);
    lua_pushnumber(L, record->impulse.angular);
    return 3;
}

const luaL_Reg bind_link_record_functions[] = {
    {"linkBegin", link_begin},
    {"linkGetShown", link_get_shown},
    {"linkTeleport", link_teleport},
    {"linkSetPose", link_set_pose},
    {"linkSetState", link_set_state},
    {"linkGetImpulse", link_get_impulse},
    {NULL, NULL},
};
