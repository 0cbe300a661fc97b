/* Reactions, and the end of a life. Both kernels call this scalar rule. */
#pragma once

#include "sim/kernel/step.h"

/* Does nothing unless the cell's hidden byte says HIDDEN_WATCHES or LIFE_OVER. A cell that changes
   is flagged as moved and reacts no further, so nothing spreads more than a cell in a step. */
void react_cell(const struct step *step, uint32_t key, int x, int y);
