/* What vector_heat.h needs to know of each material, and how a region's cells look it up. */
#pragma once

#include "sim/heat/conduction.h"
#include "sim/kernel/vector_tables.h"
#include "sim/kernel/words.h"

enum heat_number {
    NUMBER_COLDEST,
    NUMBER_HOTTEST,
    NUMBER_CONDUCTION, /* its conductivity, and 256 times its fluidity */
    NUMBER_COOLING,    /* its share for a face, or -1 if it holds its temperature */
    HEAT_NUMBER_COUNT,
};

struct region_numbers {
    words of[HEAT_NUMBER_COUNT][REGION_WIDTH / WORD_COUNT];
};

#if LANE_COUNT == 64

/* The low bytes of each number, and then the high ones. */
struct heat_table {
    _Alignas(REGION_WIDTH) uint8_t bytes[HEAT_NUMBER_COUNT][2][MATERIAL_IDS];
};

static inline void set_heat_number(struct heat_table *table, int id, enum heat_number number,
                                   int value)
{
    table->bytes[number][0][id] = (uint8_t)value;
    table->bytes[number][1][id] = (uint8_t)((unsigned)value >> 8);
}

static inline void look_up_region(const struct heat_table *table, const uint8_t *materials,
                                  struct region_numbers *found)
{
    /* Unpacking takes every other eight bytes, so the cells are first dealt out in that order. */
    const lanes ids = (lanes)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7),
                                                      (__m512i)load(materials));
#pragma GCC unroll 4
    for (int number = 0; number < HEAT_NUMBER_COUNT; number++) {
        const __m512i low = (__m512i)of_material(table->bytes[number][0], ids);
        const __m512i high = (__m512i)of_material(table->bytes[number][1], ids);
        found->of[number][0] = (words)_mm512_unpacklo_epi8(low, high);
        found->of[number][1] = (words)_mm512_unpackhi_epi8(low, high);
    }
}

#else

/* A material's numbers come in one load. */
struct heat_table {
    int16_t numbers[MATERIAL_IDS][HEAT_NUMBER_COUNT];
};

static inline void set_heat_number(struct heat_table *table, int id, enum heat_number number,
                                   int value)
{
    table->numbers[id][number] = (int16_t)value;
}

/* The even or the odd words of two vectors, one after the other. */
#if WORD_COUNT == 16
#define EVERY_OTHER(a, b, i)                                                                      \
    __builtin_shufflevector(a, b, i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12,      \
                            (i) + 14, (i) + 16, (i) + 18, (i) + 20, (i) + 22, (i) + 24, (i) + 26, \
                            (i) + 28, (i) + 30)
#else
#define EVERY_OTHER(a, b, i)                                                                 \
    __builtin_shufflevector(a, b, i, (i) + 2, (i) + 4, (i) + 6, (i) + 8, (i) + 10, (i) + 12, \
                            (i) + 14)
#endif

static inline void look_up_region(const struct heat_table *table, const uint8_t *materials,
                                  struct region_numbers *found)
{
    int16_t cells[REGION_WIDTH][HEAT_NUMBER_COUNT];
#pragma GCC unroll 8
    for (int i = 0; i < REGION_WIDTH; i++) {
        memcpy(cells[i], table->numbers[materials[i]], sizeof cells[i]);
    }
    for (ptrdiff_t i = 0; i < REGION_WIDTH / WORD_COUNT; i++) {
        words quarters[HEAT_NUMBER_COUNT];
        memcpy(quarters, &cells[i * WORD_COUNT], sizeof quarters);
        const words even[] = {EVERY_OTHER(quarters[0], quarters[1], 0),
                              EVERY_OTHER(quarters[2], quarters[3], 0)};
        const words odd[] = {EVERY_OTHER(quarters[0], quarters[1], 1),
                             EVERY_OTHER(quarters[2], quarters[3], 1)};
        found->of[0][i] = EVERY_OTHER(even[0], even[1], 0);
        found->of[1][i] = EVERY_OTHER(odd[0], odd[1], 0);
        found->of[2][i] = EVERY_OTHER(even[0], even[1], 1);
        found->of[3][i] = EVERY_OTHER(odd[0], odd[1], 1);
    }
}

#endif

static inline void heat_table_fill(struct heat_table *table, const struct rules *rules)
{
    for (int id = 0; id < MATERIAL_IDS; id++) {
        const struct thermal *it = &rules->thermals[id];
        set_heat_number(table, id, NUMBER_COLDEST, coldest_of(it));
        set_heat_number(table, id, NUMBER_HOTTEST, hottest_of(it));
        set_heat_number(table, id, NUMBER_CONDUCTION,
                        fluidity_of(rules, id) << 8 | it->conductivity);
        set_heat_number(table, id, NUMBER_COOLING,
                        it->kind == HEAT_HELD ? -1 : it->cooling * SHARE_PER_COOLING);
    }
}
