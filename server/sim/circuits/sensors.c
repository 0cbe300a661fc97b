/* What sensors read. */
#include "sim/circuits/part.h"

enum { TALLEST_LOAD = 64, WATER_DENSITY = 1000 };

/* Of its warmest cell, in °C. */
static int temperature_of(struct world *world, const struct part *sensor)
{
    const struct heat_field heat = world_heat(world);
    int most = LEAST_HEAT;
    for (size_t i = 0; i < sensor->cells.count; i++) {
        const struct point cell = sensor->cells.items[i];
        most = max_int(most, temperature_at(&heat, cell.x, cell.y));
    }
    return most / HEAT_PER_DEGREE;
}

/* The sides of its cells that are against what it senses. */
static int touches_of(const struct world *world, const struct part *sensor)
{
    int count = 0;
    for (size_t n = 0; n < sensor->cells.count; n++) {
        for (int i = 0; i < SIDES; i++) {
            count += set_has(&sensor->is->senses,
                             material_at(world, beside(sensor->cells.items[n], ways[i])));
        }
    }
    return count;
}

/* The powders and liquids that stand on a cell. */
static float mass_on(const struct world *world, struct point cell)
{
    int mass = 0;
    for (int y = cell.y - 1; y >= cell.y - TALLEST_LOAD; y--) {
        const uint8_t material = grid_material(&world->grid, cell.x, y);
        if (is_air(&world->rules, material) || is_solid(&world->rules, material)) {
            break;
        }
        mass += mass_of(&world->rules, material);
    }
    return (float)mass;
}

/* What lies on it, as so many cells of water. A piece at rest may hover by a cell. */
static int load_of(const struct world *world, const struct part *sensor)
{
    const struct piece *own = piece_at(world, sensor->cells.items->x, sensor->cells.items->y);
    float loose = 0;
    float heaviest = 0;
    for (size_t i = 0; i < sensor->cells.count; i++) {
        const struct point cell = sensor->cells.items[i];
        loose += mass_on(world, cell);
        for (int rise = 1; rise <= 2; rise++) {
            const struct piece *piece = piece_at(world, cell.x, cell.y - rise);
            if (piece != NULL && piece != own && piece->mass > heaviest) {
                heaviest = piece->mass;
            }
        }
    }
    return (int)bounded((loose + heaviest) / WATER_DENSITY, 0, MAX_SENSOR_READING);
}

int sensor_reading(struct world *world, const struct part *sensor)
{
    if (sensor->is->role == ROLE_HEAT_SENSOR) {
        return temperature_of(world, sensor);
    }
    return sensor->is->role == ROLE_TOUCH_SENSOR ? touches_of(world, sensor)
                                                 : load_of(world, sensor);
}
