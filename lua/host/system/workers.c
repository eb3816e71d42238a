#include "host/system/workers.h"

#include <SDL.h>
#include <stdbool.h>

enum { MAX_WORKERS = 31 };

static struct {
    bool has_started;
    int count;
    SDL_Thread *threads[MAX_WORKERS];
    SDL_sem *invitations; // one for each worker that may join the job
    SDL_sem *departures;  // one from each that did

    LariatTask *task; // NULL tells the workers to end
    void *data;
    int task_count;
    SDL_atomic_t next_task;
} pool;

static void run_tasks(void) {
    for (int index; (index = SDL_AtomicAdd(&pool.next_task, 1)) < pool.task_count;)
        pool.task(pool.data, (size_t)index);
}

static int work(void *unused) {
    (void)unused;
    while (SDL_SemWait(pool.invitations) == 0 && pool.task) {
        run_tasks();
        SDL_SemPost(pool.departures);
    }
    return 0;
}

static void start_workers(void) {
    pool.has_started = true;
    pool.invitations = SDL_CreateSemaphore(0);
    pool.departures = SDL_CreateSemaphore(0);
    while (pool.invitations && pool.departures && pool.count < SDL_min(SDL_GetCPUCount() - 1, MAX_WORKERS)) {
        pool.threads[pool.count] = SDL_CreateThread(work, "lariat", NULL);
        if (!pool.threads[pool.count]) break;
        pool.count++;
    }
}

void host_parallel_for(void *context, LariatTask *task, void *data, size_t count) {
    (void)context;
    if (count > 1 && !pool.has_started) start_workers();
    pool.task = task;
    pool.data = data;
    pool.task_count = (int)count; // a world has at most LARIAT_MAX_OBJECTS
    SDL_AtomicSet(&pool.next_task, 0);

    int invited = SDL_min(pool.count, pool.task_count - 1);
    for (int i = 0; i < invited; i++) SDL_SemPost(pool.invitations);
    run_tasks();
    // Take back the invitations that nobody woke in time for, so that a busy machine never stalls the frame.
    while (invited > 0 && SDL_SemTryWait(pool.invitations) == 0) invited--;
    for (int i = 0; i < invited; i++) SDL_SemWait(pool.departures);
}

void host_close_workers(void) {
    pool.task = NULL;
    for (int i = 0; i < pool.count; i++) SDL_SemPost(pool.invitations);
    for (int i = 0; i < pool.count; i++) SDL_WaitThread(pool.threads[i], NULL);
    SDL_DestroySemaphore(pool.invitations);
    SDL_DestroySemaphore(pool.departures);
    SDL_zero(pool);
}
