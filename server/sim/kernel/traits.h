/* A sieve for reactions. Most cells that watch have nothing near them to react with, and a table of
   pairs is too big for vectors. So each material has one of a few traits, and a watcher needs a
   closer look only beside a trait that it seeks. A few traits could not tell all the materials of a
   pack apart, but a world has few of those in quantity, and the traits are dealt out to suit it.

   The sieve never holds back a pair that reacts, so how the traits fall changes only the speed. */
#pragma once

#include "sim/cells/grid.h"
#include "sim/rules/material.h"

/* Flames need empty space straight above, which is much rarer in a fire than empty space nearby.
   So this trait counts only there. */
enum { TRAIT_HEADROOM = 0x80 };

/* It starts as all zeroes. */
struct traits {
    /* By material, one bit a trait. */
    uint8_t has[MATERIAL_IDS];
    uint8_t seeks[MATERIAL_IDS];
    int steps_left; /* until they are dealt out again */
};

/* Call it in each step, before the traits are used. */
void traits_update(struct traits *traits, const struct grid *grid, const struct rules *rules);
