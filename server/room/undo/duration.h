/* Ticks in words, for the refusals that people read. */
#pragma once

#include <stdint.h>

struct duration {
    char text[32];
};

/* Rounded to one unit: "1 second", "75 seconds", "15 minutes", "3 hours". */
struct duration duration_between(uint64_t earlier_tick, uint64_t later_tick);
