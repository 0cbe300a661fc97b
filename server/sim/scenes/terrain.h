/* The terrain generator: a seeded layout of blocks, pits and spouts, region by region.

   No two features overlap, and all the space between them is connected. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "sim/area.h"

enum { DEFAULT_REGIONS = 2, MIN_REGION_WIDTH = 28, MIN_REGION_HEIGHT = 14 };

enum feature_kind { FEATURE_ANCHOR, FEATURE_BLOCK, FEATURE_PIT, FEATURE_SPOUT };

struct feature {
    enum feature_kind kind;
    struct area area;
};

struct terrain_options {
    int width;
    int height;
    uint32_t seed;
    int regions_across; /* 0 for DEFAULT_REGIONS */
    int regions_down;
};

struct terrain {
    int count;
    struct feature *features; /* free() it */
};

/* Fails with "out_of_range" if the regions would be too small. */
bool terrain_generate(const struct terrain_options *options, struct terrain *terrain,
                      struct error *error);
