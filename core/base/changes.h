// Which items of a list have changed since a snapshot last caught up with it; see save/mirror.h.
#pragma once

#include "base/memory.h"

enum { CHANGE_BLOCK = 16 }; // small items are noted, and kept, this many at a time

// All zeros until the first snapshot. Items past the end of `is_listed` are new, and need no note.
typedef struct {
    Array(bool) is_listed;
    Array(uint32_t) list; // has room for them all
} Changes;

static inline void changes_note(Changes *changes, uint32_t index) {
    if (index >= changes->is_listed.count || changes->is_listed.items[index]) return;
    changes->is_listed.items[index] = true;
    changes->list.items[changes->list.count++] = index;
}

static inline void changes_free(Memory *memory, Changes *changes) {
    array_free(memory, &changes->is_listed);
    array_free(memory, &changes->list);
}
