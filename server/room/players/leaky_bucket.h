/* A leaky bucket on the room's clock: it fills with what a player uses, and drains steadily. */
#pragma once

#include "codec/log/batch.h"

/* What is in it at tick `now`, rounded up. */
int64_t meter_level(const struct meter *meter, int64_t drain_per_second, uint64_t now);

void meter_add(struct meter *meter, int64_t drain_per_second, uint64_t now, int64_t amount);
