/* When ticks are due. Each is counted from a fixed start, so rounding and lateness never add up. */
#pragma once

#include <stdint.h>

struct pacer {
    uint64_t start_ns;
    uint64_t ticks; /* taken since then */
};

uint64_t pacer_due_ns(const struct pacer *pacer);

/* Counts a tick that was due and is taken at `now_ns`. A short delay is made up for. After a long
   one the lost time is let go, or a room that cannot keep up would never stop hurrying. */
void pacer_count_tick(struct pacer *pacer, uint64_t now_ns);
