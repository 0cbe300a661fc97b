/* The cells of a world, in two byte planes and one of heat, and which of them are awake.

   A border of wall surrounds the grid, wide enough for a vector load at any cell's neighbour.

   Each row is cut into regions of 64 cells, one bit of a word each. Whatever changes a cell, or
   finds that one could change if the dice allowed, marks its region restless. A region is awake
   while it or a neighbour has been restless in this step or the last. No rule looks further than a
   region sideways or a row up or down, so stepping only what is awake changes no result.

   Likewise a region is warm if any of it may be off the ambient temperature. Elsewhere the plane of
   heat is all zeroes, and nothing reads or writes it. */
#pragma once

#include <stdbool.h>

#include "sim/cells/followed.h"
#include "sim/cells/hidden.h"
#include "sim/picture.h"

enum { REGION_WIDTH = 64 };

struct grid {
    int width;
    int height;
    ptrdiff_t stride;
    uint8_t *materials; /* cell (0, 0) of each plane */
    uint8_t *hidden;
    int16_t *heat;      /* above the ambient, as heat/cell_heat.h counts it; NULL without heat */
    uint64_t *warm;     /* by row, from -1 to height */
    uint64_t *restless; /* by row: marked since this step began */
    uint64_t *recent;   /* by row, from -1 to height: marked in this step or the last */
    uint64_t all_regions;
    const uint8_t *follower; /* by material */
    struct followed_cells followed[FOLLOWER_COUNT];
    void *memory;
};

struct rules;

/* An empty grid, all awake. It refers to the rules from then on. */
struct grid grid_create(int width, int height, const struct rules *rules);
void grid_free(struct grid *grid);

static inline bool grid_contains(const struct grid *grid, int x, int y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

static inline ptrdiff_t grid_index(const struct grid *grid, int x, int y)
{
    return y * grid->stride + x;
}

/* The material at a cell of the grid, or of the border that touches it. */
static inline uint8_t grid_material(const struct grid *grid, int x, int y)
{
    return grid->materials[grid_index(grid, x, y)];
}

static inline bool grid_has_moved(const struct grid *grid, int x, int y)
{
    return (grid->hidden[grid_index(grid, x, y)] & HIDDEN_MOVED) != 0;
}

static inline uint64_t region_of(int x)
{
    return UINT64_C(1) << ((unsigned)x % MAX_SIDE / REGION_WIDTH);
}

/* Those of the columns from `first` to `last`. */
static inline uint64_t regions_between(int first, int last)
{
    return (region_of(last) - region_of(first)) | region_of(last);
}

static inline void grid_stir(struct grid *grid, int y, uint64_t regions)
{
    grid->restless[y] |= regions;
    grid->recent[y] |= regions;
}

/* Tells no follower. */
static inline void grid_store(struct grid *grid, int x, int y, uint8_t material, uint8_t hidden)
{
    grid->materials[grid_index(grid, x, y)] = material;
    grid->hidden[grid_index(grid, x, y)] = hidden;
    grid_stir(grid, y, region_of(x));
}

void grid_tell_followers(struct grid *grid, int x, int y, uint8_t material);

static inline void grid_put(struct grid *grid, int x, int y, uint8_t material, uint8_t hidden)
{
    if ((grid->follower[grid_material(grid, x, y)] | grid->follower[material]) != FOLLOWER_NONE) {
        grid_tell_followers(grid, x, y, material);
    }
    grid_store(grid, x, y, material, hidden);
}

static inline bool grid_is_warm(const struct grid *grid, int x, int y)
{
    return (grid->warm[y] & region_of(x)) != 0;
}

static inline void grid_swap_heat(struct grid *grid, int x, int y, int other_x, int other_y)
{
    if (grid_is_warm(grid, x, y) || grid_is_warm(grid, other_x, other_y)) {
        int16_t *here = &grid->heat[grid_index(grid, x, y)];
        int16_t *there = &grid->heat[grid_index(grid, other_x, other_y)];
        const int16_t heat = *here;
        *here = *there;
        *there = heat;
        grid->warm[y] |= region_of(x);
        grid->warm[other_y] |= region_of(other_x);
    }
}

static inline void grid_swap_flagging(struct grid *grid, int x, int y, int other_x, int other_y,
                                      uint8_t flags)
{
    const ptrdiff_t here = grid_index(grid, x, y);
    const ptrdiff_t there = grid_index(grid, other_x, other_y);
    const uint8_t material = grid->materials[here];
    const uint8_t hidden = grid->hidden[here];
    grid_store(grid, x, y, grid->materials[there], grid->hidden[there] | flags);
    grid_store(grid, other_x, other_y, material, hidden | flags);
    grid_swap_heat(grid, x, y, other_x, other_y);
}

/* Exchanges two cells during the kernel's step, and flags both as moved. It tells no follower. */
static inline void grid_swap(struct grid *grid, int x, int y, int other_x, int other_y)
{
    grid_swap_flagging(grid, x, y, other_x, other_y, HIDDEN_MOVED);
}

/* The same at any other time. */
static inline void grid_exchange(struct grid *grid, int x, int y, int other_x, int other_y)
{
    grid_swap_flagging(grid, x, y, other_x, other_y, 0);
}

static inline uint64_t grid_with_neighbours(const struct grid *grid, uint64_t regions)
{
    return (regions | regions << 1 | regions >> 1) & grid->all_regions;
}

static inline uint64_t grid_awake_regions(const struct grid *grid, int y)
{
    return grid_with_neighbours(grid, grid->recent[y - 1] | grid->recent[y] | grid->recent[y + 1]);
}

void grid_stir_all(struct grid *grid);

/* Lets the regions that were calm throughout the last step fall asleep. */
void grid_begin_step(struct grid *grid);

/* The least range that holds both. */
struct row_range rows_joined(struct row_range a, struct row_range b);

/* The rows with a restless region. */
struct row_range grid_restless_rows(const struct grid *grid);
