#include "net/map.h"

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

struct map map_by_name(void)
{
    return (struct map){.compare = compare_names};
}

struct map map_by_number(void)
{
    return (struct map){.compare = compare_numbers};
}

void *map_find(const struct map *map, const void *key)
{
    void *const *node = tfind(key, &map->root, map->compare);
    return node == NULL ? NULL : *node;
}

void map_add(struct map *map, void *item)
{
    if (tsearch(item, &map->root, map->compare) == NULL) {
        abort(); /* out of memory, as in allocate() */
    }
}

void map_remove(struct map *map, const void *item)
{
    tdelete(item, &map->root, map->compare);
}
