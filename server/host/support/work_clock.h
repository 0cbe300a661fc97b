/* The processor time that this thread has spent on its present request. */
#pragma once

#include <stdint.h>

/* All that it has spent, on whatever. */
uint64_t thread_cpu_ns(void);

/* Until this is called, the clock counts from the thread's start. */
void work_clock_restart(void);

int64_t work_clock_ms(void);
