// How a body is moved: by a change of the solids, within an edit and by an update.
#include <string.h>

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/upheaval.h"
#include "world/rig.h"

// A shorter update is saved up for the next: over so little time, a speed is mostly rounding.
#define SHORTEST_UPDATE 1e-5

Probe lr_body_probe(LariatWorld *world, Body *body) {
    double extent = max_of(world->state.solids.extent, magnitude(body->now.position)) + body->clearance;
    if (extent >= body->tolerance * 0x1p45) body->tolerance = lr_tolerance(extent);
    return (Probe){.memory = world_memory(world),
                   .solids = &world->state.solids,
                   .nearby = &body->nearby,
                   .tolerance = body->tolerance};
}

void lr_body_carry(LariatWorld *world, Body *body, Vec to) {
    if (same_point(to, body->now.position)) return;
    body->now.position = to;
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        if (lr_world_enlist(world, &rope->dweller)) lr_rope_carry(world, rope, tie.end, to);
    }
}

bool lr_body_place(LariatWorld *world, Body *body, Vec to) {
    body->now =
        (Bearing){.position = to, .placed_at = world->state.solids.revision, .resets = body->now.resets + 1};
    Probe probe = lr_body_probe(world, body);
    return lr_nearest_free(&probe, NULL, body->clearance, INFINITY, &body->now.position);
}

static bool unshare(Memory *memory, void *object) {
    (void)memory;
    memset(&((Body *)object)->nearby, 0, sizeof(Nearby));
    return true;
}

static void release(Memory *memory, void *object) {
    array_free(memory, &((Body *)object)->nearby.edges);
}

static void begin(LariatWorld *world, void *object) {
    Body *body = object;
    body->before = body->now;
    body->is_crushed = false;
    lr_body_probe(world, body);
    FOR_EACH_TIE(world, body, tie) {
        body->tolerance = max_of(body->tolerance, tie_rope(world, tie)->solver.tolerance);
    }
}

// Its ropes push their ends in the same way.
static void ride(LariatWorld *world, void *object, const Motion *motion) {
    Body *body = object;
    Track *track = &world->work.tracks[0];
    body->is_crushed |= body->now.is_buried;
    lr_push_disc(&world->work, motion, body->tolerance, body->now.position, body->clearance, track,
                 &body->is_crushed);
    if (!has_failed(world)) body->now.position = array_last(track).point;
}

static void adapt(LariatWorld *world, void *object, const Change *change) {
    Body *body = object;
    Probe probe = lr_body_probe(world, body);
    body->now.is_buried = false;
    if (probe_is_open(&probe, body->now.position, body->clearance)) return;
    body->is_crushed = true;
    body->now.is_buried =
        !lr_free_disc(&world->work, body->tolerance, change->moved ? change->moved : change->fresh,
                      body->clearance, &body->now.position);
}

static void finish(LariatWorld *world, void *object, bool failed) {
    Body *body = object;
    if (failed) body->now = body->before;
    lr_world_fit(world, &body->dweller, body_box(body));
}

const DwellerClass lr_body_class = {.size = sizeof(Body),
                                    .unshare = unshare,
                                    .release = release,
                                    .begin = begin,
                                    .ride = ride,
                                    .adapt = adapt,
                                    .finish = finish};

static void save_up(State *state, double dt) {
    FOR_EACH_SLOT(state, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        body_speed_up(body, mul(body->force, dt / body->mass));
        body->force = (Vec){0, 0};
    }
}

void lr_bodies_update(LariatWorld *world, double dt) {
    State *state = &world->state;
    state->saved_time += dt;
    if (state->saved_time < SHORTEST_UPDATE) {
        save_up(state, dt);
        return;
    }
    world_start_edit(world);
    FOR_EACH_SLOT(state, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        bool is_due = body_is_movable(body) && !body->dweller.is_enlisted && !has_failed(world);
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
