#include "room/players/leaky_bucket.h"

#include "sim/world.h"

static int64_t sixtieths_at(const struct meter *meter, int64_t drain_per_second, uint64_t now)
{
    const int64_t ticks = now > meter->tick ? (int64_t)(now - meter->tick) : 0;
    /* Compared by dividing, as the product may overflow after a long absence. */
    const bool is_dry = drain_per_second > 0 && ticks > meter->sixtieths / drain_per_second;
    return is_dry ? 0 : meter->sixtieths - ticks * drain_per_second;
}

int64_t meter_level(const struct meter *meter, int64_t drain_per_second, uint64_t now)
{
    return (sixtieths_at(meter, drain_per_second, now) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

void meter_add(struct meter *meter, int64_t drain_per_second, uint64_t now, int64_t amount)
{
    *meter =
        (struct meter){sixtieths_at(meter, drain_per_second, now) + amount * TICKS_PER_SECOND, now};
}
