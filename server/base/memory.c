#include "base/memory.h"

static void *or_abort(void *memory)
{
    if (memory == NULL) {
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t item_size)
{
    return or_abort(calloc(count > 0 ? count : 1, item_size));
}

void *reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    enum { FIRST_CAPACITY = 16 };
    if (items != NULL && count <= *capacity) {
        return items;
    }
    const size_t doubled = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = count > doubled ? count : doubled;
    return or_abort(realloc(items, *capacity * item_size));
}
