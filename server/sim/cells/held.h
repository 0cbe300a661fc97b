/* Cells that another system moves in this step, such as thrown ones. They react like any others,
   and then stand in the grid as wall while the kernel moves the rest. */
#pragma once

#include "base/bytes.h"
#include "sim/cells/cell_list.h"
#include "sim/cells/grid.h"
#include "sim/rules/rules.h"

/* Empty between steps. */
struct held_cells {
    struct cell_list cells;
    uint8_t *materials; /* what each holds while it is wall, or EMPTY if it was left as it is */
    size_t capacity;
    struct cell_list blocked;
    struct buffer blocked_materials;
};

void held_add(struct held_cells *held, struct grid *grid, int x, int y);

/* Makes a cell wall from now until the kernel has stepped, unless it is solid or has a life to
   count. This wakes nothing: whoever stops blocking a cell must stir it. */
void held_block(struct held_cells *held, struct grid *grid, const struct rules *rules, int x,
                int y);

void held_cover(struct held_cells *held, struct grid *grid, const struct rules *rules);
void held_release(struct held_cells *held, struct grid *grid);
void held_free(struct held_cells *held);
