/* A cell's place in a section of a snapshot. */
#pragma once

#include "base/bytes.h"
#include "sim/cells/grid.h"

static inline void put_cell(struct buffer *out, struct point cell)
{
    put_varint(out, (uint64_t)cell.x);
    put_varint(out, (uint64_t)cell.y);
}

static inline struct point get_cell(struct reader *in, const struct grid *grid)
{
    const int16_t x = (int16_t)get_at_most(in, grid->width - 1);
    return (struct point){x, (int16_t)get_at_most(in, grid->height - 1)};
}
