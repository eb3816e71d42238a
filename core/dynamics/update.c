// The order of an update.
#include "dynamics/update.h"

#include "dynamics/chain_loads.h"
#include "dynamics/rig.h"
#include "world/spans.h"

// A shorter update is saved up for the next: over so little time, a speed is mostly rounding.
#define SHORTEST_UPDATE 1e-5

static void save_up(State *state, double dt) {
    FOR_EACH_SLOT(state, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        body_speed_up(body, mul(body->force, dt / body->mass));
        body->force = (Vec){0, 0};
    }
}

static void update_bodies(LariatWorld *world, double dt) {
    State *state = &world->state;
    state->saved_time += dt;
    if (state->saved_time < SHORTEST_UPDATE) {
        save_up(state, dt);
        return;
    }
    world_start_edit(world);
    FOR_EACH_SLOT(state, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        bool is_due = body_is_movable(body) && !body->base.is_enlisted && !has_failed(world);
        Rig *rig = is_due ? lr_rig_gather(world, body) : NULL;
        if (rig) {
            lr_rig_advance(rig, state->saved_time);
            lr_rig_disband(rig);
        }
        if (!body_is_movable(body)) {
            body->now.velocity = (Vec){0, 0};
            body->contact_count = 0;
        }
        body->force = body->now.lead = body->now.far_travel = (Vec){0, 0};
    }
    lr_world_report(world);
    lr_world_finish(world, has_failed(world));
    state->saved_time = 0;
    state->period++;
}

LariatStatus lr_world_update(LariatWorld *world, double dt) {
    lr_grips_prepare(world);
    lr_chain_loads_begin(world, dt);
    update_bodies(world, dt);
    lr_chain_loads_end(world);
    bool must_break = lr_ropes_update(world, dt);
    lr_chains_update(world, dt);
    if (has_sensors(world)) lr_sensors_update(world);
    LariatStatus status = conclude(world);
    if (status != LARIAT_OK || !must_break) return status;
    status = lr_ropes_break(world);
    if (status == LARIAT_OK && has_sensors(world))
        lr_sensors_update(world); // the pieces take the rope's place
    return status == LARIAT_OK ? conclude(world) : status;
}
