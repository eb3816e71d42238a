#include "pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    unsigned job; // counts them
    int helper_count, busy_count;

    LariatTask *task; // null tells the helpers to end
    void *data;
    size_t task_count;
    atomic_size_t next_task;
    pthread_t helpers[];
};

static void run_tasks(Pool *pool) {
    for (size_t index; (index = pool->next_task++) < pool->task_count;) pool->task(pool->data, index);
}

static void *help(void *context) {
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (unsigned done = 0;; done++) {
        while (pool->job == done) pthread_cond_wait(&pool->changed, &pool->lock);
        pthread_mutex_unlock(&pool->lock);
        if (!pool->task) return NULL;
        run_tasks(pool);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy_count == 0) pthread_cond_broadcast(&pool->changed);
    }
}

static void announce(Pool *pool, LariatTask *task, void *data, size_t count) {
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->task_count = count;
    pool->next_task = 0;
    pool->busy_count = pool->helper_count;
    pool->job++;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

Pool *pool_create(int count) {
    Pool *pool = calloc(1, sizeof *pool + (size_t)count * sizeof(pthread_t));
    if (!pool || pthread_mutex_init(&pool->lock, NULL) || pthread_cond_init(&pool->changed, NULL)) abort();
    for (; pool->helper_count < count - 1; pool->helper_count++) {
        if (pthread_create(&pool->helpers[pool->helper_count], NULL, help, pool)) abort();
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    announce(pool, NULL, NULL, 0);
    for (int i = 0; i < pool->helper_count; i++) pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(void *context, LariatTask *task, void *data, size_t count) {
    Pool *pool = context;
    announce(pool, task, data, count);
    run_tasks(pool);
    pthread_mutex_lock(&pool->lock);
    while (pool->busy_count > 0) pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
