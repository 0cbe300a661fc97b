/* Seeded random packs, worlds and commands, for property tests. */
#pragma once

#include "sim/support.h"

/* A stream of random numbers. Equal seeds give equal streams. */
struct chaos {
    uint32_t seed;
    uint32_t draws;
};

/* A number from `low` to `high`, both included. */
int draw(struct chaos *chaos, int low, int high);

/* The default pack for even seeds. Odd seeds add materials that between them use every ability of
   the rule table, and one in four of those adds 64 to the default pack. free() it. */
struct rules *random_rules(uint32_t seed);

struct command random_command(struct chaos *chaos, const struct world *world);

/* A world of random_rules(), with random settings and patches of material. */
struct world *random_world(uint32_t seed, int width, int height);

/* Steps, after a random command in some ticks. Both depend only on the world's seed and tick.
   Commands come in spells, so that regions fall asleep and are woken again. */
void step_eventfully(struct world *world);

/* Steps both eventfully, and fails with the seed and tick at which their states first differ. */
void assert_same_future(struct world *one, struct world *other, int ticks);

/* The same for several worlds, each against the last, which is stepped only once. */
void assert_same_futures(struct world *const *worlds, int count, int ticks);
