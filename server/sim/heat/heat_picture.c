#include "sim/heat/heat_picture.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/world.h"

enum { CELLS_PER_BIT = 64 }; /* of world_warm_regions() */

void heat_picture_free(struct heat_picture *heat)
{
    free(heat->warm_rows);
    free(heat->tenths);
    *heat = (struct heat_picture){0};
}

void heat_picture_clear(struct heat_picture *heat, int ambient_tenths)
{
    heat->ambient = ambient_tenths;
    heat->is_warm = false;
}

int16_t *heat_picture_warm_row(struct heat_picture *heat, const struct picture *picture, int y)
{
    if (!heat->is_warm) {
        const size_t rows = (size_t)picture->height;
        heat->warm_rows = reserve(heat->warm_rows, &heat->row_capacity, rows, sizeof(bool));
        heat->tenths =
            reserve(heat->tenths, &heat->cell_capacity, picture_size(picture), sizeof(int16_t));
        memset(heat->warm_rows, 0, rows * sizeof(bool));
        heat->is_warm = true;
    }
    heat->warm_rows[y] = true;
    return &heat->tenths[(size_t)y * picture->width];
}

static void take_row(const struct world *world, int y, int width, int ambient, int16_t *tenths)
{
    uint64_t regions = world_warm_regions(world, y);
    for (int start = 0; start < width; start += CELLS_PER_BIT, regions >>= 1) {
        const int count = min_int(CELLS_PER_BIT, width - start);
        if (regions & 1) {
            world_temperatures(world, start, y, count, &tenths[start]);
            continue;
        }
        for (int i = 0; i < count; i++) {
            tenths[start + i] = (int16_t)ambient;
        }
    }
}

void world_heat_picture(struct world *world, struct heat_picture *heat)
{
    const struct picture *picture = world_picture(world);
    heat_picture_clear(heat, world_setting(world, SETTING_AMBIENT) * TENTHS_PER_DEGREE);
    for (int y = 0; y < picture->height && world_has_heat(world); y++) {
        if (world_warm_regions(world, y) != 0) {
            take_row(world, y, picture->width, heat->ambient,
                     heat_picture_warm_row(heat, picture, y));
        }
    }
}
