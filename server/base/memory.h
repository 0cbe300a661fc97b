/* Allocation that cannot fail. Every size is bounded by a stated limit before it gets here, so
   running out means that the machine is past helping, and the process aborts. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory for `count` items; release it with free(). */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_size);

/* Returns `items` with room for at least `count`, growing `*capacity` by doubling. */
__attribute__((returns_nonnull)) void *reserve(void *items, size_t *capacity, size_t count,
                                               size_t item_size);
