// A parallel-for on POSIX threads that wait between jobs, as a game would supply.
#pragma once

#include "lariat.h"

typedef struct Pool Pool;

// `count` includes the caller's own.
Pool *pool_create(int count);
void pool_destroy(Pool *pool);
void pool_run(void *context, LariatTask *task, void *data, size_t count);
