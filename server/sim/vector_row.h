/* What vector.c's sweeps share: a row of the grid as vectors, and lists of the cells in it that
   need a closer look. */
#pragma once

#include "sim/lanes.h"
#include "sim/step.h"

/* A step's numbers, in the form that lanes need. */
struct tables {
    lanes weight_cap;
    lanes pace;
    lanes slide;
    lanes drift;
    lanes sail;
    lanes first_liquid;
    lanes first_powder;
};

struct row {
    uint8_t *materials;
    uint8_t *hidden;
    ptrdiff_t stride;
    uint64_t awake;
};

/* A vector in which some cells need a closer look. */
struct find {
    int x;
    uint32_t cells;
};

struct finds {
    int count;
    struct find items[MAX_SIDE / LANE_COUNT];
};

/* Runs the statement after it with `x` at each vector of the row's awake regions. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `x` is declared. */
#define FOR_EACH_AWAKE_VECTOR(x, row)                                                   \
    for (uint64_t left = (row).awake; left != 0; left &= left - 1)                      \
    _Pragma("GCC unroll 4") for (int nth = 0, x = __builtin_ctzll(left) * REGION_WIDTH; \
                                 nth < REGION_WIDTH / LANE_COUNT; nth++, (x) += LANE_COUNT)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline struct tables tables_of(const struct step *step)
{
    const struct class_tables *classes = &step->rules->classes;
    uint8_t slide[CLASS_COUNT];
    for (int i = 0; i < CLASS_COUNT; i++) {
        slide[i] = (uint8_t)(classes->slide[i] * step->slide / 100);
    }
    return (struct tables){
        .weight_cap = load_table(classes->weight_cap),
        .pace = load_table(classes->pace),
        .slide = load_table(slide),
        .drift = load_table(classes->drift),
        .sail = load_table(classes->sail),
        .first_liquid = splat(step->rules->first_liquid),
        .first_powder = splat(step->rules->first_powder),
    };
}

static inline struct row row_of(const struct grid *grid, int y)
{
    const ptrdiff_t start = grid_index(grid, 0, y);
    return (struct row){&grid->materials[start], &grid->hidden[start], grid->stride,
                        grid_awake_regions(grid, y)};
}

static inline lanes of_class(lanes table, lanes materials)
{
    return look_up(table, materials >> 4);
}

static inline lanes weight_of(const struct tables *tables, lanes materials)
{
    return lesser(materials, of_class(tables->weight_cap, materials));
}

static inline lanes has_moved(struct row row, ptrdiff_t at)
{
    return has_top_bit(load(&row.hidden[at]));
}

static inline void swap_bytes(uint8_t *here, uint8_t *there, lanes mask, lanes flags)
{
    const lanes a = load(here);
    const lanes b = load(there);
    const lanes difference = (a ^ b) & mask;
    store(here, (a ^ difference) | flags);
    store(there, (b ^ difference) | flags);
}

/* grid_swap() for the masked lanes of two vectors in different rows. */
static inline void swap_cells(struct row row, ptrdiff_t here, ptrdiff_t there, lanes mask)
{
    swap_bytes(&row.materials[here], &row.materials[there], mask, splat(0));
    swap_bytes(&row.hidden[here], &row.hidden[there], mask, mask & HIDDEN_MOVED);
}

/* Marks a row, and the one that its cells moved into. */
static inline void stir_rows(struct grid *grid, int y, int other_y, uint64_t regions)
{
    if (regions != 0) {
        grid_stir(grid, y, regions);
        grid_stir(grid, other_y, regions);
    }
}

static inline void add_find(struct finds *finds, int x, uint32_t cells)
{
    finds->items[finds->count] = (struct find){x, cells};
    finds->count += cells != 0;
}

static inline struct find nth_towards(const struct finds *finds, int side, int n)
{
    return finds->items[side > 0 ? n : finds->count - 1 - n];
}

static inline void apply_to_finds(const struct step *step, cell_rule *rule, uint32_t key,
                                  const struct finds *finds, int y, int side)
{
    for (int n = 0; n < finds->count; n++) {
        for (struct find find = nth_towards(finds, side, n); find.cells != 0;) {
            const int lane = side > 0 ? __builtin_ctz(find.cells) : 31 - __builtin_clz(find.cells);
            find.cells ^= 1U << lane;
            rule(step, key, find.x + lane, y);
        }
    }
}
