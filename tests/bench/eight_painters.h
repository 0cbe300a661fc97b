/* A busy room. Eight painters each send 30 two-point brush commands a second, radius 4, on a seeded
   path in the top third; half pour sand and half water. A few ledges stand over a floor of `pit`,
   so the room never fills. */
#pragma once

#include "sim/world.h"

enum { PAINTER_COUNT = 8, PAINTER_RADIUS = 4, FIXTURE_COUNT = 5 };

struct fixture {
    const char *material;
    int x, y, width, height;
};

/* The ledges and the floor. */
extern const struct fixture eight_painters_fixtures[FIXTURE_COUNT];

/* Where a painter's brush is after this many commands. */
struct point eight_painters_place(int painter, uint32_t moment);

/* The room's world at tick 0: 640x360, with the ledges and the floor. */
struct world *eight_painters_create(void);

/* Gives the command that a painter sends for `tick`, or false if it sends none. */
bool eight_painters_command(const struct world *world, int painter, uint64_t tick,
                            struct command *command);

/* Applies the next tick's commands, and steps. */
void eight_painters_step(struct world *world);
