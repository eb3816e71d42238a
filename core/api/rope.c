// The calls that only a rope has.
#include "api/attempt.h"
#include "api/checks.h"
#include "api/solver.h"
#include "dynamics/gripping.h"
#include "dynamics/passing.h"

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

static void apply_settings(const LariatWorld *world, Rope *rope, const LariatRopeSettings *settings) {
    rope->given = *settings;
    lr_spans_share_settings(world, rope);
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
    apply_settings(world, rope, &def->settings);
    lr_slack_restart(&rope->slack, &rope->solver);
    rope->slack.deployed = def->deployed;
    lr_slack_pay_out(world_memory(world), &rope->slack, &rope->solver);
    return lr_draft_end(world, draft, lr_rope_add(world, rope, &handle->solver.object));
}

// Declares `rope` and `world`.
#define FIND_ROPE(handle)                                                                                    \
    RESOLVE(Rope, rope, (handle).solver.object, LARIAT_ROPE);                                                \
    LariatWorld *world = (handle).solver.object.world

#define READ_ROPE(handle)                                                                                    \
    RESOLVE_TO_READ(Rope, rope, (handle).solver.object, LARIAT_ROPE);                                        \
    LariatWorld *world = (handle).solver.object.world

LariatStatus lariat_rope_state(LariatRope handle, LariatRopeState *state) {
    READ_ROPE(handle);
    REQUIRE(world, state, "a place for the result is needed");
    double deployed = lr_spans_deployed(world, rope);
    *state = (LariatRopeState){.deployed = deployed,
                               .slack = max_of(deployed - lr_spans_taut_length(world, rope), 0),
                               .tension = lr_spans_tightest(world, rope)->tension,
                               .spacing = rope->slack.spacing,
                               .settings = rope->given};
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Rope *span = rope_end_span(world, rope, end);
        if (rope_is_attached(world, span, end))
            state->attachments[end] = world_handle(world, span->attachments[end].slot);
    }
    return LARIAT_OK;
}

LariatStatus lariat_rope_configure(LariatRope handle, const LariatRopeSettings *settings) {
    FIND_ROPE(handle);
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    LariatRopeSettings old = rope->given;
    apply_settings(world, rope, settings);
    FOR_EACH_SPAN(world, rope, span) {
        lr_rope_wake_loads(world, span);
        if (old.friction > 0 && settings->friction == 0) {
            FOR_EACH_IN(Node, node, span->solver.path.nodes) node->tension_ratio = 0;
        }
    }
    if (settings->stiffness == old.stiffness && settings->min_length <= old.min_length) return LARIAT_OK;
    world_start_edit(world);
    lr_spans_meet_limits(world, rope); // a stretched bungee may have become a leash
    status = lr_world_commit(world);
    if (status != LARIAT_OK) apply_settings(world, rope, &old);
    return status;
}

LariatStatus lariat_rope_set_deployed(LariatRope handle, double deployed) {
    FIND_ROPE(handle);
    LariatStatus status = check_deployed(world, deployed, lr_spans_max_length(world, rope));
    if (status != LARIAT_OK) return status;
    lr_spans_set_deployed(world, rope, deployed);
    mark_unsensed(world, &rope->base);
    return LARIAT_OK;
}

LariatStatus lariat_rope_bookmarks(LariatRope handle, LariatPoints *bookmarks) {
    READ_ROPE(handle);
    REQUIRE(world, bookmarks, "a place for the result is needed");
    Points *points = &world->points;
    points->count = 0;
    FOR_EACH_SPAN(world, rope, span) {
        uint32_t count = slack_bead_count(&span->slack);
        if (!array_reserve(world_memory(world), points, points->count + count)) return conclude(world);
        for (uint32_t i = span_first_bead(span); i < count; i++)
            points->items[points->count++] = lr_slack_bookmark(&span->slack, &span->solver, i);
    }
    *bookmarks = (LariatPoints){points->items, points->count};
    return LARIAT_OK;
}

LariatStatus lariat_rope_heights(LariatRope handle, LariatNumbers *heights) {
    READ_ROPE(handle);
    REQUIRE(world, heights, "a place for the result is needed");
    Numbers *numbers = &world->numbers;
    numbers->count = 0;
    FOR_EACH_SPAN(world, rope, span) {
        uint32_t count = slack_bead_count(&span->slack);
        if (!array_reserve(world_memory(world), numbers, numbers->count + count)) return conclude(world);
        for (uint32_t i = span_first_bead(span); i < count; i++) {
            numbers->items[numbers->count++] = lr_slack_height(
                &span->slack, &span->solver, i, span->settings.anchor_height, span->settings.hand_height);
        }
    }
    *heights = (LariatNumbers){numbers->items, numbers->count};
    return LARIAT_OK;
}

typedef struct {
    LariatWorld *world;
    size_t first_bead; // of the span, in the whole rope
} LobeList;

static void list_lobe(void *context, const Lobe *lobe) {
    const LobeList *list = context;
    LariatLobe listed = {{world_handle(list->world, lobe->obstacle)},
                         list->first_bead + lobe->first_bead,
                         list->first_bead + lobe->last_bead,
                         lobe->defect,
                         lobe->loop_k};
    (void)array_push(world_memory(list->world), &list->world->lobes, listed);
}

LariatStatus lariat_rope_lobes(LariatRope handle, LariatLobes *lobes) {
    READ_ROPE(handle);
    REQUIRE(world, lobes, "a place for the result is needed");
    world->lobes.count = 0;
    LobeList list = {world, 0};
    FOR_EACH_SPAN(world, rope, span) {
        lr_slack_lobes(&world->work, &span->slack, &span->solver, list_lobe, &list);
        list.first_bead += slack_bead_count(&span->slack) - 1;
    }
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
    if (status != LARIAT_OK) return status;
    const Body *body = world_find(target, LARIAT_BODY);
    Attempt attempt = {0};
    if (lr_passing_is_due(world, rope->base.slot, body))
        status = attempt_begin(world, &attempt, rope->base.slot, target.slot);
    if (status == LARIAT_OK) status = lr_passing_begin(world, rope->base.slot, body);
    bool is_tied = false;
    if (status == LARIAT_OK)
        status = lr_rope_attach(world, rope_end_span(world, rope, end), end, ref_of(target), &is_tied);
    if (attached) *attached = is_tied;
    return attempt_end(world, attempt, status, is_tied);
}
