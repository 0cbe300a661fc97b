/* Writes a rectangle of a world as a part: its cells, and what a picture does not tell of them. */
#pragma once

#include "sim/area.h"
#include "sim/world.h"
#include "text/json.h"

enum {
    PART_VERSION = 1,
    MAX_PART_SIDE = 1024,
    MAX_PART_CELLS = 1 << 18, /* so that its stamps fit in one tick */
    MAX_PART_KINDS = 1024,
};

/* `area` lies within the world and a part's limits. NULL if it has too many kinds of cell. */
cJSON *part_to_json(struct world *world, struct area area);
