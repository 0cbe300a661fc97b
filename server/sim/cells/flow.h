/* How a liquid runs sideways. Few cells can at any moment, so both kernels call this scalar rule.
 */
#pragma once

#include "sim/kernel/step.h"

/* Lets the liquid at (x, y) run, if it is under weight or sees a drop. Both lower the world's
   energy in the end, so a pool comes to rest. */
void flow_cell(const struct step *step, uint32_t key, int x, int y);
