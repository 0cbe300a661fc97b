/* Lightning: finds one flammable cell under the open sky, and lights it. */
#pragma once

#include "sim/state.h"

/* Does nothing if there is no such cell in the actor's area. */
void lightning_strike(struct world *world, const struct actor *actor, uint32_t key);
