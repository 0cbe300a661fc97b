/* The processor time that a thread has spent. */
#pragma once

#include <stdint.h>
#include <time.h>

/* Of the thread that has this clock. */
static inline uint64_t cpu_clock_ns(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* Of the calling thread. */
static inline uint64_t thread_cpu_ns(void)
{
    return cpu_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}
