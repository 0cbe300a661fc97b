/* Reactions, and the end of a life. Both kernels call this scalar rule. */
#pragma once

#include "sim/kernel/step.h"

/* Of the cells of a region that react rarely, only the one at this place may do so in a step. */
static inline int rare_turn(uint32_t key, int x, int y)
{
    _Static_assert((int)RARE_STEPS == (int)REGION_WIDTH, "each cell has its turn equally often");
    const int first = x & -REGION_WIDTH;
    return first + dice_below(dice_at(key, -1 - first, y), REGION_WIDTH);
}

/* Does nothing unless the cell's hidden byte says HIDDEN_WATCHES or LIFE_OVER. A cell that changes
   is flagged as moved and reacts no further, so nothing spreads more than a cell in a step. */
void react_cell(const struct step *step, uint32_t key, int x, int y);
