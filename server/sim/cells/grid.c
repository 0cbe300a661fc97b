#include "sim/cells/grid.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/rules/rules.h"

_Static_assert(MAX_SIDE <= 64 * REGION_WIDTH, "a row's regions fit one word");

struct grid grid_create(int width, int height, const struct rules *rules)
{
    const bool has_heat = rules->version >= RULES_STANDARD;
    const int region_count = (width + REGION_WIDTH - 1) / REGION_WIDTH;
    /* One spare region is the right border of a row and the left border of the next. */
    const ptrdiff_t stride = (ptrdiff_t)(region_count + 1) * REGION_WIDTH;
    const size_t plane_size = REGION_WIDTH + (size_t)stride * (size_t)(height + 2);
    struct grid grid = {
        .width = width,
        .height = height,
        .stride = stride,
        .restless = allocate((size_t)height * 3 + 4, sizeof(uint64_t)),
        .all_regions = UINT64_MAX >> (64 - region_count),
        .follower = rules->follower,
        .memory = allocate((has_heat ? 4 : 2) * plane_size + REGION_WIDTH, 1),
    };
    grid.recent = grid.restless + height + 1;
    grid.warm = grid.recent + height + 2;

    uint8_t *aligned = (uint8_t *)grid.memory + -(uintptr_t)grid.memory % REGION_WIDTH;
    memset(aligned, rules->wall, plane_size);
    grid.materials = aligned + REGION_WIDTH + stride;
    grid.hidden = grid.materials + plane_size;
    if (has_heat) {
        grid.heat = (int16_t *)(aligned + 2 * plane_size) + REGION_WIDTH + stride;
    }
    for (int y = 0; y < height; y++) {
        memset(&grid.materials[grid_index(&grid, 0, y)], EMPTY, (size_t)width);
    }
    grid_stir_all(&grid);
    return grid;
}

void grid_free(struct grid *grid)
{
    free(grid->restless);
    free(grid->memory);
    for (int i = 0; i < FOLLOWER_COUNT; i++) {
        free(grid->followed[i].changes.items);
    }
}

void grid_tell_followers(struct grid *grid, int x, int y, uint8_t material)
{
    const enum follower before = grid->follower[grid_material(grid, x, y)];
    const enum follower after = grid->follower[material];
    if (before != FOLLOWER_NONE) {
        followed_note(&grid->followed[before], x, y, after == before ? 0 : -1);
    }
    if (after != FOLLOWER_NONE && after != before) {
        followed_note(&grid->followed[after], x, y, 1);
    }
}

void grid_stir_all(struct grid *grid)
{
    for (int y = 0; y < grid->height; y++) {
        grid_stir(grid, y, grid->all_regions);
    }
}

void grid_begin_step(struct grid *grid)
{
    const size_t size = (size_t)grid->height * sizeof *grid->restless;
    memcpy(grid->recent, grid->restless, size);
    memset(grid->restless, 0, size);
}

struct row_range rows_joined(struct row_range a, struct row_range b)
{
    if (a.first >= a.end || b.first >= b.end) {
        return a.first >= a.end ? b : a;
    }
    return (struct row_range){min_int(a.first, b.first), max_int(a.end, b.end)};
}

enum { BAND_ROWS = 16 };

static bool is_band_calm(const uint64_t *restless)
{
    uint64_t regions = 0;
#pragma GCC unroll 16
    for (int i = 0; i < BAND_ROWS; i++) {
        regions |= restless[i];
    }
    return regions == 0;
}

struct row_range grid_restless_rows(const struct grid *grid)
{
    struct row_range rows = {0, grid->height};
    while (rows.first + BAND_ROWS <= rows.end && is_band_calm(&grid->restless[rows.first])) {
        rows.first += BAND_ROWS;
    }
    while (rows.first < rows.end && grid->restless[rows.first] == 0) {
        rows.first++;
    }
    while (rows.first < rows.end && grid->restless[rows.end - 1] == 0) {
        rows.end--;
    }
    return rows;
}
