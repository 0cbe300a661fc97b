/* A sieve for reactions. Most cells that watch have nothing near them to react with, and a table of
   pairs is too big for vectors. So the materials that are sought by much the same watchers share
   one of a few traits, and a watcher needs a closer look only beside a trait that it seeks.

   The sieve never holds back a pair that reacts, so how the traits fall changes only the speed. */
#pragma once

#include "sim/rules/material.h"

/* Flames need empty space straight above, which is much rarer in a fire than empty space nearby.
   So this trait counts only there. */
enum { TRAIT_HEADROOM = 0x80 };

/* By material, one bit a trait. */
struct traits {
    uint8_t has[MATERIAL_IDS];
    uint8_t seeks[MATERIAL_IDS];
};

struct rules;

struct traits traits_of(const struct rules *rules);
