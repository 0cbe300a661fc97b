/* How a heap of powder or liquid gives way under its own weight.

   A surface carries one cell a step, and what trickles down a face screens it. So by sliding and
   flowing alone, a stream would stand on its pile like a tower, and water would stack up on a
   ledge. Instead, cells from behind a steep face are squeezed out through it and through what is
   falling past it. They run down the slope within the step, and what lay on them sinks.
   A liquid runs only over itself in this way, so its edge keeps to the "spread" setting.
   Waves, where they are at work, take a liquid's weight in place of this. */
#pragma once

#include "sim/kernel/step.h"

enum {
    SLUMP_DEPTH = 16, /* how far behind a face cells come from */
    SLUMP_REACH = 16, /* how far in front of it they may come out */
};

/* How far a row's faces look past falling cells for air, from 2 to SLUMP_REACH. One distance a
   step keeps the vector test short, and makes a thick curtain harder to pass. */
static inline int slump_sight(uint32_t key, int y)
{
    return 2 + dice_below(dice_mix(key, (uint32_t)y), SLUMP_REACH - 1);
}

/* For a cell in a face: a liquid or powder at rest on firm ground, with its class above and behind
   it, and in front either air, or a moved cell and air in sight. Such a cell could slide or flow
   too, or has a restless neighbour, so this rule need not keep regions awake. */
void slump_cell(const struct step *step, uint32_t key, int x, int y);
