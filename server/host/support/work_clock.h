/* The processor time that this thread has spent on its present request. */
#pragma once

#include <stdint.h>

/* Until this is called, the clock counts from the thread's start. */
void work_clock_restart(void);

int64_t work_clock_ms(void);
