// Whether a solver is pinched, and how. Only pinch.c writes this.
#pragma once

#include "geometry/ghost.h"

// From mild to severe. A solver that is pinched in several ways has the last of them.
typedef enum {
    PINCH_NONE,
    PINCH_END,    // an end is in a solid, and is held there or has nowhere to go
    PINCH_PATH,   // the path runs through a solid that has no way round it nearby
    PINCH_GHOSTS, // moving solids have closed on the path, which lies among their ghosts; see ghosts.h
} PinchKind;

typedef struct {
    PinchKind kind;
    Ghosts ghosts; // empty unless the kind is PINCH_GHOSTS

    // As they were when the edit began.
    PinchKind kind_before;
    Ghosts ghosts_before;
} Pinch;

// Makes it at least this severe.
void lr_pinch_raise(Pinch *pinch, PinchKind kind);

// For a path that has been laid anew among the real solids.
void lr_pinch_reset(Pinch *pinch, bool is_clear);

void lr_pinch_add_ghost(Memory *memory, Pinch *pinch, Ghost ghost);

// The solver stays pinched until it is reviewed.
Ghost lr_pinch_take_ghost(Pinch *pinch, uint32_t index);

// Tells the mover's ghost where that is now. False if it has none.
bool lr_pinch_track(Pinch *pinch, const Shape *mover);

// An edit can be undone.
bool lr_pinch_begin(Memory *memory, Pinch *pinch);
void lr_pinch_undo(Pinch *pinch);

// After a bitwise copy, which is fit to be freed even if this fails.
bool lr_pinch_unshare(Memory *memory, Pinch *pinch);
void lr_pinch_free(Memory *memory, Pinch *pinch);
