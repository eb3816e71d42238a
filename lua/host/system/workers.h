// The parallel-for that the host lends to every world: a thread for each spare core, started at its first
// use.
#pragma once

#include "lariat.h"

// Call it from one thread only. The caller works too, so it finishes even if no thread could start.
void host_parallel_for(void *context, LariatTask *task, void *data, size_t count);

void host_close_workers(void);
