// The obstacles that have moved since the last update. That update takes each one's velocity from its move.
#pragma once

#include "world/world.h"

// Null unless the obstacle in this slot has moved.
static inline const Move *world_move(const LariatWorld *world, uint32_t slot) {
    uint32_t index = world->state.slots.items[slot].move;
    return index ? &world->state.moves.items[index - 1] : NULL;
}

// Call before each move. False when memory runs out.
bool lr_note_move(LariatWorld *world, const Shape *shape);

void lr_forget_move(State *state, uint32_t slot);
void lr_forget_moves(State *state);
