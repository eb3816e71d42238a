// A world's lifetime, its clock and its events.
#include "world/world.h"

#include "geometry/cast.h"
#include "world/chain.h"
#include "world/rig.h"

#define LONGEST_UPDATE 0.25

enum { JOBS_PER_TASK = 8, MAX_TASKS = 32 };

LariatStatus lariat_world_create(const LariatWorldDef *def, LariatWorld **result) {
    const LariatWorldDef defaults = {0};
    if (!def) def = &defaults;
    if (!result || !is_place(def->gravity)) return LARIAT_INVALID;
    Memory memory = lr_memory(def->allocate, def->allocate_context);
    LariatWorld *world = *result = lr_allocate(&memory, sizeof *world);
    if (!world) return LARIAT_NO_MEMORY;
    world->work = (Workspace){.memory = memory, .solids = &world->state.solids};
    world->state.gravity = def->gravity;
    world->state.period = 1;
    world->error = "";
    world->parallel_for = def->parallel_for;
    world->parallel_context = def->parallel_context;
    world->lineage = lr_duplicate(&memory, &(Lineage){1}, sizeof(Lineage));
    if (!world->lineage || !array_reserve(&memory, &world->state.slots, 1u)) {
        lariat_world_destroy(world);
        *result = NULL;
        return LARIAT_NO_MEMORY;
    }
    lr_state_add_free_slot(&world->state, 0); // slot 0 names nothing
    return LARIAT_OK;
}

void lariat_world_destroy(LariatWorld *world) {
    if (!world) return;
    Memory memory = world->work.memory;
    lr_state_free(&memory, &world->state);
    lr_workspace_free(&world->work);
    for (uint32_t i = 0; i < world->task_work.count; i++) lr_workspace_free(&world->task_work.items[i]);
    array_free(&memory, &world->task_work);
    array_free(&memory, &world->events);
    lr_rig_free(&memory, world->rig);
    array_free(&memory, &world->visited);
    array_free(&memory, &world->points);
    array_free(&memory, &world->numbers);
    array_free(&memory, &world->curves);
    array_free(&memory, &world->objects);
    array_free(&memory, &world->wraps);
    array_free(&memory, &world->lobes);
    lr_lineage_release(&memory, world->lineage);
    lr_free(&memory, world, sizeof *world);
}

const char *lariat_world_error(const LariatWorld *world) {
    return world ? world->error : "there is no world";
}

LariatVec lariat_world_gravity(const LariatWorld *world) {
    return world ? world->state.gravity : (Vec){0, 0};
}

LariatStatus lariat_world_set_gravity(LariatWorld *world, LariatVec gravity) {
    REQUIRE(world, world && is_place(gravity), "gravityX and gravityY must be numbers from -1e9 to 1e9");
    if (same_point(gravity, world->state.gravity)) return LARIAT_OK;
    world->state.gravity = gravity;
    FOR_EACH_SLOT(&world->state, LARIAT_ROPE, slot)
        slack_wake(&((Rope *)world->state.slots.items[slot].object)->slack);
    return LARIAT_OK;
}

typedef struct {
    LariatWorld *world;
    DwellerJob *job;
    void *data;
    size_t tasks;
} Batch;

// One job's failure must not stop the next.
static void run_range(const Batch *batch, Workspace *work, size_t first, size_t end) {
    LariatStatus failure = work->memory.failure;
    for (size_t i = first; i < end; i++) {
        work->memory.failure = LARIAT_OK;
        work->next_job = i + 1 < end ? batch->world->visited.items[i + 1] : NULL;
        batch->job(work, batch->world->visited.items[i], batch->data);
        if (work->memory.failure) failure = work->memory.failure;
    }
    work->memory.failure = failure;
}

static void run_task(void *data, size_t index) {
    const Batch *batch = data;
    size_t jobs = batch->world->visited.count;
    run_range(batch, &batch->world->task_work.items[index], jobs * index / batch->tasks,
              jobs * (index + 1) / batch->tasks);
}

void lr_world_run_jobs(LariatWorld *world, DwellerJob *job, void *data) {
    Memory *memory = world_memory(world);
    Batch batch = {world, job, data, world->parallel_for ? world->visited.count / JOBS_PER_TASK : 0};
    if (batch.tasks > MAX_TASKS) batch.tasks = MAX_TASKS;
    while (batch.tasks > world->task_work.count) {
        Workspace work = {.memory = lr_memory(memory->allocate, memory->context),
                          .solids = &world->state.solids};
        if (!array_push(memory, &world->task_work, work)) batch.tasks = world->task_work.count;
    }
    if (batch.tasks < 2) {
        run_range(&batch, &world->work, 0, world->visited.count);
        return;
    }
    world->parallel_for(world->parallel_context, run_task, &batch, batch.tasks);
    for (size_t i = 0; i < batch.tasks; i++) {
        LariatStatus *failure = &world->task_work.items[i].memory.failure;
        if (*failure) memory->failure = *failure;
        *failure = LARIAT_OK;
    }
}

LariatStatus lariat_world_update(LariatWorld *world, double dt) {
    REQUIRE(world, world && dt >= 0, "dt must be 0 or more");
    if (dt == 0) return LARIAT_OK;
    dt = min_of(dt, LONGEST_UPDATE);
    lr_bodies_update(world, dt);
    bool must_break = lr_ropes_update(world, dt);
    lr_chains_update(world, dt);
    LariatStatus status = conclude(world);
    return status == LARIAT_OK && must_break ? lr_ropes_break(world) : status;
}

LariatStatus lariat_world_ray_cast(LariatWorld *world, LariatVec from, LariatVec to, LariatHit *hit) {
    REQUIRE(world, world && hit, "a world and a hit are needed");
    REQUIRE_PLACE(world, from);
    REQUIRE_PLACE(world, to);
    double extent = max_of(world->state.solids.extent, magnitude(from));
    Probe probe = workspace_probe(&world->work, PLAIN_CACHE, lr_tolerance(extent));
    Hit found;
    *hit = (LariatHit){0};
    if (lr_cast_ray(&probe, from, to, &found)) {
        // Adding 0 turns a negative zero, which would print as "-0", into a plain one.
        *hit = (LariatHit){
            {world_handle(world, found.edge.id.obstacle)}, found.point, add(found.normal, (Vec){0, 0})};
    }
    return conclude(world);
}

bool lariat_world_next_event(LariatWorld *world, LariatEvent *event) {
    if (!world || !event || world->events.count == 0) return false;
    *event = world->events.items[world->next_event++];
    if (world->next_event == world->events.count) world->next_event = world->events.count = 0;
    return true;
}
