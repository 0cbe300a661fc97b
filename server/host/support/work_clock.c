#include "host/support/work_clock.h"

#include "net/cpu_clock.h"

static _Thread_local uint64_t start_ns;

void work_clock_restart(void)
{
    start_ns = thread_cpu_ns();
}

int64_t work_clock_ms(void)
{
    return (int64_t)((thread_cpu_ns() - start_ns) / 1000000);
}
