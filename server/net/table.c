#include "net/table.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static int compare_numbers(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

struct table table_by_name(void)
{
    return (struct table){.compare = compare_names};
}

struct table table_by_number(void)
{
    return (struct table){.compare = compare_numbers};
}

void *table_find(const struct table *table, const void *key)
{
    void *const *node = tfind(key, &table->root, table->compare);
    return node == NULL ? NULL : *node;
}

void table_add(struct table *table, void *item)
{
    if (tsearch(item, &table->root, table->compare) == NULL) {
        abort(); /* out of memory, as in allocate() */
    }
}

void table_remove(struct table *table, const void *item)
{
    tdelete(item, &table->root, table->compare);
}
