#include "host/support/work_clock.h"

#include <time.h>

static _Thread_local uint64_t start_ns;

uint64_t thread_cpu_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void work_clock_restart(void)
{
    start_ns = thread_cpu_ns();
}

int64_t work_clock_ms(void)
{
    return (int64_t)((thread_cpu_ns() - start_ns) / 1000000);
}
