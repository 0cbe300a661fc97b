#include "host/rooms/tick_schedule.h"

#include "sim/world.h"

static const uint64_t second_ns = 1000000000;
static const uint64_t longest_delay_ns = 250000000;

uint64_t pacer_due_ns(const struct pacer *pacer)
{
    return pacer->start_ns + pacer->ticks / TICKS_PER_SECOND * second_ns +
           pacer->ticks % TICKS_PER_SECOND * second_ns / TICKS_PER_SECOND;
}

void pacer_count_tick(struct pacer *pacer, uint64_t now_ns)
{
    if (now_ns > pacer_due_ns(pacer) + longest_delay_ns) {
        *pacer = (struct pacer){.start_ns = now_ns};
    }
    pacer->ticks++;
}
