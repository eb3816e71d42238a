// The calls that make and change a solver.
#include "api/solver.h"
#include "api/checks.h"

static const char *const NO_ROOM =
    "there is no free place that the rope's end fits in; make its radius smaller";

LariatSolverDef lariat_solver_defaults(void) {
    return (LariatSolverDef){.settings = {.max_length = INFINITY}};
}

static LariatStatus check_settings(LariatWorld *world, const LariatSolverSettings *settings) {
    REQUIRE(world, settings && is_limit(settings->max_length), "max_length must be 0 or more");
    return LARIAT_OK;
}

LariatStatus lr_rope_build(LariatWorld *world, Vec at, const LariatSolverDef *def, Draft *draft,
                           Rope **result) {
    REQUIRE_PLACE(world, at);
    REQUIRE(world, is_size(def->radius), "radius must be from 0 to 1e9");
    REQUIRE(world, is_size(def->hand_radius), "hand_radius must be from 0 to 1e9");
    LariatStatus status = check_settings(world, &def->settings);
    if (status == LARIAT_OK) status = lr_draft_begin(world, LARIAT_SOLVER, def->filter, draft);
    if (status != LARIAT_OK) return status;
    Rope *rope = *result = lr_allocate(world_memory(world), sizeof *rope);
    if (!rope) return lr_draft_end(world, *draft, conclude(world));
    rope->reports_wraps = def->settings.reports_wraps;
    rope->solver = (Solver){.path = {.radius = def->radius},
                            .viewer = draft->slot,
                            .hand_radius = max_of(def->hand_radius, def->radius),
                            .max_length = def->settings.max_length,
                            .asked = {at, at}};
    rope->hand_radius = rope->solver.hand_radius;
    bool is_placed = lr_solver_place(&world->work, &rope->solver, at, at);
    if (is_placed) lr_solver_draw_in(&world->work, &rope->solver, LARIAT_HAND, rope->solver.max_length);
    status = conclude(world);
    if (is_placed && status == LARIAT_OK) return status;
    lr_rope_class.release(world_memory(world), rope);
    lr_free(world_memory(world), rope, sizeof *rope);
    return lr_draft_end(world, *draft, status != LARIAT_OK ? status : fail(world, LARIAT_INVALID, NO_ROOM));
}

LariatStatus lariat_solver_create(LariatWorld *world, LariatVec at, const LariatSolverDef *def,
                                  LariatSolver *solver) {
    REQUIRE(world, world && solver, "a world and a place for the handle are needed");
    LariatSolverDef defaults = lariat_solver_defaults();
    Rope *rope = NULL;
    Draft draft;
    LariatStatus status = lr_rope_build(world, at, def ? def : &defaults, &draft, &rope);
    return status == LARIAT_OK ? lr_draft_end(world, draft, lr_rope_add(world, rope, &solver->object))
                               : status;
}

LariatStatus lariat_solver_configure(LariatSolver handle, const LariatSolverSettings *settings) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    bool reported = rope->reports_wraps;
    rope->reports_wraps = settings->reports_wraps;
    world_start_edit(world);
    if (lr_world_enlist(world, &rope->base)) {
        // A load sinks smoothly on a limit that is raised in every frame.
        if (settings->max_length > rope->solver.max_length && settings->max_length < INFINITY)
            rope->closing -= settings->max_length - rope->solver.max_length;
        rope->solver.max_length = settings->max_length;
        lr_rope_meet_limit(world, rope);
        lr_rope_haul(world, rope);
    }
    status = lr_world_commit(world);
    if (status != LARIAT_OK) rope->reports_wraps = reported;
    return status;
}

LariatStatus lariat_solver_move(LariatSolver handle, LariatEnd end, LariatVec target, LariatVec *reached) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    REQUIRE(world, end == LARIAT_ANCHOR || end == LARIAT_HAND, "the end must be the anchor or the hand");
    REQUIRE_PLACE(world, target);
    REQUIRE(world, !rope_is_attached(world, rope, end),
            "that end is attached; move what it is attached to, or let go with the zeroed handle first");
    bool has_towed = rope_is_attached(world, rope, other_end(end)) && lr_rope_tow(world, rope, end, target);
    if (!has_towed && lr_rope_begin(world, rope)) {
        lr_rope_move(world, rope, end, target, rope->solver.max_length);
        lr_rope_end(world, rope);
    }
    LariatStatus status = conclude(world);
    Vec shown = status == LARIAT_OK ? solver_note_target(&rope->solver, end, target)
                                    : solver_shown_end(&rope->solver, end);
    if (reached) *reached = shown;
    return status;
}

static bool lay_with_bodies(LariatWorld *world, Rope *rope, Vec anchor, Vec hand) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *body = rope_body(world, rope, end);
        if (body && !lr_body_reset(world, body, end == LARIAT_HAND ? hand : anchor)) return false;
    }
    return lr_rope_lay(world, rope, anchor, hand);
}

LariatStatus lariat_solver_reset(LariatSolver handle, LariatVec anchor, LariatVec hand) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    REQUIRE_PLACE(world, anchor);
    REQUIRE_PLACE(world, hand);
    world_start_edit(world);
    if (!lay_with_bodies(world, rope, anchor, hand) && !has_failed(world)) {
        lr_world_finish(world, true);
        return fail(world, LARIAT_INVALID, NO_ROOM);
    }
    if (!has_failed(world)) lr_rope_meet_limit(world, rope);
    lr_ropes_haul(world);
    LariatStatus status = lr_world_commit(world);
    if (status != LARIAT_OK) return status;

    solver_note_target(&rope->solver, LARIAT_ANCHOR, anchor);
    solver_note_target(&rope->solver, LARIAT_HAND, hand);
    const Shape *carrier = ref_find(world, rope->attachments[LARIAT_ANCHOR], LARIAT_OBSTACLE);
    if (carrier) rope_take_hold(rope, carrier);
    lr_slack_restart(&rope->slack, &rope->solver);
    return LARIAT_OK;
}

LariatStatus lariat_solver_peek(LariatSolver handle, LariatVec target, double *length) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    REQUIRE(world, length, "a place for the result is needed");
    REQUIRE_PLACE(world, target);
    Solver *solver = &rope->solver;
    double extent = solver->extent, tolerance = solver->tolerance;
    if (!lr_path_begin(world_memory(world), &solver->path)) return conclude(world);
    lr_solver_move(&world->work, solver, LARIAT_HAND, target, INFINITY);
    *length = path_length(&solver->path);
    lr_path_undo(&solver->path);
    solver->extent = extent;
    solver->tolerance = tolerance;
    return conclude(world);
}
