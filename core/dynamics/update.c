// The order of an update.
#include "dynamics/update.h"

#include "dynamics/chain_ledger.h"
#include "dynamics/chain_loads.h"
#include "dynamics/chain_pushes.h"
#include "dynamics/passing.h"
#include "world/moves.h"
#include "world/spans.h"

LariatStatus lr_world_update(LariatWorld *world, double dt) {
    lr_rest_resume(world);
    lr_grips_prepare(world);
    lr_chain_loads_begin(world);
    lr_chains_push_bodies(world, dt);
    lr_bodies_update(world, dt);
    lr_chain_loads_end(world);
    bool must_break = lr_ropes_update(world, dt);
    lr_chains_update(world, dt);
    lr_ledger_settle(world, dt);
    lr_passing_update(world);
    if (has_sensors(world) || world->state.sensors.is_stale) lr_sensors_update(world);
    if (!has_failed(world) && world->state.saved_time == 0 && dt >= SHORTEST_UPDATE)
        lr_rest_settle(world, lr_is_idle);
    LariatStatus status = conclude(world);
    if (status != LARIAT_OK || !must_break) return status;
    status = lr_ropes_break(world);
    if (status == LARIAT_OK && has_sensors(world))
        lr_sensors_update(world); // the pieces take the rope's place
    return status == LARIAT_OK ? conclude(world) : status;
}

void lr_discard_motion(LariatWorld *world) {
    State *state = &world->state;
    lr_rest_resume(world);
    lr_forget_moves(state);
    FOR_EACH_STIRRED(world, LARIAT_BODY, slot)
        ((Body *)state->slots.items[slot].object)->now.shift = (Vec){0, 0};
    FOR_EACH_STIRRED(world, LARIAT_ROPE, slot) rope_forget_motion(state->slots.items[slot].object);
}
