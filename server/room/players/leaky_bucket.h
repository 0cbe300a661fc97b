/* Measures a rate on the room's clock. A bucket fills with what a player uses, and drains
   steadily. */
#pragma once

#include "codec/log/batch.h"

/* What is in it at tick `now`, rounded up. */
int64_t leaky_bucket_level(const struct leaky_bucket *bucket, int64_t drain_per_second,
                           uint64_t now);

void leaky_bucket_add(struct leaky_bucket *bucket, int64_t drain_per_second, uint64_t now,
                      int64_t amount);
