#include "world/moves.h"

bool lr_note_move(LariatWorld *world, const Shape *shape) {
    State *state = &world->state;
    lr_rest_rouse(world, shape->obstacle);
    uint32_t *index = &slot_to_change(state, shape->obstacle)->move;
    if (!*index) {
        if (!array_push(world_memory(world), &state->moves,
                        (Move){.obstacle = shape->obstacle, .from = shape->pose}))
            return false;
        *index = state->moves.count;
    }
    state->moves.items[*index - 1].serial = ++state->move_count;
    return true;
}

void lr_forget_move(State *state, uint32_t slot) {
    uint32_t index = state->slots.items[slot].move;
    if (!index) return;
    Move last = state->moves.items[--state->moves.count];
    state->moves.items[index - 1] = last;
    slot_to_change(state, last.obstacle)->move = index;
    slot_to_change(state, slot)->move = 0;
}

void lr_forget_moves(State *state) {
    while (state->moves.count > 0) lr_forget_move(state, array_last(&state->moves).obstacle);
}
