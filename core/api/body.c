// The calls that make, read and change a body.
#include "api/checks.h"
#include "api/filter.h"
#include "dynamics/chain_loads.h"
#include "dynamics/edit_projection.h"
#include "dynamics/gripping.h"
#include "world/solid_body.h"

#define MAX_MASS 1e30 // and its inverse is the least

static const char *const NO_ROOM = "there is no free place that the body fits in; make its radius smaller";

LariatBodyDef lariat_body_defaults(void) {
    return (LariatBodyDef){.radius = 8,
                           .settings = {.mass = 1, .has_gravity_scale = true, .gravity_scale = 1}};
}

static LariatStatus check_settings(LariatWorld *world, const LariatBodySettings *settings) {
    REQUIRE(world, settings, "settings are needed");
    REQUIRE(world, is_place(settings->velocity),
            "velocity.x and velocity.y must be numbers from -1e9 to 1e9");
    REQUIRE(world,
            settings->mass == INFINITY || (settings->mass >= 1 / MAX_MASS && settings->mass <= MAX_MASS),
            "mass must be above 0: from 1e-30 to 1e30, or without limit for an immovable body");
    REQUIRE(world, is_size(settings->damping), "damping must be from 0 to 1e9");
    REQUIRE(world, is_size(settings->friction), "friction must be from 0 to 1e9");
    REQUIRE(world, settings->restitution >= 0 && settings->restitution <= 1,
            "restitution must be from 0 to 1");
    REQUIRE(world, !settings->has_gravity_scale || is_size(fabs(settings->gravity_scale)),
            "gravity_scale must be from -1e9 to 1e9");
    return LARIAT_OK;
}

static void apply_settings(LariatWorld *world, Body *body, const LariatBodySettings *settings) {
    double gravity_scale = settings->has_gravity_scale ? settings->gravity_scale : 1;
    if (!same_point(body->now.velocity, settings->velocity) || body->mass != settings->mass ||
        body->friction != settings->friction || body->damping != settings->damping ||
        body->gravity_scale != gravity_scale)
        body_wake(world, body);
    body->now.velocity = settings->velocity;
    body->mass = settings->mass;
    body->damping = settings->damping;
    body->friction = settings->friction;
    body->restitution = settings->restitution;
    body->gravity_scale = gravity_scale;
    body->reports_hits = settings->reports_hits;
}

// To lines it is a new obstacle, and the bodies that it covers make way.
static LariatStatus make_solid(LariatWorld *world, Body *body) {
    if (!lr_solid_body_add(world, body)) return conclude(world);
    world_start_edit(world);
    lr_solid_body_announce(world, NULL, body->shape);
    lr_project_after_body(world, body);
    lr_project_edit(world);
    LariatStatus status = lr_world_commit(world);
    if (status == LARIAT_OK) return status;
    lr_solids_remove(&world->state.solids, body->shape);
    world->state.solid_bodies--;
    return status;
}

LariatStatus lariat_body_create(LariatWorld *world, LariatVec at, const LariatBodyDef *def,
                                LariatBody *handle) {
    REQUIRE(world, world && handle, "a world and a place for the handle are needed");
    LariatBodyDef defaults = lariat_body_defaults();
    if (!def) def = &defaults;
    REQUIRE_PLACE(world, at);
    REQUIRE(world, is_size(def->radius), "radius must be from 0 to 1e9");
    LariatStatus status = check_settings(world, &def->settings);
    if (status != LARIAT_OK) return status;
    Draft draft;
    status = lr_draft_begin(world, LARIAT_BODY, def->filter, &draft);
    if (status != LARIAT_OK) return status;
    Body *body = lr_allocate(world_memory(world), sizeof *body);
    if (!body) return lr_draft_end(world, draft, conclude(world));
    body->base.slot = draft.slot;
    body->radius = body->clearance = def->radius;
    if (!lr_body_place(world, body, at) && !has_failed(world)) {
        lr_body_class.release(world_memory(world), body);
        lr_free(world_memory(world), body, sizeof *body);
        return lr_draft_end(world, draft, fail(world, LARIAT_INVALID, NO_ROOM));
    }
    apply_settings(world, body, &def->settings);
    LariatObject added;
    status =
        lr_draft_end(world, draft, lr_world_add(world, LARIAT_BODY, &body->base, body_box(body), &added));
    if (status != LARIAT_OK) return status;
    if (def->is_solid) status = make_solid(world, body);
    if (status == LARIAT_OK) {
        handle->object = added;
    } else {
        lr_world_remove(world, &body->base);
    }
    return status;
}

// Declares `body` and `world`.
#define FIND_BODY(handle)                                                                                    \
    RESOLVE(Body, body, (handle).object, LARIAT_BODY);                                                       \
    LariatWorld *world = (handle).object.world

#define READ_BODY(handle)                                                                                    \
    RESOLVE_TO_READ(const Body, body, (handle).object, LARIAT_BODY);                                         \
    LariatWorld *world = (handle).object.world

LariatStatus lariat_body_state(LariatBody handle, LariatBodyState *state) {
    READ_BODY(handle);
    REQUIRE(world, state, "a place for the result is needed");
    *state =
        (LariatBodyState){body->now.position,
                          body->radius,
                          {add(body->now.velocity, (Vec){0, 0}), body->mass, body->damping, body->friction,
                           body->restitution, true, body->gravity_scale, body->reports_hits},
                          body->shape != NULL,
                          body_is_asleep(body)};
    return LARIAT_OK;
}

LariatStatus lariat_body_configure(LariatBody handle, const LariatBodySettings *settings) {
    FIND_BODY(handle);
    LariatStatus status = check_settings(world, settings);
    if (status == LARIAT_OK) apply_settings(world, body, settings);
    return status;
}

static bool is_force(Vec force) {
    return fabs(force.x) <= 1e60 && fabs(force.y) <= 1e60;
}

LariatStatus lariat_body_apply_impulse(LariatBody handle, LariatVec impulse) {
    FIND_BODY(handle);
    REQUIRE(world, is_force(impulse), "an impulse's x and y must be finite numbers, up to 1e60");
    if (max_norm(impulse) > 0) body_wake(world, body);
    body_speed_up(body, mul(impulse, 1 / body->mass));
    return LARIAT_OK;
}

LariatStatus lariat_body_apply_force(LariatBody handle, LariatVec force) {
    FIND_BODY(handle);
    REQUIRE(world, is_force(force), "a force's x and y must be finite numbers, up to 1e60");
    if (max_norm(force) > 0) body_wake(world, body);
    body->force = add(body->force, force);
    return LARIAT_OK;
}

LariatStatus lariat_body_contact(LariatBody handle, const LariatVec *direction, LariatContact *result) {
    READ_BODY(handle);
    REQUIRE(world, result, "a place for the result is needed");
    Vec way = direction ? *direction : world->state.gravity;
    REQUIRE(world, is_force(way), "direction.x and direction.y must be finite numbers");
    *result = (LariatContact){0};
    for (const ContactRecord *contact = body->contacts; contact < body->contacts + body->contact_count;
         contact++) {
        if (ref_type(world, contact->other) == LARIAT_NOTHING) continue;
        if (!result->obstacle.object.world || dot(contact->normal, way) < dot(result->normal, way))
            *result = (LariatContact){{world_handle(world, contact->other.slot)}, contact->normal};
    }
    return LARIAT_OK;
}

LariatStatus lariat_body_move_to(LariatBody handle, LariatVec target, LariatVec *reached) {
    FIND_BODY(handle);
    REQUIRE_PLACE(world, target);
    // Sliding may take it anywhere within that distance.
    if (body->shape)
        lr_chain_spans_renew_in(
            world, region_round(body->now.position, body->radius + distance(body->now.position, target)));
    if (has_failed(world)) return conclude(world);
    world_start_edit(world);
    lr_body_walk(world, body, target);
    // Only an immovable body can give others its speed: one with a mass has a velocity of its own.
    if (body->mass == INFINITY) lr_count_as_motion(world);
    LariatStatus status = lr_world_commit(world);
    if (reached) *reached = body->now.position;
    return status;
}

LariatStatus lariat_body_reset(LariatBody handle, LariatVec to) {
    FIND_BODY(handle);
    REQUIRE_PLACE(world, to);
    for (;;) {
        world_start_edit(world);
        if (!lr_body_reset(world, body, to) && !has_failed(world)) {
            lr_world_finish(world, true);
            return fail(world, LARIAT_INVALID, NO_ROOM);
        }
        lr_project_after_body(world, body);
        Grip *lost = has_failed(world) ? NULL : lr_overstretched_chain_grip(world, body);
        if (!lost) break;
        // It lets go where it was, and tries again.
        lr_world_finish(world, true);
        LariatStatus status = lr_grip_destroy(world, lost);
        if (status != LARIAT_OK) return status;
    }
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        if (has_failed(world)) break;
        // A loaded chain that is pinned to the body cannot be made longer, so it holds the body back.
        if (world->state.slots.items[rope->solver.viewer].type == LARIAT_CHAIN) lr_project_rope(world, rope);
        if (!rope_is_elastic(world, rope)) rope_allow_length(rope);
        lr_slack_restart(&rope->slack, &rope->solver);
    }
    LariatStatus status = lr_world_commit(world);
    if (status != LARIAT_OK) return status;
    body->force = (Vec){0, 0};
    body->contact_count = 0;
    return LARIAT_OK;
}
