/* For the searches that go from a cell to those round it. */
#pragma once

#include "sim/state.h"

static inline struct point beside(struct point cell, struct point way)
{
    return (struct point){(int16_t)(cell.x + way.x), (int16_t)(cell.y + way.y)};
}

static inline uint8_t material_at(const struct world *world, struct point cell)
{
    return grid_material(&world->grid, cell.x, cell.y);
}
