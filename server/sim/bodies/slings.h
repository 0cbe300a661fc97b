/* Ropes, cloth and jelly hold up powders. Where one is near, the cells under a spring are wall to
   whatever moves in that step. Everywhere else liquids and gases pass. */
#pragma once

#include "sim/bodies/medium.h"

/* Finds those cells, puts the grains that a spring has risen past back on top of it, and adds the
   weight of what lies on it to its nodes' influences. */
void slings_take_load(struct world *world, struct influence *influences);

bool spring_holds_powder(const struct world *world, const struct spring *spring);
