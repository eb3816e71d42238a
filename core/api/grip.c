// The calls that make, read and change a grip.
#include "api/attempt.h"
#include "api/checks.h"
#include "dynamics/gripping.h"
#include "dynamics/passing.h"

LariatGripDef lariat_grip_defaults(void) {
    return (LariatGripDef){.settings = {.friction = INFINITY}};
}

static LariatStatus check_settings(LariatWorld *world, const LariatGripSettings *settings) {
    REQUIRE(world, settings, "settings are needed");
    REQUIRE(world, is_limit(settings->friction), "friction must be 0 or more");
    REQUIRE(world, is_size(fabs(settings->slide_speed)), "slide_speed must be from -1e9 to 1e9");
    return LARIAT_OK;
}

// One that is past an end stops there, so only a rope without a limit can be asked for too much.
static LariatStatus check_distance(LariatWorld *world, Ref line, double distance) {
    REQUIRE(world, !isnan(distance), "distance must be a number");
    Rope *rope = ref_find(world, line, LARIAT_ROPE);
    REQUIRE(world, !rope || min_of(distance, lr_spans_max_length(world, rope)) <= LARIAT_MAX_COORDINATE,
            "distance must be at most 1e9; for the end of the rope, set max_length first");
    return LARIAT_OK;
}

LariatStatus lariat_grip_create(LariatObject line, LariatBody body, const LariatGripDef *def,
                                LariatGrip *handle) {
    LariatWorld *world = line.world;
    LariatType type = world_type_of(line);
    if (type == LARIAT_NOTHING)
        return fail(world, LARIAT_DESTROYED, "the line has been destroyed; create a new one");
    REQUIRE(world, type == LARIAT_ROPE || type == LARIAT_CHAIN, "only a rope or a chain can be gripped");
    REQUIRE(world, handle, "a place for the handle is needed");
    REQUIRE(world, body.object.world == world, "the body is of another world; use one of the line's own");
    RESOLVE(Body, holder, body.object, LARIAT_BODY);
    LariatGripDef defaults = lariat_grip_defaults();
    if (!def) def = &defaults;
    LariatStatus status = check_settings(world, &def->settings);
    if (status == LARIAT_OK && def->has_distance) status = check_distance(world, ref_of(line), def->distance);
    Attempt attempt = {0};
    if (status == LARIAT_OK) status = attempt_begin(world, &attempt, line.slot, body.object.slot);
    if (status == LARIAT_OK) status = lr_passing_begin(world, line.slot, holder);
    Grip *grip = NULL;
    if (status == LARIAT_OK) status = lr_grip_create(world, ref_of(line), holder, def, &grip);
    status = attempt_end(world, attempt, status, grip != NULL);
    if (status == LARIAT_OK)
        *handle = grip ? (LariatGrip){world_handle(world, grip->base.slot)} : (LariatGrip){0};
    return status;
}

// Declares `grip` and `world`.
#define FIND_GRIP(handle)                                                                                    \
    RESOLVE(Grip, grip, (handle).object, LARIAT_GRIP);                                                       \
    LariatWorld *world = (handle).object.world

LariatStatus lariat_grip_state(LariatGrip handle, LariatGripState *state) {
    RESOLVE_TO_READ(const Grip, grip, handle.object, LARIAT_GRIP);
    LariatWorld *world = handle.object.world;
    REQUIRE(world, state, "a place for the result is needed");
    *state = (LariatGripState){world_handle(world, grip->line.slot),
                               {world_handle(world, grip->body.slot)},
                               lr_grip_distance(world, grip),
                               {grip->friction, grip->slide_speed}};
    return LARIAT_OK;
}

LariatStatus lariat_grip_configure(LariatGrip handle, const LariatGripSettings *settings) {
    FIND_GRIP(handle);
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    if (settings->friction != grip->friction || settings->slide_speed != grip->slide_speed)
        body_wake(world, ref_find(world, grip->body, LARIAT_BODY));
    grip->friction = settings->friction;
    grip->slide_speed = settings->slide_speed;
    return LARIAT_OK;
}

LariatStatus lariat_grip_set_distance(LariatGrip handle, double distance) {
    FIND_GRIP(handle);
    LariatStatus status = check_distance(world, grip->line, distance);
    return status == LARIAT_OK ? lr_grip_move(world, grip, distance) : status;
}
