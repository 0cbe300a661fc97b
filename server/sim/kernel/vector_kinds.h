/* row_kinds.h's masks, a vector at a time. */
#pragma once

#include "sim/kernel/vector_row.h"

static void classify_strip(const struct grid *grid, const struct rules *rules, int first_x,
                           struct row_range range, struct row_kinds *rows)
{
    enum { VECTORS = REGION_WIDTH / LANE_COUNT };
    enum { ROWS_AHEAD = 16 }; /* the processor does not foresee a walk up a wide grid */
    const lanes first_liquid = splat(rules->first_liquid);
    const lanes first_powder = splat(rules->first_powder);
    const lanes first_solid = splat(rules->first_solid);
    lanes liquid_below[VECTORS] = {0};
    for (int y = range.end - 1; y >= range.first; y--) {
        const uint8_t *at = &grid->materials[grid_index(grid, first_x, y)];
        __builtin_prefetch(&grid->materials[grid_index(grid, first_x, max_int(y - ROWS_AHEAD, 0))]);
        if (!has_matter(at)) {
            rows[y] = (struct row_kinds){.empty = UINT64_MAX, .air = UINT64_MAX};
            continue;
        }
        struct row_kinds row = {0};
#pragma GCC unroll 4
        for (int i = 0, x = 0; i < VECTORS; i++, x += LANE_COUNT) {
            const lanes cells = load(&at[x]);
            const mask air = is_less(cells, first_liquid);
            const mask liquid = is_less(cells, first_powder) & ~air;
            row.empty |= bits(is_zero(cells)) << x;
            row.air |= bits(air) << x;
            row.liquid |= bits(liquid) << x;
            row.solid |= bits(~is_less(cells, first_solid)) << x;
            row.same_liquid |= bits(liquid & is_equal(cells, liquid_below[i])) << x;
            liquid_below[i] = choose(liquid, cells, liquid_below[i]);
        }
        rows[y] = row;
    }
}
