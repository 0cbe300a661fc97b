#pragma once

#include <stdbool.h>
#include <uv.h>

/* For libuv calls that fail only when the machine is out of memory or threads. As with allocate(),
   stated limits bound both, so this logs the reason and aborts. */
void must_succeed(int status);

/* For a thread that nobody joins, whose stack goes when it ends. False at the system's limit. */
bool start_detached_thread(void (*run)(void *context), void *context);
