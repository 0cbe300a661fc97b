#include "host/rooms/tick_schedule.h"

#include "sim/world.h"

static const uint64_t second_ns = 1000000000;
static const uint64_t longest_delay_ns = 250000000;

uint64_t tick_schedule_due_ns(const struct tick_schedule *schedule)
{
    return schedule->start_ns + schedule->ticks / TICKS_PER_SECOND * second_ns +
           schedule->ticks % TICKS_PER_SECOND * second_ns / TICKS_PER_SECOND;
}

void tick_schedule_count(struct tick_schedule *schedule, uint64_t now_ns)
{
    if (now_ns > tick_schedule_due_ns(schedule) + longest_delay_ns) {
        *schedule = (struct tick_schedule){.start_ns = now_ns};
    }
    schedule->ticks++;
}
