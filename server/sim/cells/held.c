#include "sim/cells/held.h"

void held_add(struct held_cells *held, struct grid *grid, int x, int y)
{
    cell_list_add(&held->cells, x, y);
    grid_stir(grid, y, region_of(x));
}

void held_block(struct held_cells *held, struct grid *grid, const struct rules *rules, int x, int y)
{
    const ptrdiff_t index = grid_index(grid, x, y);
    if (!is_solid(rules, grid->materials[index]) &&
        (grid->hidden[index] & HIDDEN_LIFE) == LIFE_ENDLESS) {
        cell_list_add(&held->blocked, x, y);
        put_u8(&held->blocked_materials, grid->materials[index]);
        grid->materials[index] = rules->wall;
    }
}

static uint8_t *place_of_held(const struct held_cells *held, struct grid *grid, size_t i)
{
    return &grid->materials[grid_index(grid, held->cells.items[i].x, held->cells.items[i].y)];
}

void held_cover(struct held_cells *held, struct grid *grid, const struct rules *rules)
{
    held->materials = reserve(held->materials, &held->capacity, held->cells.count + 1, 1);
    for (size_t i = 0; i < held->cells.count; i++) {
        uint8_t *cell = place_of_held(held, grid, i);
        held->materials[i] = is_solid(rules, *cell) ? EMPTY : *cell;
        if (held->materials[i] != EMPTY) {
            *cell = rules->wall;
        }
    }
}

void held_release(struct held_cells *held, struct grid *grid)
{
    for (size_t i = 0; i < held->cells.count; i++) {
        if (held->materials[i] != EMPTY) {
            *place_of_held(held, grid, i) = held->materials[i];
            grid_stir(grid, held->cells.items[i].y, region_of(held->cells.items[i].x));
        }
    }
    for (size_t i = 0; i < held->blocked.count; i++) {
        const struct point at = held->blocked.items[i];
        grid->materials[grid_index(grid, at.x, at.y)] = held->blocked_materials.data[i];
    }
    held->cells.count = held->blocked.count = held->blocked_materials.size = 0;
}

void held_free(struct held_cells *held)
{
    free(held->cells.items);
    free(held->materials);
    free(held->blocked.items);
    buffer_free(&held->blocked_materials);
}
