/* vector.c's sweep for the wind. */
#pragma once

#include "sim/cells/gust.h"
#include "sim/kernel/vector_row.h"

/* The gusts of a band of GUST_SIDE rows, by cell. Only regions that need theirs work them out. */
struct gusts {
    int band;
    uint64_t known;
    uint8_t chances[AXIS_COUNT][MAX_SIDE]; /* signed */
};

static void learn_gusts(const struct step *step, struct gusts *gusts, int y, uint64_t regions)
{
    if (gusts->band != y / GUST_SIDE) {
        gusts->band = y / GUST_SIDE;
        gusts->known = 0;
    }
    for (uint64_t left = regions & ~gusts->known; left != 0; left &= left - 1) {
        const int first = __builtin_ctzll(left) * REGION_WIDTH;
        for (int x = first; x < first + REGION_WIDTH; x += GUST_SIDE) {
            const struct gust gust = gust_at(step, x, y);
            memset(&gusts->chances[AXIS_ACROSS][x], gust.chances[AXIS_ACROSS], GUST_SIDE);
            memset(&gusts->chances[AXIS_DOWN][x], gust.chances[AXIS_DOWN], GUST_SIDE);
        }
    }
    gusts->known |= regions;
}

/* The sail of each cell that is in the air, and 0 for the others. */
static inline lanes sails_set(const struct tables *tables, struct row row, int x)
{
    const lanes materials = load(&row.materials[x]);
    const lanes lighter = lesser(materials, load(&row.materials[x + row.stride]));
    return only(is_less(lighter, tables->first_liquid), NUMBER_OF(tables, sail, materials));
}

/* The regions with a cell that some wind could move. */
static uint64_t exposed_regions(const struct tables *tables, struct row row)
{
    uint64_t regions = 0;
    FOR_EACH_AWAKE_VECTOR (x, row) {
        const lanes sails = sails_set(tables, row, x);
        if (any_lane(sails)) {
            const uint8_t *at = &row.materials[x];
            const lanes lightest = lesser(lesser(load(at - 1), load(at + 1)),
                                          lesser(load(at - row.stride), load(at + row.stride)));
            regions |= any_lane(only(is_zero(lightest), sails)) ? region_of(x) : 0;
        }
    }
    return regions;
}

/* swap_bytes() for vectors that may overlap, as long as the pairs of masked lanes do not. */
static inline void swap_overlapping(uint8_t *here, uint8_t *there, mask where, uint8_t flags)
{
    const lanes a = load(here);
    store(here, choose(where, load(there) | flags, a));
    store(there, choose(where, a | flags, load(there)));
}

static void blow_row(const struct step *step, const struct tables *tables, struct gusts *gusts,
                     uint32_t key, int y, enum axis axis, int side)
{
    const struct row row = row_of(step->grid, y);
    const ptrdiff_t ahead = axis == AXIS_ACROSS ? side : side * row.stride;
    const struct gust_rolls rolls = gust_rolls_of(step, key, axis, y);
    struct finds blown;
    mask masks[MAX_SIDE / LANE_COUNT];
    blown.count = 0;
    FOR_EACH_AWAKE_VECTOR (x, row) {
        const lanes sails =
            only(is_zero(load(&row.materials[x + ahead])), sails_set(tables, row, x));
        if (any_lane(sails)) {
            learn_gusts(step, gusts, y, region_of(x));
            const lanes chances = load(&gusts->chances[axis][x]);
            masks[blown.count] = is_small_less(load(&rolls.sail[x]), sails) &
                                 is_small_less(load(&rolls.gust[x]), side > 0 ? chances : -chances);
            add_find(&blown, x, any(masks[blown.count]));
        }
    }
    uint64_t restless = 0;
    for (int n = 0; n < blown.count; n++) {
        const int x = blown.items[n].x;
        swap_overlapping(&row.materials[x], &row.materials[x + ahead], masks[n], 0);
        swap_overlapping(&row.hidden[x], &row.hidden[x + ahead], masks[n], HIDDEN_MOVED);
        swap_heat_of(row, x, axis == AXIS_ACROSS ? side : 0, axis == AXIS_DOWN ? side : 0,
                     bits(masks[n]));
        restless |= region_of(x);
    }
    stir_rows(step->grid, y, axis == AXIS_DOWN ? y + side : y, restless);
}

SWEEP blow(const struct step *step, struct tables tables)
{
    const uint32_t key = step_key(step, PURPOSE_BLOW);
    struct gusts gusts;
    gusts.band = -1;
    for (int n = 0; n < step->grid->height; n++) {
        const int y = gust_nth_row(step, n);
        const uint64_t exposed = exposed_regions(&tables, row_of(step->grid, y));
        if (exposed != 0) {
            grid_stir(step->grid, y, exposed);
            blow_row(step, &tables, &gusts, key, y, AXIS_ACROSS, 1);
            blow_row(step, &tables, &gusts, key, y, AXIS_ACROSS, -1);
            blow_row(step, &tables, &gusts, key, y, AXIS_DOWN, gust_vertical_side(step));
        }
    }
}
