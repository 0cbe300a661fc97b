/* Hashing a grid costs about as much as stepping it. xxHash picks its instructions as it is
   compiled, so each kernel compiles this for itself. */
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/bytes.h"
#include "sim/cells/grid.h"

static inline void hash_plane(XXH3_state_t *hash, const struct grid *grid, const uint8_t *plane)
{
    for (int y = 0; y < grid->height; y++) {
        XXH3_64bits_update(hash, &plane[grid_index(grid, 0, y)], (size_t)grid->width);
    }
}

static inline uint64_t hash_grid(struct bytes prefix, const struct grid *grid)
{
    XXH3_state_t hash;
    XXH3_INITSTATE(&hash);
    XXH3_64bits_reset(&hash);
    XXH3_64bits_update(&hash, prefix.data, prefix.size);
    hash_plane(&hash, grid, grid->materials);
    hash_plane(&hash, grid, grid->hidden);
    return XXH3_64bits_digest(&hash);
}
