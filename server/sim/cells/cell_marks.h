/* One bit for each cell of a grid, for a search to remember where it has been. A search clears the
   bits that it set, so that the next one costs no more than what it visits. */
#pragma once

#include "base/memory.h"
#include "sim/cells/grid.h"

struct cell_marks {
    uint8_t *bits; /* NULL until the first search */
    int width;
};

static inline void marks_prepare(struct cell_marks *marks, const struct grid *grid)
{
    if (marks->bits == NULL) {
        marks->bits = allocate((size_t)grid->width * (size_t)grid->height / 8 + 2, 1);
        marks->width = grid->width;
    }
}

/* These take a cell within the grid. */
static inline bool is_marked(const struct cell_marks *marks, int x, int y)
{
    const unsigned cell = (unsigned)(y * marks->width + x);
    return (marks->bits[cell / 8] >> cell % 8 & 1) != 0;
}

/* Of up to eight cells in a row. */
static inline bool is_any_marked(const struct cell_marks *marks, int x, int y, int count)
{
    const unsigned cell = (unsigned)(y * marks->width + x);
    const uint8_t *bytes = &marks->bits[cell / 8];
    return ((unsigned)(bytes[0] | bytes[1] << 8) >> cell % 8 & ((1U << count) - 1)) != 0;
}

static inline void mark(struct cell_marks *marks, int x, int y)
{
    const unsigned cell = (unsigned)(y * marks->width + x);
    marks->bits[cell / 8] |= (uint8_t)(1U << cell % 8);
}

static inline void unmark(struct cell_marks *marks, int x, int y)
{
    const unsigned cell = (unsigned)(y * marks->width + x);
    marks->bits[cell / 8] &= (uint8_t) ~(1U << cell % 8);
}

static inline void unmark_all(struct cell_marks *marks, const struct cell_list *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        unmark(marks, cells->items[i].x, cells->items[i].y);
    }
}
