#include "solve/pinch.h"

#include <string.h>

void lr_pinch_raise(Pinch *pinch, PinchKind kind) {
    if (kind > pinch->kind) pinch->kind = kind;
}

void lr_pinch_reset(Pinch *pinch, bool is_clear) {
    pinch->kind = is_clear ? PINCH_NONE : PINCH_PATH;
    pinch->ghosts.count = 0;
}

void lr_pinch_add_ghost(Memory *memory, Pinch *pinch, Ghost ghost) {
    if (array_push(memory, &pinch->ghosts, ghost)) pinch->kind = PINCH_GHOSTS;
}

Ghost lr_pinch_take_ghost(Pinch *pinch, uint32_t index) {
    Ghost *place = &pinch->ghosts.items[index], ghost = *place;
    memmove(place, place + 1, (--pinch->ghosts.count - index) * sizeof ghost);
    if (pinch->ghosts.count == 0) pinch->kind = PINCH_PATH;
    return ghost;
}

bool lr_pinch_track(Pinch *pinch, const Shape *mover) {
    int index = ghost_index(&pinch->ghosts, mover);
    if (index >= 0) pinch->ghosts.items[index].landmark = mover->points[0];
    return index >= 0;
}

bool lr_pinch_begin(Memory *memory, Pinch *pinch) {
    pinch->kind_before = pinch->kind;
    pinch->ghosts_before.count = 0;
    return pinch->kind != PINCH_GHOSTS || array_copy(memory, &pinch->ghosts_before, &pinch->ghosts);
}

void lr_pinch_undo(Pinch *pinch) {
    pinch->kind = pinch->kind_before;
    if (pinch->kind == PINCH_GHOSTS && pinch->ghosts_before.count == 0) return; // the edit failed to begin
    pinch->ghosts.count = pinch->ghosts_before.count;
    for (uint32_t i = 0; i < pinch->ghosts.count; i++) pinch->ghosts.items[i] = pinch->ghosts_before.items[i];
}

bool lr_pinch_unshare(Memory *memory, Pinch *pinch) {
    pinch->ghosts_before = (Ghosts){0};
    return array_unshare(memory, &pinch->ghosts);
}

void lr_pinch_free(Memory *memory, Pinch *pinch) {
    array_free(memory, &pinch->ghosts);
    array_free(memory, &pinch->ghosts_before);
}
