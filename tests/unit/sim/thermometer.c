#include "sim/thermometer.h"

#include <math.h>

void fill_at(struct world *world, const char *material, int x, int y, int width, int height,
             int temperature)
{
    apply(world,
          "{'type':'rect','material':'%s','x':%d,'y':%d,'w':%d,'h':%d,'replace':true,"
          "'temperature':%d}",
          material, x, y, width, height, temperature);
}

double temperature_of_cell(const struct world *world, int x, int y)
{
    int16_t tenths;
    world_temperatures(world, x, y, 1, &tenths);
    return tenths / 10.0;
}

struct reading reading_in(const struct world *world, const char *material, int x, int y, int width,
                          int height)
{
    const uint8_t id = id_of(world, material);
    struct reading it = {.least = INFINITY, .most = -INFINITY};
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            if (grid_material(&world->grid, column, row) == id) {
                const double temperature = temperature_of_cell(world, column, row);
                it.count++;
                it.mean += temperature;
                it.least = fmin(it.least, temperature);
                it.most = fmax(it.most, temperature);
            }
        }
    }
    it.mean = it.count > 0 ? it.mean / it.count : NAN;
    return it;
}

struct reading reading_of(const struct world *world, const char *material)
{
    return reading_in(world, material, 0, 0, world->grid.width, world->grid.height);
}

void assert_between_at(double value, double least, double most, const char *what, int line)
{
    if (!(value >= least && value <= most)) {
        fail_msg("line %d: %s is %g, and not from %g to %g", line, what, value, least, most);
    }
}
