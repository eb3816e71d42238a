// The update of the ropes' slack, which follows the bodies and never acts on them.
#include "dynamics/update.h"
#include "dynamics/winch.h"

typedef struct {
    Vec gravity;
    double dt;
} Step;

static void step_slack(Workspace *work, Object *object, void *data) {
    Rope *rope = (Rope *)object;
    const Step *step = data;
    const Rope *next = work->next_job;
    if (next) prefetch(next, sizeof *next);
    solver_widen_tolerance(&rope->solver, work->solids, 0);
    lr_slack_step(work, &rope->slack, &rope->solver, step->gravity, step->dt, next ? &next->slack : NULL);
}

bool lr_ropes_update(LariatWorld *world, double dt) {
    State *state = &world->state;
    bool is_any_overloaded = false;
    world->jobs.count = 0;
    FOR_EACH_STIRRED(world, LARIAT_ROPE, slot) {
        Rope *rope = state->slots.items[slot].object;
        lr_rope_end_update(world, rope, dt);
        is_any_overloaded |= rope->tension > rope->settings.break_tension;
        bool had_slack = !slack_is_locked(&rope->slack);
        lr_slack_tick(world_memory(world), &rope->slack, &rope->solver, dt);
        if (had_slack && slack_is_locked(&rope->slack)) mark_unsensed(world, &rope->base);
        if (!slack_is_busy(&rope->slack, &rope->solver) || dt < SHORTEST_BEAD_UPDATE) continue;
        world_stir(world, slot);
        (void)array_push(world_memory(world), &world->jobs, &rope->base);
    }
    for (uint32_t i = 0; has_sensors(world) && i < world->jobs.count; i++)
        lr_sensors_watch(world, ((Rope *)world->jobs.items[i])->solver.viewer);
    lr_world_run_jobs(world, step_slack, &(Step){state->gravity, dt});
    for (uint32_t i = 0; i < world->jobs.count; i++) {
        Rope *rope = (Rope *)world->jobs.items[i];
        if (!box_holds(tree_box(&state->objects, rope->base.leaf), rope->slack.box)) lr_rope_fit(world, rope);
    }
    return is_any_overloaded;
}
