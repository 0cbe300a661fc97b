#include "host/support/work_clock.h"

#include <time.h>

static _Thread_local int64_t start_ms;

static int64_t thread_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

void work_clock_restart(void)
{
    start_ms = thread_ms();
}

int64_t work_clock_ms(void)
{
    return thread_ms() - start_ms;
}
