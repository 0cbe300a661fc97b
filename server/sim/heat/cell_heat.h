/* The heat of one cell, and its temperature.

   Heat is counted in eighths of a degree from 0 °C, and every material takes the same amount for a
   degree. A cell's temperature is its heat, kept within the range in which its material lasts. What
   lies beyond that range is latent heat, on its way to a change of phase. */
#pragma once

#include "base/numbers.h"
#include "sim/cells/grid.h"
#include "sim/rules/rules.h"

enum {
    HEAT_PER_DEGREE = 8,
    /* Whatever the ambient, the grid's 16 bits hold all between these. */
    LEAST_HEAT = -1000 * HEAT_PER_DEGREE,
    MOST_HEAT = 3700 * HEAT_PER_DEGREE,
};

/* What it takes to read or write a cell's heat. */
struct heat_field {
    struct grid *grid;
    const struct thermal *thermals; /* by material */
    int ambient;                    /* as heat */
};

static inline bool has_change(const struct phase_change *change)
{
    return change->becomes.chance > 0;
}

static inline int coldest_of(const struct thermal *it)
{
    return (has_change(&it->below) ? it->below.temperature : MIN_TEMPERATURE) * HEAT_PER_DEGREE;
}

static inline int hottest_of(const struct thermal *it)
{
    return (has_change(&it->above) ? it->above.temperature : MAX_TEMPERATURE) * HEAT_PER_DEGREE;
}

static inline int within_range(const struct thermal *it, int heat)
{
    return clamp_int(heat, coldest_of(it), hottest_of(it));
}

static inline const struct thermal *thermal_at(const struct heat_field *field, int x, int y)
{
    return &field->thermals[grid_material(field->grid, x, y)];
}

static inline int heat_at(const struct heat_field *field, int x, int y)
{
    const struct grid *grid = field->grid;
    return field->ambient + (grid_is_warm(grid, x, y) ? grid->heat[grid_index(grid, x, y)] : 0);
}

static inline int temperature_at(const struct heat_field *field, int x, int y)
{
    return within_range(thermal_at(field, x, y), heat_at(field, x, y));
}

/* For the material that the cell holds now. Ice in a warm room is off the ambient whatever its
   heat, so its region is warm too. */
static inline void set_heat(const struct heat_field *field, int x, int y, int heat)
{
    struct grid *grid = field->grid;
    const struct thermal *it = thermal_at(field, x, y);
    heat = it->kind == HEAT_NONE ? field->ambient : clamp_int(heat, LEAST_HEAT, MOST_HEAT);
    if (heat != field->ambient || within_range(it, heat) != heat || grid_is_warm(grid, x, y)) {
        grid->heat[grid_index(grid, x, y)] = (int16_t)(heat - field->ambient);
        grid->warm[y] |= region_of(x);
    }
}

/* Puts a new cell at its material's own temperature, or else at that of what it is made from. */
static inline void put_new_cell(const struct heat_field *field, int x, int y, uint8_t material,
                                uint8_t hidden, int source_temperature)
{
    grid_put(field->grid, x, y, material, hidden);
    if (field->grid->heat != NULL) {
        const struct thermal *it = &field->thermals[material];
        const int own = it->temperature * HEAT_PER_DEGREE;
        set_heat(field, x, y, within_range(it, it->has_temperature ? own : source_temperature));
    }
}
