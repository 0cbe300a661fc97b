#include "room/players/leaky_bucket.h"

#include "sim/world.h"

static int64_t sixtieths_at(const struct leaky_bucket *bucket, int64_t drain_per_second,
                            uint64_t now)
{
    const int64_t ticks = now > bucket->tick ? (int64_t)(now - bucket->tick) : 0;
    /* Compared by dividing, as the product may overflow after a long absence. */
    const bool is_dry = drain_per_second > 0 && ticks > bucket->sixtieths / drain_per_second;
    return is_dry ? 0 : bucket->sixtieths - ticks * drain_per_second;
}

int64_t leaky_bucket_level(const struct leaky_bucket *bucket, int64_t drain_per_second,
                           uint64_t now)
{
    return (sixtieths_at(bucket, drain_per_second, now) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

void leaky_bucket_add(struct leaky_bucket *bucket, int64_t drain_per_second, uint64_t now,
                      int64_t amount)
{
    const int64_t level = sixtieths_at(bucket, drain_per_second, now) + amount * TICKS_PER_SECOND;
    *bucket = (struct leaky_bucket){level > 0 ? level : 0, now};
}
