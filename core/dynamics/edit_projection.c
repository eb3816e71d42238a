#include "dynamics/edit_projection.h"

#include "dynamics/island/island.h"

enum { JAMMED_PROJECTION = 4 }; // rounds. The updates take up the rest

// With a finite gain, no body goes further than that many times the error. A jam gets one long try in an
// edit, however many of the edit's objects it holds.
static void project_from(LariatWorld *world, Object *seed, double gain, bool holds_seed) {
    for (double reach = 0; !has_failed(world);) {
        Island *island = lr_island_gather(world, seed, reach, false);
        if (!island) return;
        lr_island_allow_old_errors(island);
        if (holds_seed) island->bodies.items->mass = INFINITY;
        double error = lr_island_error(island);
        if (error > 0)
            lr_island_project(island, world->is_jammed ? JAMMED_PROJECTION : LONG_PROJECTION, gain * error);
        world->is_jammed |= lr_island_is_spent(island);
        if ((reach = lr_island_outgrown(island)) > 0) continue;
        if (error > 0) lr_island_commit(island);
        lr_island_release(island);
        return;
    }
}

static void project_rope(LariatWorld *world, Rope *rope, double gain) {
    double old_error = rope->base.is_enlisted ? rope->before.error : 0;
    if (rope_error(world, rope) > old_error + solver_slop(&rope->solver) &&
        (rope->grips[0].slot || rope->grips[1].slot || lr_rope_has_load(world, rope)))
        project_from(world, &rope->base, gain, false);
}

void lr_project_rope(LariatWorld *world, Rope *rope) {
    project_rope(world, rope, INFINITY);
}

static void project_enlisted(LariatWorld *world, double gain) {
    for (uint32_t i = 0, count = world->edit.count; i < count; i++) {
        Object *object = world->edit.items[i];
        if (object_type(world, object) == LARIAT_ROPE) project_rope(world, (Rope *)object, gain);
        if (object_type(world, object) != LARIAT_BODY || world->state.solid_bodies == 0) continue;
        const Body *body = (Body *)object;
        if (!same_point(body->now.position, body->before.position)) project_from(world, object, gain, false);
    }
}

void lr_project_edit(LariatWorld *world) {
    project_enlisted(world, INFINITY);
}

void lr_project_after_move(LariatWorld *world, double travel) {
    FOR_EACH_EDITED(world, object) {
        if (object_type(world, *object) != LARIAT_ROPE) continue;
        Rope *rope = (Rope *)*object;
        // Each leg can grow by twice the travel. More than that is a path that has sprung free of a pinch.
        bool has_sprung = (rope->was_laid_anew || rope->solver.pinch.kind_before != PINCH_NONE) &&
                          path_length(&rope->solver.path) - rope->before.length >
                              2 * travel * (rope->solver.path.nodes.count - 1);
        if (has_sprung) rope->before.error = INFINITY;
        if (has_sprung || rope->was_laid_anew) rope_place(world, rope);
    }
    project_enlisted(world, MAX_SPEED_GAIN);
}

void lr_project_after_body(LariatWorld *world, Body *body) {
    project_from(world, &body->base, INFINITY, true);
}

static void count_rope_motion(const LariatWorld *world, Rope *rope) {
    const Path *path = &rope->solver.path;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        uint32_t index = end == LARIAT_HAND ? path->journal.nodes.count - 1 : 0;
        if (rope->was_laid_anew || rope_is_attached(world, rope, end)) continue;
        rope->motion.shifts[end] =
            add(rope->motion.shifts[end], sub(path_end(path, end), path_node_before(path, index)->center));
    }
}

void lr_count_as_motion(LariatWorld *world) {
    if (has_failed(world)) return;
    FOR_EACH_EDITED(world, object) {
        if (object_type(world, *object) == LARIAT_ROPE) count_rope_motion(world, (Rope *)*object);
        if (object_type(world, *object) != LARIAT_BODY) continue;
        Body *body = (Body *)*object;
        body->now.shift = body->is_crushed
                              ? (Vec){0, 0}
                              : add(body->now.shift, sub(body->now.position, body->before.position));
        if (body->is_crushed) body->now.placed_at = world->state.move_count;
    }
}

bool lr_rope_tow(LariatWorld *world, Rope *rope, LariatEnd end, Vec target) {
    bool may_catch_load =
        rope->has_slack && world->state.solid_bodies > 0 && rope->solver.max_length < INFINITY;
    if (!may_catch_load && !rope_is_elastic(world, rope) && !lr_rope_has_load(world, rope)) return false;
    Solver *solver = &rope->solver;
    double limit = max_of(solver->max_length, path_length(&solver->path));
    world_start_edit(world);
    if (lr_world_enlist(world, &rope->base)) {
        lr_rope_move(world, rope, end, target, INFINITY);
        if (rope_is_too_long(world, rope) && !lr_rope_has_load(world, rope)) {
            lr_world_finish(world, true);
            return false;
        }
        project_rope(world, rope, MAX_SPEED_GAIN);
    }
    if (!has_failed(world) && rope_is_too_long(world, rope)) {
        lr_rope_draw_in(world, rope, end,
                        max_of(solver->max_length, min_of(limit, solver->max_length + rope->before.error)));
        if (path_length(&solver->path) > max_of(limit, solver->max_length) + solver_slop(solver)) {
            lr_world_finish(world, true);
            return false;
        }
    }
    if (rope->towing_time > 0) lr_count_as_motion(world);
    lr_world_report(world);
    if (!has_failed(world)) rope->has_towed = true;
    lr_world_finish(world, has_failed(world));
    return true;
}
