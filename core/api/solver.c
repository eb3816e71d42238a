// The calls that make and change a solver.
#include "api/solver.h"
#include "api/checks.h"
#include "dynamics/edit_projection.h"
#include "dynamics/gripping.h"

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

static void set_reporting(const LariatWorld *world, Rope *rope, bool reports_wraps) {
    FOR_EACH_SPAN(world, rope, span) span->reports_wraps = reports_wraps;
}

LariatStatus lariat_solver_configure(LariatSolver handle, const LariatSolverSettings *settings) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    LariatStatus status = check_settings(world, settings);
    if (status != LARIAT_OK) return status;
    bool reported = rope->reports_wraps;
    set_reporting(world, rope, settings->reports_wraps);
    world_start_edit(world);
    lr_spans_set_max_length(world, rope, settings->max_length);
    lr_spans_meet_limits(world, rope);
    status = lr_world_commit(world);
    if (status != LARIAT_OK) set_reporting(world, rope, reported);
    return status;
}

LariatStatus lariat_solver_move(LariatSolver handle, LariatEnd end, LariatVec target, LariatVec *reached) {
    RESOLVE_TO_READ(Rope, rope, handle.object, LARIAT_SOLVER); // the edit stirs the span that moves
    LariatWorld *world = handle.object.world;
    REQUIRE(world, end == LARIAT_ANCHOR || end == LARIAT_HAND, "the end must be the anchor or the hand");
    REQUIRE_PLACE(world, target);
    Rope *span = rope_end_span(world, rope, end);
    REQUIRE(world, !rope_is_attached(world, span, end),
            "that end is attached; move what it is attached to, or let go with the zeroed handle first");
    lr_span_move_end(world, span, end, target, false);
    LariatStatus status = conclude(world);
    Vec shown = status == LARIAT_OK ? solver_note_target(&span->solver, end, target)
                                    : solver_shown_end(&span->solver, end);
    if (reached) *reached = shown;
    return status;
}

// `spans` are those at the two ends. The bodies that grip the rope are not teleported.
static bool lay_with_bodies(LariatWorld *world, Rope *spans[2], Vec anchor, Vec hand) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Body *body = rope_body(world, spans[end], end);
        if (body && !lr_body_reset(world, body, end == LARIAT_HAND ? hand : anchor)) return false;
    }
    return lr_rope_lay(world, spans[0], anchor, hand) &&
           (spans[1] == spans[0] || lr_rope_lay(world, spans[1], anchor, hand));
}

// The path may now be longer than the rope.
static LariatStatus commit_new_path(LariatWorld *world, Rope *rope) {
    if (!has_failed(world) && rope_is_gripped(rope)) lr_spans_meet_limits(world, rope);
    Rope *last = rope_end_span(world, rope, LARIAT_HAND);
    if (!has_failed(world) && last->base.is_enlisted) lr_rope_meet_limit(world, last);
    lr_project_edit(world);
    return lr_world_commit(world);
}

LariatStatus lariat_solver_reset(LariatSolver handle, LariatVec anchor, LariatVec hand) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    REQUIRE_PLACE(world, anchor);
    REQUIRE_PLACE(world, hand);
    Rope *spans[2] = {rope, rope_end_span(world, rope, LARIAT_HAND)};
    world_start_edit(world);
    if (!lay_with_bodies(world, spans, anchor, hand) && !has_failed(world)) {
        lr_world_finish(world, true);
        return fail(world, LARIAT_INVALID, NO_ROOM);
    }
    LariatStatus status = commit_new_path(world, rope);
    if (status != LARIAT_OK) return status;

    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++)
        solver_note_target(&spans[end]->solver, end, end == LARIAT_HAND ? hand : anchor);
    const Shape *carrier = ref_find(world, rope->attachments[LARIAT_ANCHOR], LARIAT_OBSTACLE);
    if (carrier) rope_take_hold(rope, carrier);
    for (int i = 0; i < 2; i++) lr_slack_restart(&spans[i]->slack, &spans[i]->solver);
    return LARIAT_OK;
}

LariatStatus lariat_solver_untangle(LariatSolver handle, bool *is_free) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    world_start_edit(world);
    bool has_way = true;
    FOR_EACH_SPAN(world, rope, span) {
        if (has_way && solver_is_pinched(&span->solver)) has_way = lr_rope_untangle(world, span);
    }
    if (!has_way) lr_world_finish(world, true);
    LariatStatus status = world->edit.count > 0 ? commit_new_path(world, rope) : conclude(world);
    if (is_free) *is_free = status == LARIAT_OK && !lr_spans_are_pinched(world, rope);
    return status;
}

LariatStatus lariat_solver_peek(LariatSolver handle, LariatVec target, double *length) {
    RESOLVE(Rope, rope, handle.object, LARIAT_SOLVER);
    LariatWorld *world = handle.object.world;
    REQUIRE(world, length, "a place for the result is needed");
    REQUIRE_PLACE(world, target);
    Solver *solver = &rope_end_span(world, rope, LARIAT_HAND)->solver;
    double extent = solver->extent, tolerance = solver->tolerance;
    if (!lr_path_begin(world_memory(world), &solver->path)) return conclude(world);
    lr_solver_move(&world->work, solver, LARIAT_HAND, target, INFINITY);
    *length = 0;
    FOR_EACH_SPAN(world, rope, span) *length += path_length(&span->solver.path);
    lr_path_undo(&solver->path);
    solver->extent = extent;
    solver->tolerance = tolerance;
    return conclude(world);
}
