// What a link keeps in C for each love.physics Body, by its id. A step's numbers pass through these records,
// so that they need not pass through Lua. lua/lariat/link/bulk.lua has the calls that fill and read them.
#pragma once

#include "binding/lua_api.h"
#include "lariat.h"

typedef struct {
    LariatRigidPose pose;  // as it was last read
    LariatRigidPose shown; // where its obstacles are; with is_teleport, its next move is one however short
    uint64_t step;         // the last in which it was followed

    bool is_left_out; // of the solve, for it is static or gone
    bool is_dynamic;
    LariatRigidState state; // as love.physics gives it, with the inertia about the origin
    LariatVec local_center;
    LariatRigidImpulse impulse; // from the last solve
} RigidRecord;

// Those of the Link at index 1. They last until the next body is given one.
RigidRecord *bind_link_records(lua_State *L);

// The boxes in which that Link looks for fixtures now.
LariatBoxes bind_link_zones(lua_State *L);

// The record of the id at a place in a list, which ends at its first nil. Null there.
static inline RigidRecord *bind_record_at(lua_State *L, RigidRecord *records, int list, int place) {
    lua_Integer id = bind_rawgeti(L, list, place) == LUA_TNIL ? 0 : lua_tointeger(L, -1);
    lua_pop(L, 1);
    return id > 0 ? &records[id] : NULL;
}

static inline bool record_has_moved(const RigidRecord *record) {
    const LariatRigidPose *now = &record->pose, *shown = &record->shown;
    return now->position.x != shown->position.x || now->position.y != shown->position.y ||
           now->angle != shown->angle;
}
