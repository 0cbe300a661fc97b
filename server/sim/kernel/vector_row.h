/* What vector.c's sweeps share: a row of the grid as vectors, and lists of the cells in it that
   need a closer look. */
#pragma once

#include "sim/kernel/vector_tables.h"
#include "sim/kernel/words.h"

struct row {
    uint8_t *materials;
    uint8_t *hidden;
    ptrdiff_t stride;
    uint64_t awake;
    struct grid *grid;
    int y;
    bool is_near_heat; /* it or a row beside it has a warm region */
};

/* A vector in which some cells need a closer look. */
struct find {
    int x;
    uint64_t cells;
};

struct finds {
    ptrdiff_t count; /* no item can alias this type, so it stays in a register */
    struct find items[MAX_SIDE / LANE_COUNT];
};

/* A pass over the rows. Inlined into the step, it would have to share the registers with the
 * others. */
#define SWEEP __attribute__((noinline)) static void

/* Runs the statement after it with `x` at each vector of the row's awake regions. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `x` is declared. */
#define FOR_EACH_AWAKE_VECTOR(x, row)                                                   \
    for (uint64_t left = (row).awake; left != 0; left &= left - 1)                      \
    _Pragma("GCC unroll 4") for (int nth = 0, x = __builtin_ctzll(left) * REGION_WIDTH; \
                                 nth < REGION_WIDTH / LANE_COUNT; nth++, (x) += LANE_COUNT)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline struct row row_of(struct grid *grid, int y)
{
    const ptrdiff_t start = grid_index(grid, 0, y);
    return (struct row){&grid->materials[start],
                        &grid->hidden[start],
                        grid->stride,
                        grid_awake_regions(grid, y),
                        grid,
                        y,
                        (grid->warm[y - 1] | grid->warm[y] | grid->warm[y + 1]) != 0};
}

/* Whether any cell of the region that begins at `materials` is not empty. */
static inline bool has_matter(const uint8_t *materials)
{
    lanes matter = {0};
#pragma GCC unroll 4
    for (int x = 0; x < REGION_WIDTH; x += LANE_COUNT) {
        matter |= load(&materials[x]);
    }
    return any_lane(matter);
}

static inline lanes weight_of(const struct tables *tables, lanes materials)
{
    return lesser(materials, NUMBER_OF(tables, weight_cap, materials));
}

static inline mask has_moved(struct row row, ptrdiff_t at)
{
    return has_top_bit(load(&row.hidden[at]));
}

/* The chance that each mover drops into the cell at `there`, if it is heavy enough. One that has
   just been pushed aside gives way only to `wake`. */
static inline lanes drop_chance(const struct tables *tables, struct row row, ptrdiff_t there,
                                lanes movers, lanes wake)
{
    const lanes targets = load(&row.materials[there]);
    const lanes pace = NUMBER_OF(tables, pace, movers);
    const mask has_gone_aside = has_moved(row, there);
    const lanes in_air = only(is_zero(only(has_gone_aside, targets)), pace);
    const lanes in_liquid = lesser(pace, choose(has_gone_aside, wake, splat(SINKING_PACE)));
    return choose(is_less(targets, tables->first_liquid), in_air, in_liquid);
}

static inline void swap_bytes(uint8_t *here, uint8_t *there, mask where, uint8_t flags)
{
    const lanes a = load(here);
    const lanes b = load(there);
    store(here, choose(where, b | flags, a));
    store(there, choose(where, a | flags, b));
}

/* The heat of the masked lanes, with that of the cells (dx, dy) from them in another row. */
static void swap_heat(struct grid *grid, int x, int y, int dx, int dy, mask where)
{
    const uint64_t there = region_of(x + dx) | region_of(x + dx + LANE_COUNT - 1);
    if (((grid->warm[y] & region_of(x)) | (grid->warm[y + dy] & there)) == 0 || !any(where)) {
        return;
    }
    int16_t *heats = &grid->heat[grid_index(grid, x, y)];
    int16_t *others = &heats[grid_index(grid, dx, dy)];
#pragma GCC unroll 2
    for (int i = 0; i < LANE_COUNT; i += WORD_COUNT) {
        const words heat = load_words(&heats[i]);
        const words other = load_words(&others[i]);
        const words difference = (heat ^ other) & widen_mask(where, i);
        store_words(&heats[i], heat ^ difference);
        store_words(&others[i], other ^ difference);
    }
    grid->warm[y] |= region_of(x);
    grid->warm[y + dy] |= there & grid->all_regions;
}

/* The same within the masked pairs of lanes. */
static inline void swap_heat_pairs(struct grid *grid, int x, int y, mask where)
{
    const uint64_t regions = (region_of(x) | region_of(x + LANE_COUNT - 1)) & grid->all_regions;
    if ((grid->warm[y] & regions) == 0) {
        return;
    }
    int16_t *heats = &grid->heat[grid_index(grid, x, y)];
#pragma GCC unroll 2
    for (int i = 0; i < LANE_COUNT; i += WORD_COUNT) {
        const words heat = load_words(&heats[i]);
        store_words(&heats[i], choose_words(widen_mask(where, i), swap_word_pairs(heat), heat));
    }
    grid->warm[y] |= regions & -(uint64_t)any(where);
}

/* The same one cell at a time, which also serves within a row. */
static inline void swap_heat_of(struct row row, int x, int dx, int dy, uint64_t cells)
{
    for (; row.is_near_heat && cells != 0; cells &= cells - 1) {
        const int at = x + __builtin_ctzll(cells);
        grid_swap_heat(row.grid, at, row.y, at + dx, row.y + dy);
    }
}

/* grid_swap() for the masked lanes, with the cells (dx, dy) from them in another row. */
static inline void swap_cells(struct row row, int x, int dx, int dy, mask where)
{
    const ptrdiff_t there = x + dx + dy * row.stride;
    swap_bytes(&row.materials[x], &row.materials[there], where, 0);
    swap_bytes(&row.hidden[x], &row.hidden[there], where, HIDDEN_MOVED);
    if (row.is_near_heat) {
        swap_heat(row.grid, x, row.y, dx, dy, where);
    }
}

/* The region of `x` if `is_so`, and otherwise none, without a branch. */
static inline uint64_t region_if(bool is_so, int x)
{
    return region_of(x) & -(uint64_t)is_so;
}

/* Marks a row, and the one that its cells moved into. */
static inline void stir_rows(struct grid *grid, int y, int other_y, uint64_t regions)
{
    if (regions != 0) {
        grid_stir(grid, y, regions);
        grid_stir(grid, other_y, regions);
    }
}

static inline void add_find(struct finds *finds, int x, uint64_t cells)
{
    if (cells != 0) {
        finds->items[finds->count++] = (struct find){x, cells};
    }
}

static inline struct find nth_towards(const struct finds *finds, int side, int n)
{
    return finds->items[side > 0 ? n : finds->count - 1 - n];
}

/* Appends the x of each set bit to `list`, and gives its new end, which it may write to. Taking
   bits four at a time makes the loop's end predictable. */
static inline int16_t *list_cells(int16_t *list, int x, uint64_t cells)
{
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            *list = (int16_t)(x + __builtin_ctzll(cells | UINT64_C(1) << 63));
            list += cells != 0;
            cells &= cells - 1;
        }
    } while (cells != 0);
    return list;
}

static inline void apply_to_finds(const struct step *step, cell_rule *rule, uint32_t key,
                                  const struct finds *finds, int y, int side)
{
    int16_t list[MAX_SIDE + 1];
    int16_t *end = list;
    for (int n = 0; n < finds->count; n++) {
        end = list_cells(end, finds->items[n].x, finds->items[n].cells);
    }
    int left = (int)(end - list);
    for (int n = side > 0 ? 0 : left - 1; left > 0; left--, n += side) {
        rule(step, key, list[n], y);
    }
}
