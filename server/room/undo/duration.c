#include "room/undo/duration.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "sim/world.h"

enum { MOST_OF_A_UNIT = 99 };

struct duration duration_between(uint64_t earlier_tick, uint64_t later_tick)
{
    static const char *const units[] = {"second", "minute", "hour"};
    const uint64_t ticks = later_tick > earlier_tick ? later_tick - earlier_tick : 0;
    uint64_t count = (ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    size_t unit = 0;
    for (; count > MOST_OF_A_UNIT && unit + 1 < COUNT_OF(units); unit++) {
        count = (count + 30) / 60;
    }
    struct duration duration;
    snprintf(duration.text, sizeof duration.text, "%" PRIu64 " %s%s", count > 1 ? count : 1,
             units[unit], count > 1 ? "s" : "");
    return duration;
}
