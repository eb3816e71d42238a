// Work on many objects at once, on several threads if the caller has lent the world a parallel-for.
#include "world/world.h"

enum {
    JOBS_PER_TASK = 8, // fewer would not repay the waking of a thread
    MAX_TASKS = 32,    // each has a workspace of its own
};

typedef struct {
    LariatWorld *world;
    ObjectJob *job;
    void *data;
    size_t tasks;
} JobBatch;

// One job's failure must not stop the next.
static void run_range(const JobBatch *batch, Workspace *work, size_t first, size_t end) {
    LariatStatus failure = work->memory.failure;
    for (size_t i = first; i < end; i++) {
        work->memory.failure = LARIAT_OK;
        work->next_job = i + 1 < end ? batch->world->jobs.items[i + 1] : NULL;
        batch->job(work, batch->world->jobs.items[i], batch->data);
        if (work->memory.failure) failure = work->memory.failure;
    }
    work->memory.failure = failure;
}

static void run_task(void *data, size_t index) {
    const JobBatch *batch = data;
    size_t jobs = batch->world->jobs.count;
    run_range(batch, &batch->world->task_work.items[index], jobs * index / batch->tasks,
              jobs * (index + 1) / batch->tasks);
}

void lr_world_run_jobs(LariatWorld *world, ObjectJob *job, void *data) {
    Memory *memory = world_memory(world);
    JobBatch batch = {world, job, data, world->parallel_for ? world->jobs.count / JOBS_PER_TASK : 0};
    if (batch.tasks > MAX_TASKS) batch.tasks = MAX_TASKS;
    while (batch.tasks > world->task_work.count) {
        Workspace work = {.memory = lr_memory(memory->allocate, memory->context),
                          .solids = &world->state.solids,
                          .friction_scale = world->work.friction_scale,
                          .sight = world->work.sight,
                          .landing_sight = world->work.landing_sight};
        if (!array_push(memory, &world->task_work, work)) batch.tasks = world->task_work.count;
    }
    if (batch.tasks < 2) {
        run_range(&batch, &world->work, 0, world->jobs.count);
        return;
    }
    world->parallel_for(world->parallel_context, run_task, &batch, batch.tasks);
    for (size_t i = 0; i < batch.tasks; i++) {
        LariatStatus *failure = &world->task_work.items[i].memory.failure;
        if (*failure) memory->failure = *failure;
        *failure = LARIAT_OK;
    }
}
