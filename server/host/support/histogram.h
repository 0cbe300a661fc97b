/* Counts durations by their size. Any thread may add to one, or read it, without a lock. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { HISTOGRAM_BOUNDS = 10 };

/* Rising. One of them is the 60th of a second that a tick has. */
extern const uint64_t histogram_bounds_ns[HISTOGRAM_BOUNDS];

/* All zeroes is an empty one. */
struct histogram {
    /* By the first bound that they do not exceed. The last are those that exceed them all. */
    atomic_ullong counts[HISTOGRAM_BOUNDS + 1];
    atomic_ullong sum_ns;
};

void histogram_add(struct histogram *histogram, uint64_t duration_ns);
