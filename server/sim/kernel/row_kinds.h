/* What a region's cells are, one bit each, so that a search can take a whole row of it at once. */
#pragma once

#include "sim/cells/grid.h"

struct row_kinds {
    uint64_t empty;
    uint64_t air; /* empty, or a gas */
    uint64_t liquid;
    uint64_t solid;
    uint64_t same_liquid; /* as the nearest liquid below it */
};

/* Fills a range of `rows`, for the strip of regions that begins at `first_x`. */
typedef void strip_classifier(const struct grid *grid, const struct rules *rules, int first_x,
                              struct row_range range, struct row_kinds *rows);
