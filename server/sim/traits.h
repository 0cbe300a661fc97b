/* A sieve for reactions. Most cells that watch have nothing near them to react with, and a table of
   pairs is too big for vectors. So the materials that are sought by much the same watchers share
   one of eight traits, and a watcher needs a closer look only beside a trait that it seeks.

   The sieve never holds back a pair that reacts, so how the traits fall changes only the speed. */
#pragma once

#include "sim/material.h"

/* By material, one bit a trait. */
struct traits {
    uint8_t has[MATERIAL_IDS];
    uint8_t seeks[MATERIAL_IDS];
};

struct rules;

struct traits traits_of(const struct rules *rules);
