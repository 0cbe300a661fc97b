#include "host/pacing/tick_schedule.h"

static const uint64_t second_ns = 1000000000;
static const uint64_t longest_delay_ns = 250000000;

uint64_t tick_schedule_due_ns(const struct tick_schedule *schedule, int count)
{
    const uint64_t ticks = schedule->ticks + (uint64_t)count;
    const uint64_t rate = (uint64_t)schedule->ticks_per_second;
    return schedule->start_ns + ticks / rate * second_ns + ticks % rate * second_ns / rate;
}

void tick_schedule_count(struct tick_schedule *schedule, int count, uint64_t now_ns)
{
    if (now_ns > tick_schedule_due_ns(schedule, count) + longest_delay_ns) {
        *schedule = (struct tick_schedule){schedule->ticks_per_second, now_ns, 0};
    } else {
        schedule->ticks += (uint64_t)count;
    }
}

void tick_schedule_set_rate(struct tick_schedule *schedule, int ticks_per_second)
{
    if (ticks_per_second != schedule->ticks_per_second) {
        *schedule = (struct tick_schedule){ticks_per_second, tick_schedule_due_ns(schedule, 0), 0};
    }
}
