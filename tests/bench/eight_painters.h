/* A busy room. Eight painters each send 30 two-point brush commands a second, radius 4, on a seeded
   path in the top third; half pour sand and half water. A few ledges stand over a floor of `pit`,
   so the room never fills. */
#pragma once

#include "sim/world.h"

enum { PAINTER_COUNT = 8 };

/* The room's world at tick 0: 640x360, with the ledges and the floor. */
struct world *eight_painters_create(void);

/* Gives the command that a painter sends for `tick`, or false if it sends none. */
bool eight_painters_command(const struct world *world, int painter, uint64_t tick,
                            struct command *command);

/* Applies the next tick's commands, and steps. */
void eight_painters_step(struct world *world);
