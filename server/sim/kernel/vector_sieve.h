/* traits.h's sieve, a vector at a time. */
#pragma once

#include "sim/cells/react.h"
#include "sim/kernel/vector_row.h"

/* The traits of one row's cells, looked up region by region as they are needed. They may go stale
   while cells react, but a cell that has changed is no partner for the rest of the step. */
struct trait_row {
    int y;
    uint64_t known;
    uint8_t cells[LANE_COUNT + MAX_SIDE + LANE_COUNT];
};

/* The rows above, at and below the one that reacts. */
struct sieve {
    struct trait_row rows[3];
};

static inline void sieve_begin(struct sieve *sieve, const struct step *step)
{
    traits_update(step->traits, step->grid, step->rules);
    for (int i = 0; i < 3; i++) {
        sieve->rows[i].y = MAX_SIDE + 1;
    }
}

/* Row `y`'s traits by x, good in `regions` and for a cell to either side of each. */
static inline const uint8_t *traits_in(struct sieve *sieve, const struct step *step, int y,
                                       uint64_t regions)
{
    struct trait_row *row = &sieve->rows[(y + 3) % 3];
    const uint8_t *has = step->traits->has;
    const uint8_t *materials = &step->grid->materials[grid_index(step->grid, 0, y)];
    uint8_t *traits = &row->cells[LANE_COUNT];
    const uint64_t known = row->y == y ? row->known : 0;
    for (uint64_t left = regions & ~known; left != 0; left &= left - 1) {
        const int first = __builtin_ctzll(left) * REGION_WIDTH;
        for (int x = first; x < first + REGION_WIDTH; x += LANE_COUNT) {
            store(&traits[x], of_material(has, load(&materials[x])));
        }
        traits[first - 1] = has[materials[first - 1]];
        traits[first + REGION_WIDTH] = has[materials[first + REGION_WIDTH]];
    }
    row->y = y;
    row->known = known | regions;
    return traits;
}

static inline mask is_over(struct row row, int x)
{
    return is_equal(load(&row.hidden[x]) & HIDDEN_LIFE, splat(LIFE_OVER));
}

/* Keeps, of row `y`'s finds, the cells whose life is over or that are beside what they seek.
   A corner counts only past a cell that is not solid, as in react.c. */
static inline void sift(struct sieve *sieve, const struct step *step, int y, struct finds *finds)
{
    uint64_t regions = 0;
    for (int n = 0; n < finds->count; n++) {
        regions |= region_of(finds->items[n].x);
    }
    const uint8_t *above = traits_in(sieve, step, y - 1, regions);
    const uint8_t *beside = traits_in(sieve, step, y, regions);
    const uint8_t *below = traits_in(sieve, step, y + 1, regions);
    const struct row row = row_of(step->grid, y);
    const lanes first_solid = splat(step->rules->first_solid);
    const ptrdiff_t count = finds->count;
    finds->count = 0;
    for (int n = 0; n < count; n++) {
        const int x = finds->items[n].x;
        const mask left = is_less(load(&row.materials[x - 1]), first_solid);
        const mask right = is_less(load(&row.materials[x + 1]), first_solid);
        const mask up = is_less(load(&row.materials[x - row.stride]), first_solid);
        const mask down = is_less(load(&row.materials[x + row.stride]), first_solid);
        const lanes corners =
            only(up | left, load(&above[x - 1])) | only(up | right, load(&above[x + 1])) |
            only(down | left, load(&below[x - 1])) | only(down | right, load(&below[x + 1]));
        const lanes around =
            corners | load(&beside[x - 1]) | load(&beside[x + 1]) | load(&below[x]);
        const lanes near = load(&above[x]) | (around & (uint8_t)~TRAIT_HEADROOM);
        const lanes seeks = of_material(step->traits->seeks, load(&row.materials[x]));
        add_find(finds, x, finds->items[n].cells & bits(is_over(row, x) | ~is_zero(seeks & near)));
    }
}

/* A region stays awake for a cell that waits its turn. Whether that one really could react is asked
   in one step of so many, as staying awake too long changes nothing. */
enum { WAITING_STEPS = 8 };

static inline void keep_awake(const struct step *step, uint32_t key, struct find waiting, int y)
{
    if (step->age % WAITING_STEPS != 0) {
        grid_stir(step->grid, y, region_if(waiting.cells != 0, waiting.x));
        return;
    }
    for (uint64_t left = waiting.cells;
         left != 0 && (step->grid->restless[y] & region_of(waiting.x)) == 0; left &= left - 1) {
        react_cell(step, key, waiting.x + __builtin_ctzll(left), y);
    }
}

/* Drops the cells that react rarely and are out of their turn. */
static inline void sift_rare(const struct step *step, uint32_t key, int y, struct finds *finds)
{
    const struct row row = row_of(step->grid, y);
    const ptrdiff_t count = finds->count;
    finds->count = 0;
    for (int n = 0; n < count; n++) {
        const struct find find = finds->items[n];
        const int x = find.x;
        const mask is_rare = ~is_zero(
            of_material((const uint8_t *)step->rules->reacts_rarely, load(&row.materials[x])));
        const uint64_t turn = UINT64_C(1) << rare_turn(key, x, y) % REGION_WIDTH;
        const uint64_t waiting =
            find.cells & bits(is_rare & ~is_over(row, x)) & ~(turn >> x % REGION_WIDTH);
        add_find(finds, x, find.cells & ~waiting);
        keep_awake(step, key, (struct find){x, waiting}, y);
    }
}
