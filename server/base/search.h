#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How many of the sorted items come before `key`: where it is, or would go. bsearch() tells only
   the first. */
static inline size_t count_before(const void *key, const void *items, size_t count,
                                  size_t item_size,
                                  bool (*is_before)(const void *item, const void *key))
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (is_before((const char *)items + middle * item_size, key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
