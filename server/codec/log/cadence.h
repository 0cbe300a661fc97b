/* How often a history holds a check and a snapshot, whether a room writes it or `sandtable run`. */
#pragma once

#include "sim/world.h"

enum {
    CHECK_TICKS = TICKS_PER_SECOND,
    SNAPSHOT_TICKS = 20 * TICKS_PER_SECOND,

    /* Of a file's page: the most that a cut can cost, and that a few bytes can claim. */
    MAX_PAGE_TICKS = 5 * TICKS_PER_SECOND,

    /* From this size on, reading the whole world is too slow to do so often in a live room. */
    HUGE_WORLD_CELLS = 1 << 21,
};
