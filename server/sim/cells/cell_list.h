/* A list of cells that grows as it is filled. All zeroes is an empty one. */
#pragma once

#include "base/memory.h"
#include "sim/commands/command.h"

struct cell_list {
    struct point *items;
    size_t count;
    size_t capacity;
};

static inline void cell_list_add(struct cell_list *list, int x, int y)
{
    if (list->count == list->capacity) {
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    }
    list->items[list->count++] = (struct point){(int16_t)x, (int16_t)y};
}

static inline int compare_cells(const void *one, const void *other)
{
    const struct point *a = one;
    const struct point *b = other;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

/* Row by row. The kernels find the same cells, but not in the same order. */
static inline void cell_list_sort(struct cell_list *list)
{
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_cells);
    }
}
