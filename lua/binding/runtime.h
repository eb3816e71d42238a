// What all the worlds of one Lua state share: their allocator, their threads and their queue of callbacks.
#pragma once

#include "binding/lua_api.h"
#include "lariat.h"

#include <stdatomic.h>

typedef struct {
    LariatWorldDef world_def; // for new worlds

    atomic_size_t bytes;  // that the core holds now
    size_t noticed_bytes; // when the collector was last told
    size_t least_bytes;   // since the last full collection

    int queue_length; // in table entries
    bool is_calling;  // a callback is running
    bool is_closed;   // the Lua state is closing

    // References into the registry.
    int queue;           // the table of waiting callbacks
    int caller, handler; // the functions that run one
    int owners;          // a weak set of the userdata that own memory
} Runtime;

enum { BIND_BYTES_WORTH_NOTICE = 32 * 1024 };

Runtime *bind_runtime(lua_State *L);

// Sees that the userdata on top of the stack frees its memory even if it is made while the state closes.
void bind_track_owner(lua_State *L, const Runtime *runtime);

static inline bool bind_memory_has_changed(Runtime *runtime) {
    size_t bytes = atomic_load_explicit(&runtime->bytes, memory_order_relaxed);
    return bytes > runtime->noticed_bytes + BIND_BYTES_WORTH_NOTICE ||
           runtime->noticed_bytes > bytes + BIND_BYTES_WORTH_NOTICE;
}

// Makes the collector work as if Lua had allocated what the core has.
void bind_notice_memory(lua_State *L, Runtime *runtime);
