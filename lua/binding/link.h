// Link: the userdata, and the core's calls for lua/lariat/link, which does the talking to love.physics.
#pragma once

#include "binding/object.h"

// Memory that grows, in a userdata among the link's values.
typedef struct {
    void *items;
    size_t size;
} LinkBuffer;

typedef enum { LINK_RECORDS, LINK_ZONES, LINK_SCRATCH, LINK_BUFFER_COUNT } LinkBufferName;

typedef struct {
    double step;
} LinkSettings;

typedef struct {
    Object object;
    LinkSettings settings;
    double remainder; // of the frames so far, which is less than a step
    bool is_updating, is_destroyed;

    // For link_records.c and link_step.c.
    LinkBuffer buffers[LINK_BUFFER_COUNT];
    double margin, max_travel, max_turn;
    size_t last_id, zone_count;
    uint64_t steps, fingerprint;
} Link;

extern const Class bind_link_class;
extern const luaL_Reg bind_link_functions[], bind_link_record_functions[], bind_link_step_functions[];

// A world's method.
int bind_link_physics(lua_State *L);

// One of the buffers of the Link at index 1, with at least this size and all that it held. May allocate.
void *bind_link_reserve(lua_State *L, Link *link, LinkBufferName name, size_t size);
