#include "render/light.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "render/surface.h"

enum {
    HALO_RADIUS = 1, /* in blocks */
    WASH_RADIUS = 5,
    HALF_LIGHT = 900, /* so much blurred emission gives half of the fullest light */
    STRIP = 4,        /* columns that are summed at once */
};

/* The sums pass to and fro among the last three, and SPREAD ends as the light of each block. */
enum grid { EMITTED, HALO, WASH, SPREAD, GRID_COUNT };

typedef int strip __attribute__((vector_size(STRIP * sizeof(int)), aligned(sizeof(int))));

static int *row_of(const struct light *light, enum grid grid, int row)
{
    return &light->grids[((size_t)grid * light->rows + row) * light->stride];
}

void light_free(struct light *light)
{
    free(light->grids);
    free(light->levels);
}

void light_clear(struct light *light, const struct picture *picture)
{
    light->columns = (picture->width + LIGHT_BLOCK - 1) / LIGHT_BLOCK;
    light->rows = (picture->height + LIGHT_BLOCK - 1) / LIGHT_BLOCK;
    light->stride = ((size_t)light->columns + STRIP - 1) / STRIP * STRIP;
    light->is_on = false;
}

int *light_emission(struct light *light, int y)
{
    if (!light->is_on) {
        const size_t size = GRID_COUNT * light->stride * light->rows;
        light->grids = reserve(light->grids, &light->capacity, size, sizeof *light->grids);
        light->levels = reserve(light->levels, &light->level_capacity, light->stride + 2,
                                sizeof *light->levels);
        memset(light->grids, 0, size * sizeof *light->grids);
        light->is_on = true;
    }
    return row_of(light, EMITTED, y / LIGHT_BLOCK);
}

/* Sums each block of a row with those within `radius` across. */
static void sum_across(const struct light *light, enum grid source, enum grid target, int row,
                       int radius)
{
    const int *from = row_of(light, source, row);
    int *to = row_of(light, target, row);
    const int columns = light->columns;
    int sum = 0;
    for (int i = -radius; i < columns; i++) {
        sum += i + radius < columns ? from[i + radius] : 0;
        sum -= i > radius ? from[i - radius - 1] : 0;
        to[max_int(i, 0)] = sum;
    }
}

/* The same down every column. */
static void sum_down(const struct light *light, enum grid source, enum grid target, int radius)
{
    const strip *from = (const strip *)row_of(light, source, 0);
    strip *to = (strip *)row_of(light, target, 0);
    const ptrdiff_t strips = (ptrdiff_t)(light->stride / STRIP);
    const int rows = light->rows;
    for (ptrdiff_t column = 0; column < strips; column++, from++, to++) {
        strip sum = {0};
        for (int i = -radius; i < rows; i++) {
            if (i + radius < rows) {
                sum += from[(i + radius) * strips];
            }
            if (i > radius) {
                sum -= from[(i - radius - 1) * strips];
            }
            to[max_int(i, 0) * strips] = sum;
        }
    }
}

static bool emits(const struct light *light, int row)
{
    const int *emitted = row_of(light, EMITTED, row);
    int any = 0;
    for (int i = 0; i < light->columns; i++) {
        any |= emitted[i];
    }
    return any != 0;
}

/* Light levels off towards OPAQUE, so that a candle shows and a lake of lava does not blind. */
static int level_of(unsigned halo, unsigned wash)
{
    enum {
        HALO_AREA = (2 * HALO_RADIUS + 1) * (2 * HALO_RADIUS + 1),
        WASH_AREA = (2 * WASH_RADIUS + 1) * (2 * WASH_RADIUS + 1),
    };
    const unsigned sum = halo / HALO_AREA / 2 + wash / (HALO_AREA * WASH_AREA * WASH_AREA / 2);
    return sum > 0 ? (int)(sum * OPAQUE / (sum + HALF_LIGHT)) : 0;
}

/* The sums across come first, since they are needed only in the rows that emit. */
void light_spread(struct light *light)
{
    light->emitting = (struct row_range){light->rows, 0};
    for (int row = 0; row < light->rows; row++) {
        if (emits(light, row)) {
            light->emitting = (struct row_range){min_int(light->emitting.first, row), row + 1};
            sum_across(light, EMITTED, HALO, row, HALO_RADIUS);
            sum_across(light, HALO, SPREAD, row, WASH_RADIUS);
            sum_across(light, SPREAD, WASH, row, WASH_RADIUS);
        }
    }
    sum_down(light, WASH, SPREAD, HALO_RADIUS);
    sum_down(light, SPREAD, WASH, WASH_RADIUS);
    sum_down(light, WASH, SPREAD, WASH_RADIUS);
    sum_down(light, HALO, WASH, HALO_RADIUS);
    const int *halo = row_of(light, WASH, 0);
    int *wash = row_of(light, SPREAD, 0);
    for (size_t i = 0, size = light->stride * light->rows; i < size; i++) {
        wash[i] = wash[i] != 0 ? level_of((unsigned)halo[i], (unsigned)wash[i]) : 0;
    }
}

bool light_reaches(const struct light *light, int y)
{
    enum { REACH = HALO_RADIUS + 2 * WASH_RADIUS + 1 };
    return y / LIGHT_BLOCK >= light->emitting.first - REACH &&
           y / LIGHT_BLOCK < light->emitting.end + REACH;
}

const uint16_t *light_levels(const struct light *light, int y)
{
    const int shifted = y + LIGHT_BLOCK / 2;
    const int *upper = row_of(light, SPREAD, max_int(shifted / LIGHT_BLOCK - 1, 0));
    const int *lower = row_of(light, SPREAD, min_int(shifted / LIGHT_BLOCK, light->rows - 1));
    const int weight = shifted % LIGHT_BLOCK * 2 + 1;
    const int columns = light->columns;
    uint16_t *levels = light->levels + 1;
    for (int i = 0; i < columns; i++) {
        levels[i] = (uint16_t)(upper[i] * (2 * LIGHT_BLOCK - weight) + lower[i] * weight);
    }
    levels[-1] = levels[0];
    levels[columns] = levels[columns - 1];
    return levels;
}
