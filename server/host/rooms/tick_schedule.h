/* When ticks are due. Each is counted from a fixed start, so rounding and lateness never add up. */
#pragma once

#include <stdint.h>

struct tick_schedule {
    uint64_t start_ns;
    uint64_t ticks; /* taken since then */
};

uint64_t tick_schedule_due_ns(const struct tick_schedule *schedule);

/* Counts a tick that was due and is taken at `now_ns`. A short delay is made up for. After a long
   one the lost time is let go, or a room that cannot keep up would never stop hurrying. */
void tick_schedule_count(struct tick_schedule *schedule, uint64_t now_ns);
