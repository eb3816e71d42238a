// The update of the bodies, island by island: model it, commit it, and let it sleep if it is still.
#include <stdlib.h>

#include "dynamics/island/carriers.h"
#include "dynamics/update.h"
#include "dynamics/winch.h"

// A body is still below this many of its radii a second.
#define SLEEP_SPEED 1e-3
#define ROUGH_SLEEP_SPEED 0.1 // under Gauss-Seidel, whose heaps never come quite to rest

enum { MAX_SKIPPED_WRAPS = 2 }; // of the model, in a row, that the real path lacks

// One that nothing holds or slows must drift on, however slowly.
static bool is_still(const Body *body, double speed, double dt) {
    double most = body->contact_count > 0 || body->damping > 0 || body->first_tie.slot
                      ? speed * body->clearance + END_SKIN * body->tolerance / dt
                      : 0;
    return norm(body->now.velocity) <= most &&
           distance(body->now.position, body->before.position) <= most * dt && max_norm(body->now.shift) == 0;
}

static bool has_motor(const LariatWorld *world, const Rope *rope) {
    const Grip *grip = span_grip(world, rope, LARIAT_HAND);
    return (grip && grip->slide_speed != 0) ||
           lr_winch_limit(&rope->settings, rope->solver.max_length, 1) != rope->solver.max_length;
}

// An island sleeps, and wakes, as a whole.
static void count_rest(Island *island, bool is_rough, double dt) {
    double rest_time = SLEEP_AFTER;
    FOR_EACH_BODY(island, body) {
        if (is_dynamic(body))
            rest_time = min_of(rest_time, is_still(body->body, is_rough ? ROUGH_SLEEP_SPEED : SLEEP_SPEED, dt)
                                              ? body->rest_time + dt
                                              : 0);
    }
    FOR_EACH_ROPE(island, rope) {
        if (has_motor(island->world, rope->rope)) rest_time = 0;
    }
    FOR_EACH_BODY(island, body) {
        if (!is_dynamic(body)) continue;
        body->body->rest_time = rest_time;
        body->body->is_updated = true;
        if (body_is_asleep(body->body)) body->body->now.velocity = (Vec){0, 0};
    }
}

// The two paths can differ by a wrap that has hardly begun, and has no grip to speak of.
static void take_tension_ratios(Path *real, const Path *model) {
    const Node *next = model->nodes.items + 1, *end = &array_last(&model->nodes);
    for (Node *wrap = real->nodes.items + 1; wrap < &array_last(&real->nodes); wrap++) {
        const Node *found = next;
        while (found < end && found < next + MAX_SKIPPED_WRAPS && !same_corner(found->corner, wrap->corner))
            found++;
        bool is_found = found < end && same_corner(found->corner, wrap->corner);
        wrap->tension_ratio = is_found ? found->tension_ratio : 0;
        if (is_found) next = found + 1;
    }
}

static void take_results(Island *island) {
    Memory *memory = island_memory(island);
    FOR_EACH_BODY(island, model) {
        if (!is_dynamic(model)) continue;
        Body *body = model->body;
        lr_keep_footing(island, model);
        body->now.velocity = model->velocity;
        body->contact_count = model->touched_count;
        for (int i = 0; i < model->touched_count; i++) body->contacts[i] = model->touched[i];
    }
    FOR_EACH_ROPE(island, rope) {
        if (!rope->is_loaded) continue;
        rope->rope->tension = rope->total_impulse / island->dt;
        rope->rope->pull = rope->pull;
        if (rope->rope->settings.friction > 0) take_tension_ratios(&rope->rope->solver.path, &rope->path);
    }
    FOR_EACH_IN(LariatEvent, hit, island->hits) (void)array_push(memory, &island->world->events, *hit);
}

// A rope that the update has left too long, as after a snag, is taken up at a gentle speed. So is any
// difference between the model and the real paths, but that may be as large as the drivers' own push.
static void take_up(Island *island, double dt) {
    bool is_due = false;
    double pushed = 0;
    FOR_EACH_ROPE(island, rope)
        is_due |=
            rope->is_loaded && rope_error(island->world, rope->rope) > solver_slop(&rope->rope->solver) / 2;
    if (!is_due) return;
    FOR_EACH_BODY(island, body) {
        if (is_dynamic(body))
            pushed = max_of(pushed, max_of(norm(body->body->now.shift),
                                           distance(body->body->now.position, body->body->before.position)));
    }
    FOR_EACH_ROPE(island, rope) {
        if (rope->rope->base.is_enlisted && rope->rope->before.error > 0) pushed = 0;
    }
    lr_island_resync(island);
    island->system.work = 0; // this has the last word on the lengths, so it gets work of its own
    lr_island_project_or_unwind(island, TAKE_UP_SPEED * dt + 2 * pushed);
    lr_island_commit(island);
    lr_island_unwind_real(island);
}

static void update_island(LariatWorld *world, Body *seed, double dt) {
    Island *island;
    double reach = 2 * seed->reach;
    bool is_first_try = true;
    do {
        if (!(island = lr_island_gather(world, &seed->base, reach, is_first_try))) return;
        is_first_try = false;
        lr_island_simulate(island, dt);
    } while ((reach = lr_island_outgrown(island)) > 0);
    bool is_rough = rows_are_rough(&island->system);
    if (!has_failed(world)) lr_island_commit(island);
    if (!has_failed(world)) take_results(island);
    if (!has_failed(world)) take_up(island, dt);
    count_rest(island, is_rough, dt);
    FOR_EACH_ROPE(island, rope) rope->rope->is_updated |= rope->is_loaded;
    lr_island_release(island);
}

static int compare_reach(const void *a, const void *b) {
    const Body *first = *(Body *const *)a, *second = *(Body *const *)b;
    if (first->reach != second->reach) return first->reach > second->reach ? -1 : 1;
    return first->base.slot < second->base.slot ? -1 : first->base.slot > second->base.slot;
}

// The fastest goes first, so that each island's reach covers every body that is left.
static void list_awake(LariatWorld *world, double dt) {
    State *state = &world->state;
    world->jobs.count = 0;
    FOR_EACH_STIRRED(world, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        if (!body_is_movable(body)) {
            body->now.velocity = (Vec){0, 0};
            body->contact_count = 0;
        } else if (!body_is_asleep(body) && array_push(world_memory(world), &world->jobs, &body->base) &&
                   state->solid_bodies > 0) {
            double acceleration =
                norm(state->gravity) * fabs(body->gravity_scale) + norm(body->force) / body->mass;
            body->reach = min_of((norm(body->now.velocity) + acceleration * dt) * dt + norm(body->now.shift),
                                 LARIAT_MAX_COORDINATE);
        }
    }
    if (state->solid_bodies > 0 && world->jobs.count > 1)
        qsort(world->jobs.items, world->jobs.count, sizeof(Object *), compare_reach);
}

static void save_up(LariatWorld *world, double dt) {
    State *state = &world->state;
    FOR_EACH_STIRRED(world, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        body_speed_up(body, mul(body->force, dt / body->mass));
        body->force = (Vec){0, 0};
    }
}

void lr_bodies_update(LariatWorld *world, double dt) {
    State *state = &world->state;
    state->saved_time += dt;
    if (state->saved_time < SHORTEST_UPDATE) {
        save_up(world, dt);
        return;
    }
    dt = state->saved_time;
    state->saved_time = 0;
    uint32_t events = world->events.count;
    list_awake(world, dt);
    Island *island = world->jobs.count > 0 ? lr_island_of(world) : NULL;
    if (island) lr_index_movers(island);
    world_start_edit(world);
    for (uint32_t i = 0; i < world->jobs.count && !has_failed(world); i++) {
        Body *body = (Body *)world->jobs.items[i];
        if (!body->is_updated) update_island(world, body, dt);
    }
    lr_world_report(world);
    if (has_failed(world)) world->events.count = events;
    lr_world_finish(world, has_failed(world));
    FOR_EACH_STIRRED(world, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        body->force = body->now.shift = (Vec){0, 0};
        body->is_updated = false;
    }
    lr_forget_moves(state);
}
