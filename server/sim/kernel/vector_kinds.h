/* row_kinds.h's masks, a vector at a time. */
#pragma once

#include "sim/kernel/lanes.h"
#include "sim/kernel/step.h"

#if defined(__AVX512BW__)

/* A region is one vector here, and comparing it gives a mask of bits. */
static void classify_strip(const struct grid *grid, const struct rules *rules, int first_x,
                           struct row_kinds *rows)
{
    const __m512i first_liquid = _mm512_set1_epi8((char)rules->first_liquid);
    const __m512i first_powder = _mm512_set1_epi8((char)rules->first_powder);
    const __m512i first_solid = _mm512_set1_epi8((char)rules->first_solid);
    const ptrdiff_t stride = grid->stride;
    const uint8_t *at = &grid->materials[grid_index(grid, first_x, grid->height)];
    __m512i liquid_below = _mm512_setzero_si512();
    for (int y = grid->height - 1; y >= -1; y--) {
        at -= stride;
        const __m512i cells = _mm512_loadu_si512(at);
        const __mmask64 air = _mm512_cmplt_epu8_mask(cells, first_liquid);
        const __mmask64 liquid = _kandn_mask64(air, _mm512_cmplt_epu8_mask(cells, first_powder));
        rows[y].empty = _mm512_testn_epi8_mask(cells, cells);
        rows[y].air = air;
        rows[y].liquid = liquid;
        rows[y].solid = _mm512_cmpge_epu8_mask(cells, first_solid);
        rows[y].new_liquid = _mm512_mask_cmpneq_epi8_mask(liquid, cells, liquid_below);
        liquid_below = _mm512_mask_mov_epi8(liquid_below, liquid, cells);
    }
}

#else

static void classify_strip(const struct grid *grid, const struct rules *rules, int first_x,
                           struct row_kinds *rows)
{
    enum { VECTORS = REGION_WIDTH / LANE_COUNT };
    const lanes first_liquid = splat(rules->first_liquid);
    const lanes first_powder = splat(rules->first_powder);
    const lanes first_solid = splat(rules->first_solid);
    lanes liquid_below[VECTORS] = {0};
    for (int y = grid->height - 1; y >= -1; y--) {
        const uint8_t *at = &grid->materials[grid_index(grid, first_x, y)];
        lanes matter = {0};
#pragma GCC unroll 4
        for (int x = 0; x < REGION_WIDTH; x += LANE_COUNT) {
            matter |= load(&at[x]);
        }
        if (!any(matter)) {
            rows[y] = (struct row_kinds){.empty = UINT64_MAX, .air = UINT64_MAX};
            continue;
        }
        struct row_kinds row = {0};
#pragma GCC unroll 4
        for (int i = 0, x = 0; i < VECTORS; i++, x += LANE_COUNT) {
            const lanes cells = load(&at[x]);
            const lanes air = is_less(cells, first_liquid);
            const lanes liquid = is_less(cells, first_powder) & ~air;
            row.empty |= (uint64_t)bits(is_zero(cells)) << x;
            row.air |= (uint64_t)bits(air) << x;
            row.liquid |= (uint64_t)bits(liquid) << x;
            row.solid |= (uint64_t)bits(~is_less(cells, first_solid)) << x;
            row.new_liquid |= (uint64_t)bits(liquid & (lanes)(cells != liquid_below[i])) << x;
            liquid_below[i] = choose(liquid, cells, liquid_below[i]);
        }
        rows[y] = row;
    }
}

#endif
