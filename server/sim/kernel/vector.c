/* The vector kernel: reference.c's sweeps, a vector of cells at a time and only where the grid is
   awake. It is compiled once for each instruction set, with KERNEL as that set's name. */
#include "sim/cells/levelling.h"
#include "sim/cells/react.h"
#include "sim/kernel/grid_hash.h"
#include "sim/kernel/vector_heat.h"
#include "sim/kernel/vector_kinds.h"
#include "sim/kernel/vector_row.h"
#include "sim/kernel/vector_sideways.h"
#include "sim/kernel/vector_sieve.h"

#define STEERING_LANES (LANE_COUNT > 16 ? 8 : 4)
#include "sim/birds/steering.h"
#include "sim/kernel/vector_wind.h"

/* A step's first sweep runs against the order of memory, where the processor does not look ahead.
   Unless it is inlined, gcc finds that it has no effect and drops the call. */
__attribute__((always_inline)) static inline void prefetch_row(struct grid *grid, int y)
{
    const struct row row = row_of(grid, y > 0 ? y : 0);
    for (uint64_t left = row.awake; left != 0; left &= left - 1) {
        const int x = __builtin_ctzll(left) * REGION_WIDTH;
        __builtin_prefetch(&row.materials[x]);
        __builtin_prefetch(&row.hidden[x]);
    }
}

enum { PREFETCHED_ROWS = 4 };

SWEEP react(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_REACT);
    struct finds finds;
    struct sieve sieve;
    sieve_begin(&sieve, step);
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        prefetch_row(step->grid, y - PREFETCHED_ROWS);
        finds.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes hidden = load(&row.hidden[x]);
            const mask watches = is_small_less(splat(HIDDEN_WATCHES - 1), hidden);
            add_find(&finds, x, bits(watches | is_equal(hidden, splat(LIFE_OVER))));
        }
        if (finds.count > 0) {
            sift(&sieve, step, y, &finds);
            if (step->rules->version >= RULES_STANDARD) {
                sift_rare(step, key, y, &finds);
            }
            apply_to_finds(step, react_cell, key, &finds, y, first_side(key, y));
        }
    }
}

SWEEP fall(const struct step *step, struct tables tables, uint32_t key)
{
    for (int y = step->grid->height - 2; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        if (row.awake == 0) {
            continue;
        }
        const uint8_t *rolls = noise_row(step->noise, key, y);
        uint64_t restless = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const ptrdiff_t below = x + row.stride;
            const lanes movers = load(&row.materials[x]);
            const mask could = is_less(load(&row.materials[below]), weight_of(&tables, movers));
            if (any(could)) {
                const lanes wake =
                    choose(is_less(movers, tables.first_powder), splat(0), tables.wake_pace);
                const lanes chance = drop_chance(&tables, row, below, movers, wake);
                swap_cells(row, x, 0, 1, could & is_small_less(load(&rolls[x]), chance));
                restless |= region_of(x);
            }
        }
        stir_rows(step->grid, y, y + 1, restless);
    }
}

static inline mask is_gas(const struct tables *tables, lanes materials)
{
    return is_less(materials - 1, tables->first_liquid - 1);
}

/* The regions where a gas has room to drift. This looks before any rises, as a load that
   straddles a fresh store has to wait for it. */
static uint64_t could_drift(const struct tables *tables, struct row row,
                            const struct finds *airborne)
{
    uint64_t regions = 0;
    for (int n = 0; n < airborne->count; n++) {
        const uint8_t *at = &row.materials[airborne->items[n].x];
        const mask has_room = is_zero(lesser(load(at - 1), load(at + 1)));
        regions |= region_if(any(is_gas(tables, load(at)) & has_room), airborne->items[n].x);
    }
    return regions;
}

static void rise_row(const struct step *step, const struct tables *tables, const uint8_t *rolls,
                     const struct finds *airborne, int y)
{
    const struct row row = row_of(step->grid, y);
    uint64_t could_rise = 0;
    for (int n = 0; n < airborne->count; n++) {
        const int x = airborne->items[n].x;
        const lanes gas = load(&row.materials[x]);
        const lanes above = load(&row.materials[x - row.stride]);
        const mask is_denser_gas = is_less(gas, above) & is_less(above, tables->first_liquid);
        const mask could = is_gas(tables, gas) & (is_zero(above) | is_denser_gas);
        const mask now = is_small_less(load(&rolls[x]), NUMBER_OF(tables, pace, gas));
        swap_cells(row, x, 0, -1, could & now & ~has_moved(row, x));
        could_rise |= region_if(any(could), x);
    }
    stir_rows(step->grid, y, y - 1, could_rise);
}

/* Drifts the pairs in the vector at `x`, and tells whether any moved. */
static inline bool drift_pairs(const struct tables *tables, struct row row, const uint8_t *rolls,
                               int x)
{
    const lanes materials = load(&row.materials[x]);
    const lanes hidden = load(&row.hidden[x]);
    const lanes partners = swap_pairs(materials);
    const mask goes = (is_gas(tables, materials) | has_top_bit(hidden)) & is_zero(partners) &
                      is_small_less(load(&rolls[x]), NUMBER_OF(tables, drift, materials));
    const mask swapped = whole_pairs(goes);
    store(&row.materials[x], choose(swapped, partners, materials));
    store(&row.hidden[x], choose(swapped, swap_pairs(hidden) | HIDDEN_MOVED, hidden));
    if (row.is_near_heat) {
        swap_heat_pairs(row.grid, x, row.y, swapped);
    }
    return any(goes);
}

static void drift_row(const struct step *step, const struct tables *tables, uint32_t key,
                      const struct finds *airborne, int y)
{
    const struct row row = row_of(step->grid, y);
    const uint8_t *rolls = noise_row(step->noise, key, y);
    const int shift = first_side(key, y) > 0 ? 0 : 1;
    uint64_t restless = 0;
    for (int n = 0; n < airborne->count; n++) {
        const struct find find = airborne->items[n];
        bool has_drifted = drift_pairs(tables, row, rolls, find.x - shift);
        /* Odd pairs leave this vector's last cell to the next, which may not be on the list. */
        const int next = find.x + LANE_COUNT;
        const bool is_next_listed = n + 1 < airborne->count && airborne->items[n + 1].x == next;
        if (shift != 0 && find.cells >> (LANE_COUNT - 1) != 0 && !is_next_listed &&
            next < step->grid->width) {
            has_drifted |= drift_pairs(tables, row, rolls, next - shift);
        }
        restless |= region_if(has_drifted, find.x);
    }
    grid_stir(step->grid, y, restless);
}

SWEEP move_in_the_air(const struct step *step, struct tables tables)
{
    const uint32_t rise_key = step_key(step, PURPOSE_RISE);
    const uint32_t drift_key = step_key(step, PURPOSE_DRIFT);
    struct finds airborne;
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const struct row row = row_of(step->grid, y);
        airborne.count = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            const lanes materials = load(&row.materials[x]);
            const mask gas = is_gas(&tables, materials);
            const mask flutters = ~is_zero(NUMBER_OF(&tables, drift, materials));
            if (any(gas | flutters)) {
                add_find(&airborne, x, bits(gas | (flutters & has_moved(row, x))));
            }
        }
        if (airborne.count > 0) {
            grid_stir(step->grid, y, could_drift(&tables, row, &airborne));
            rise_row(step, &tables, noise_row(step->noise, rise_key, y), &airborne, y);
            drift_row(step, &tables, drift_key, &airborne, y);
        }
    }
}

/* Every cell of each patch that holds one of `cells`. */
static inline uint64_t whole_patches(uint64_t cells)
{
    uint64_t patches = 0;
#pragma GCC unroll 4
    for (int x = 0; x < LANE_COUNT; x += PATCH_WIDTH) {
        const uint64_t patch = ((UINT64_C(1) << PATCH_WIDTH) - 1) << x;
        patches |= (cells & patch) != 0 ? patch : 0;
    }
    return patches;
}

static void find_calm(const struct step *step, int y, struct calm_stretches *found)
{
    const struct row row = row_of(step->grid, y);
    const lanes first = splat(step->rules->first_liquid);
    const lanes powder = splat(step->rules->first_powder);
    const int width = step->grid->width;
    int16_t *firsts = found->firsts;
    int16_t *ends = found->ends;
    uint64_t carry = 0;
    for (int x = 0; x <= width; x += LANE_COUNT) {
        const lanes materials = load(&row.materials[x]);
        uint64_t calm = bits(is_less(materials - first, powder - first) & ~has_moved(row, x));
        if ((calm | carry) == 0) {
            continue;
        }
        calm &= ~whole_patches(bits(~is_less(materials, powder) & has_moved(row, x)));
        const uint64_t before = (calm << 1 | carry) & UINT64_MAX >> (64 - LANE_COUNT);
        const uint64_t goes_on =
            calm & before & bits(is_equal(materials, load(&row.materials[x - 1])));
        firsts = list_cells(firsts, x, calm & ~goes_on);
        ends = list_cells(ends, x, before & ~goes_on);
        carry = calm >> (LANE_COUNT - 1);
    }
    found->count = (int)(ends - found->ends);
}

SWEEP grow_older(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_LIFE);
    const lanes paces = load_table(life_paces);
    for (int y = 0; y < step->grid->height; y++) {
        const struct row row = row_of(step->grid, y);
        if (row.awake == 0) {
            continue;
        }
        const uint8_t *rolls = noise_row(step->noise, key, y);
        uint64_t restless = 0;
        FOR_EACH_AWAKE_VECTOR (x, row) {
            lanes hidden = load(&row.hidden[x]) & (uint8_t)~HIDDEN_MOVED;
            const lanes life = hidden & HIDDEN_LIFE;
            if (any_lane(life)) {
                const mask ages = is_small_less(splat(LIFE_OVER), life) &
                                  is_small_less(load(&rolls[x]), look_up(paces, life >> 2));
                hidden -= only(ages, splat(1));
                restless |= region_of(x);
            }
            store(&row.hidden[x], hidden);
        }
        grid_stir(step->grid, y, restless);
    }
}

static void step_cells(const struct step *step)
{
    const struct row_range restless = grid_restless_rows(step->grid);
    grid_begin_step(step->grid);
    if (restless.first < restless.end) {
        struct motion_tables motions;
        const struct tables tables = tables_of(step, &motions);
        levelling_wake(step->levelling);
        react(step);
        held_cover(step->held, step->grid, step->rules);
        for (int round = 0; round < step->fall; round++) {
            fall(step, tables, fall_key(step, round));
        }
        move_sideways(step, tables);
        move_in_the_air(step, tables);
        if (step->wind->strength > 0) {
            blow(step, tables);
        }
    }
    if (level_liquids(step, find_calm) || restless.first < restless.end) {
        grow_older(step);
    }
}

#define DEFINE_KERNEL(name)                                                      \
    const struct kernel name##_kernel = {#name,       step_cells,     step_heat, \
                                         steer_squad, classify_strip, hash_grid}
#define DEFINE_EXPANDED_KERNEL(name) DEFINE_KERNEL(name)
DEFINE_EXPANDED_KERNEL(KERNEL);
