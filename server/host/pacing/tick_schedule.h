/* When ticks are due. Each is counted from a fixed start, so rounding and lateness never add up. */
#pragma once

#include <stdint.h>

struct tick_schedule {
    int ticks_per_second;
    uint64_t start_ns;
    uint64_t ticks; /* taken since then */
};

/* When the next `count` ticks are all due. */
uint64_t tick_schedule_due_ns(const struct tick_schedule *schedule, int count);

/* Counts ticks that were due and are taken at `now_ns`. A short delay is made up for. After a long
   one the lost time is let go, or a room that cannot keep up would never stop hurrying. */
void tick_schedule_count(struct tick_schedule *schedule, int count, uint64_t now_ns);

/* The new rate holds from the last tick that was taken. */
void tick_schedule_set_rate(struct tick_schedule *schedule, int ticks_per_second);
