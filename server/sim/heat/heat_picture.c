#include "sim/heat/heat_picture.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/state.h"

typedef int16_t heats __attribute__((vector_size(16)));
enum { GROUP = sizeof(heats) / sizeof(int16_t) };

/* The range in which each material lasts, as heat. */
struct ranges {
    int16_t coldest[MATERIAL_IDS];
    int16_t hottest[MATERIAL_IDS];
};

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

static heats limits_of(const int16_t *limits, const uint8_t *cells)
{
    uint64_t group;
    memcpy(&group, cells, sizeof group);
    if (group << 8 == (group & ~(uint64_t)UINT8_MAX)) {
        return (heats){0} + limits[*cells];
    }
    return (heats){limits[cells[0]], limits[cells[1]], limits[cells[2]], limits[cells[3]],
                   limits[cells[4]], limits[cells[5]], limits[cells[6]], limits[cells[7]]};
}

/* As world_temperatures(), for a group of cells in a warm region. */
static heats group_tenths(const struct heat_field *field, const struct ranges *ranges, ptrdiff_t at)
{
    const heats coldest = limits_of(ranges->coldest, &field->grid->materials[at]);
    const heats hottest = limits_of(ranges->hottest, &field->grid->materials[at]);
    heats heat;
    memcpy(&heat, &field->grid->heat[at], sizeof heat);
    heat += (int16_t)field->ambient;
    heat ^= (heat ^ coldest) & (heat < coldest);
    heat ^= (heat ^ hottest) & (heat > hottest);
    /* A quarter more, with halves rounded away from zero. */
    _Static_assert(5 * HEAT_PER_DEGREE == 4 * TENTHS_PER_DEGREE, "a heat is 1.25 tenths");
    return heat + ((heat + 2 + (heat < 0)) >> 2);
}

static void take_row(const struct heat_field *field, const struct ranges *ranges, int y,
                     int16_t ambient_tenths, int16_t *tenths)
{
    const int width = field->grid->width;
    const uint64_t warm = field->grid->warm[y];
    const ptrdiff_t first = grid_index(field->grid, 0, y);
    for (int x = 0; x < width; x += GROUP) {
        const heats group = (warm & region_of(x)) != 0 ? group_tenths(field, ranges, first + x)
                                                       : (heats){0} + ambient_tenths;
        if (x + GROUP <= width) {
            memcpy(&tenths[x], &group, sizeof group);
        } else {
            memcpy(&tenths[x], &group, (size_t)(width - x) * sizeof *tenths);
        }
    }
}

void world_heat_picture(struct world *world, struct heat_picture *heat)
{
    const struct picture *picture = world_picture(world);
    const struct heat_field field = world_heat(world);
    heat_picture_clear(heat, world_setting(world, SETTING_AMBIENT) * TENTHS_PER_DEGREE);
    if (!world_has_heat(world)) {
        return;
    }
    struct ranges ranges;
    for (int id = 0; id < MATERIAL_IDS; id++) {
        ranges.coldest[id] = (int16_t)coldest_of(&field.thermals[id]);
        ranges.hottest[id] = (int16_t)hottest_of(&field.thermals[id]);
    }
    for (int y = 0; y < picture->height; y++) {
        if (world_warm_regions(world, y) != 0) {
            take_row(&field, &ranges, y, (int16_t)heat->ambient,
                     heat_picture_warm_row(heat, picture, y));
        }
    }
}
