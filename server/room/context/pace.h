/* How fast a room runs against the clock, as its players are told. */
#pragma once

#include "sim/world.h"

enum pace_cause { PACE_FULL, PACE_HEAVY_ROOM, PACE_BUSY_SERVER, PACE_CAUSE_COUNT };

struct pace {
    int ticks_per_second;
    enum pace_cause cause;
};

static inline struct pace full_pace(void)
{
    return (struct pace){TICKS_PER_SECOND, PACE_FULL};
}
