// The calls that only a rope has.
#include "api/checks.h"
#include "api/solver.h"

LariatRopeDef lariat_rope_defaults(void) {
    LariatRopeDef def = {.solver = lariat_solver_defaults(), .spacing = 10};
    def.solver.radius = 2;
    def.settings = (LariatRopeSettings){.damping = 2,
                                        .reel_force = INFINITY,
                                        .reel_max = INFINITY,
                                        .stiffness = INFINITY,
                                        .break_tension = INFINITY};
    return def;
}

static LariatStatus check_settings(LariatWorld *world, const LariatRopeSettings *settings) {
    REQUIRE(world, settings, "settings are needed");
    REQUIRE(world, is_limit(settings->retract_speed), "retract_speed must be 0 or more");
    REQUIRE(world, is_size(settings->damping), "damping must be from 0 to 1e9");
    REQUIRE(world, is_size(settings->anchor_height), "anchor_height must be from 0 to 1e9");
    REQUIRE(world, is_size(settings->hand_height), "hand_height must be from 0 to 1e9");
    REQUIRE(world, is_size(fabs(settings->reel_speed)), "reel_speed must be from -1e9 to 1e9");
    REQUIRE(world, is_limit(settings->reel_force), "reel_force must be 0 or more");
    REQUIRE(world, is_size(settings->reel_min), "reel_min must be from 0 to 1e9");
    REQUIRE(world, settings->reel_max >= settings->reel_min,
            "reel_max must be at least reel_min; change the other one first");
    REQUIRE(world, settings->stiffness > 0, "stiffness must be above 0");
    REQUIRE(world, is_limit(settings->break_tension), "break_tension must be 0 or more");
    REQUIRE(world, is_size(settings->min_length), "min_length must be from 0 to 1e9");
    REQUIRE(world, is_size(settings->stretch_damping), "stretch_damping must be from 0 to 1e9");
    REQUIRE(world, is_size(settings->friction), "friction must be from 0 to 1e9");
    return LARIAT_OK;
}

static void apply_settings(Rope *rope, const LariatRopeSettings *settings) {
    Slack *slack = &rope->slack;
    if (settings->redistribute != slack->redistributes) slack_wake(slack);
    rope->settings = rope->given = *settings;
    slack->damping = settings->damping;
    slack->retract_speed = settings->retract_speed;
    slack->redistributes = settings->redistribute;
}

static LariatStatus check_deployed(LariatWorld *world, double deployed, double max_length) {
    REQUIRE(world, min_of(max_length, deployed) <= LARIAT_MAX_COORDINATE,
            "deployed must be at most 1e9; for all of the rope, set max_length first");
    return LARIAT_OK;
}

LariatStatus lariat_rope_create(LariatWorld *world, LariatVec at, const LariatRopeDef *def,
                                LariatRope *handle) {
    REQUIRE(world, world && handle, "a world and a place for the handle are needed");
    LariatRopeDef defaults = lariat_rope_defaults();
    if (!def) def = &defaults;
    REQUIRE(world, def->spacing >= 1e-9 && is_size(def->spacing), "spacing must be from 1e-9 to 1e9");
    Rope *rope = NULL;
    Draft draft;
    LariatStatus status = check_settings(world, &def->settings);
    if (status == LARIAT_OK) status = check_deployed(world, def->deployed, def->solver.settings.max_length);
    if (status == LARIAT_OK) status = lr_rope_build(world, at, &def->solver, &draft, &rope);
    if (status != LARIAT_OK) return status;
    rope->has_slack = true;
    rope->slack.spacing = def->spacing;
    apply_settings(rope, &def->settings);
    lr_slack_restart(&rope->slack, &rope->solver);
    rope->slack.deployed = def->deployed;
    lr_slack_pay_out(world_memory(world), &rope->slack, &rope->solver);
    return lr_draft_end(world, draft, lr_rope_add(world, rope, &handle->solver.object));
}

// Declares `rope` and `world`.
#define FIND_ROPE(handle)                                                                                    \
    RESOLVE(Rope, rope, (handle).solver.object, LARIAT_ROPE);                                                \
    LariatWorld *world = (handle).solver.object.world

LariatStatus lariat_rope_state(LariatRope handle, LariatRopeState *state) {
    FIND_ROPE(handle);
    REQUIRE(world, state, "a place for the result is needed");
    *state = (LariatRopeState){.deployed = rope->slack.deployed,
                               .slack = rope->slack.deployed - solver_shown_length(&rope->solver),
                               .tension = rope->tension,
                               .spacing = rope->slack.spacing,
                               .settings = rope->settings};
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope_is_attached(world, rope, end))
            state->attachments[end] = world_handle(world, rope->attachments[end].slot);
    }
    return LARIAT_OK;
}

LariatStatus lariat_rope_configure(LariatRope handle, const LariatRopeSettings *settings) {
    FIND_ROPE(handle);
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    LariatRopeSettings old = rope->settings;
    apply_settings(rope, settings);
    if (settings->stiffness == old.stiffness || !rope_is_too_long(world, rope)) return LARIAT_OK;
    // A stretched bungee has become a leash.
    world_start_edit(world);
    if (lr_world_enlist(world, &rope->base)) lr_rope_meet_limit(world, rope);
    lr_rope_haul(world, rope);
    status = lr_world_commit(world);
    if (status != LARIAT_OK) apply_settings(rope, &old);
    return status;
}

LariatStatus lariat_rope_set_deployed(LariatRope handle, double deployed) {
    FIND_ROPE(handle);
    LariatStatus status = check_deployed(world, deployed, rope->solver.max_length);
    if (status != LARIAT_OK) return status;
    double old = rope->slack.deployed;
    rope->slack.deployed = clamp(deployed, 0, rope->solver.max_length);
    lr_slack_pay_out(world_memory(world), &rope->slack, &rope->solver);
    if (rope->slack.deployed != old) slack_wake(&rope->slack);
    return LARIAT_OK;
}

LariatStatus lariat_rope_bookmarks(LariatRope handle, LariatPoints *bookmarks) {
    FIND_ROPE(handle);
    REQUIRE(world, bookmarks, "a place for the result is needed");
    uint32_t count = slack_bead_count(&rope->slack);
    if (!array_reserve(world_memory(world), &world->points, count)) return conclude(world);
    for (uint32_t i = 0; i < count; i++)
        world->points.items[i] = lr_slack_bookmark(&rope->slack, &rope->solver, i);
    *bookmarks = (LariatPoints){world->points.items, count};
    return LARIAT_OK;
}

LariatStatus lariat_rope_heights(LariatRope handle, LariatNumbers *heights) {
    FIND_ROPE(handle);
    REQUIRE(world, heights, "a place for the result is needed");
    uint32_t count = slack_bead_count(&rope->slack);
    if (!array_reserve(world_memory(world), &world->numbers, count)) return conclude(world);
    for (uint32_t i = 0; i < count; i++) {
        world->numbers.items[i] = lr_slack_height(&rope->slack, &rope->solver, i,
                                                  rope->settings.anchor_height, rope->settings.hand_height);
    }
    *heights = (LariatNumbers){world->numbers.items, count};
    return LARIAT_OK;
}

static void list_lobe(void *context, const Lobe *lobe) {
    LariatWorld *world = context;
    LariatLobe listed = {
        {world_handle(world, lobe->obstacle)}, lobe->first_bead, lobe->last_bead, lobe->defect, lobe->loop_k};
    (void)array_push(world_memory(world), &world->lobes, listed);
}

LariatStatus lariat_rope_lobes(LariatRope handle, LariatLobes *lobes) {
    FIND_ROPE(handle);
    REQUIRE(world, lobes, "a place for the result is needed");
    world->lobes.count = 0;
    lr_slack_lobes(&world->work, &rope->slack, &rope->solver, list_lobe, world);
    *lobes = (LariatLobes){world->lobes.items, world->lobes.count};
    return conclude(world);
}

static LariatStatus check_target(LariatWorld *world, LariatEnd end, LariatObject target) {
    REQUIRE(world, end == LARIAT_ANCHOR || end == LARIAT_HAND, "the end must be the anchor or the hand");
    if (!target.world) return LARIAT_OK;
    REQUIRE(world, target.world == world, "the target is of another world; use one of the rope's own");
    LariatType type = world_type_of(target);
    if (type == LARIAT_NOTHING) return fail(world, LARIAT_DESTROYED, "the target has been destroyed");
    REQUIRE(world, type == LARIAT_BODY || type == LARIAT_OBSTACLE,
            "the target must be a body or an obstacle");
    REQUIRE(world, type == LARIAT_BODY || end == LARIAT_ANCHOR,
            "only the anchor can be attached to an obstacle; use a body for the hand");
    return LARIAT_OK;
}

LariatStatus lariat_rope_attach(LariatRope handle, LariatEnd end, LariatObject target, bool *attached) {
    RESOLVE(Rope, rope, handle.solver.object, LARIAT_ROPE);
    LariatWorld *world = handle.solver.object.world;
    LariatStatus status = check_target(world, end, target);
    return status == LARIAT_OK ? lr_rope_attach(world, rope, end, ref_of(target), attached) : status;
}
