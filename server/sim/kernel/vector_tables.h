/* A step's numbers in the form that lanes need, and how a vector of materials looks them up. */
#pragma once

#include "sim/kernel/masks.h"
#include "sim/kernel/step.h"

struct tables {
    const struct motion_tables *mixed; /* NULL unless the classes are, and then these five serve */
    lanes weight_cap;
    lanes pace;
    lanes slide;
    lanes drift;
    lanes sail;

    lanes first_liquid;
    lanes first_powder;
    lanes wake_pace;
    lanes wet_slide_pace;
};

/* The result refers to `motions`, which this fills. */
static inline struct tables tables_of(const struct step *step, struct motion_tables *motions)
{
    *motions = step->rules->motions;
    for (int i = 0; i < (motions->has_mixed_classes ? MATERIAL_IDS : CLASS_COUNT); i++) {
        motions->slide[i] = (uint8_t)(motions->slide[i] * step->slide / 100);
    }
    return (struct tables){
        .mixed = motions->has_mixed_classes ? motions : NULL,
        .weight_cap = load_table(motions->weight_cap),
        .pace = load_table(motions->pace),
        .slide = load_table(motions->slide),
        .drift = load_table(motions->drift),
        .sail = load_table(motions->sail),
        .first_liquid = splat(step->rules->first_liquid),
        .first_powder = splat(step->rules->first_powder),
        .wake_pace = splat(wake_pace(step)),
        .wet_slide_pace = splat(wet_slide_pace(step)),
    };
}

#if LANE_COUNT == 64

/* One instruction looks up half of the table. */
static inline lanes of_material(const uint8_t table[MATERIAL_IDS], lanes materials)
{
    lanes halves[2];
    for (ptrdiff_t i = 0; i < 2; i++) {
        halves[i] =
            (lanes)_mm512_permutex2var_epi8((__m512i)load(&table[128 * i]), (__m512i)materials,
                                            (__m512i)load(&table[128 * i + 64]));
    }
    return choose(has_top_bit(materials), halves[1], halves[0]);
}

#else

/* Looks each lane up in every class's part of the table. Each bit of its class then halves the
   candidates. */
static inline lanes of_material(const uint8_t table[MATERIAL_IDS], lanes materials)
{
    lanes found[CLASS_COUNT];
#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < CLASS_COUNT; i++) {
        found[i] = look_up(load_table(&table[i * CLASS_SIZE]), materials & (CLASS_SIZE - 1));
    }
#pragma GCC unroll 4
    for (int half = CLASS_COUNT / 2; half > 0; half /= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < half; i++) {
            found[i] = choose(has_top_bit(materials), found[half + i], found[i]);
        }
        materials += materials;
    }
    return found[0];
}

#endif

/* Out of line, to keep the sweeps small for the tables that never need it. */
__attribute__((noinline, pure)) static lanes of_mixed_class(const uint8_t table[MATERIAL_IDS],
                                                            lanes materials)
{
    return of_material(table, materials);
}

static inline bool has_mixed_classes(const struct tables *tables)
{
    return __builtin_expect(tables->mixed != NULL, false) != 0;
}

/* One of the numbers of motion, for each of `materials`. */
#define NUMBER_OF(tables, number, materials)                                        \
    (has_mixed_classes(tables) ? of_mixed_class((tables)->mixed->number, materials) \
                               : look_up((tables)->number, (materials) >> 4))

static inline mask slump_with(const struct tables *tables, lanes a, lanes b)
{
    if (has_mixed_classes(tables)) {
        const uint8_t *motions = tables->mixed->motion;
        return is_equal(of_mixed_class(motions, a), of_mixed_class(motions, b));
    }
    return is_zero((a ^ b) & (uint8_t)-CLASS_SIZE);
}
