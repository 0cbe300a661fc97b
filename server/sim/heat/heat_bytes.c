/* Heat's section of a snapshot. docs/formats.md has the layout. */
#include <string.h>

#include "sim/heat/heat.h"
#include "sim/state.h"

static bool has_heat(const int16_t *region)
{
    static const int16_t none[REGION_WIDTH] = {0};
    return memcmp(region, none, sizeof none) != 0;
}

/* The high bytes go apart from the low ones, as they compress far better. */
static void put_region(struct buffer *out, const int16_t *restrict region)
{
    uint8_t *restrict bytes = buffer_extend(out, sizeof *region * REGION_WIDTH);
    for (int i = 0; i < REGION_WIDTH; i++) {
        bytes[i] = (uint8_t)region[i];
        bytes[REGION_WIDTH + i] = (uint8_t)((uint16_t)region[i] >> 8);
    }
}

static void write_heat(struct buffer *out, const struct world *world)
{
    const struct grid *grid = &world->grid;
    int next = 0;
    for (int y = 0; y < grid->height; y++) {
        for (uint64_t left = world_warm_regions(world, y); left != 0; left &= left - 1) {
            const int column = __builtin_ctzll(left);
            const int16_t *region = &grid->heat[grid_index(grid, column * REGION_WIDTH, y)];
            if (has_heat(region)) {
                const int number = y * __builtin_popcountll(grid->all_regions) + column;
                put_varint(out, (uint64_t)(number - next));
                put_region(out, region);
                next = number + 1;
            }
        }
    }
}

/* Past the right edge lies the border, which is wall and so can hold no heat. */
static bool get_region(struct bytes bytes, const struct heat_field *field, int first, int y)
{
    int16_t *region = &field->grid->heat[grid_index(field->grid, first, y)];
    bool is_valid = true;
    for (int i = 0; i < REGION_WIDTH; i++) {
        region[i] = (int16_t)(bytes.data[i] | bytes.data[REGION_WIDTH + i] << 8);
        const int heat = field->ambient + region[i];
        is_valid &= heat >= LEAST_HEAT && heat <= MOST_HEAT &&
                    (region[i] == 0 || thermal_at(field, first + i, y)->kind != HEAT_NONE);
    }
    field->grid->warm[y] |= region_of(first);
    return is_valid && has_heat(region);
}

static void read_heat(struct reader *in, struct world *world)
{
    const struct heat_field field = world_heat(world);
    const int columns = __builtin_popcountll(world->grid.all_regions);
    const int count = columns * world->grid.height;
    for (int number = 0; in->rest.size > 0 && !in->failed; number++) {
        number += get_at_most(in, count);
        const struct bytes bytes = get_bytes(in, sizeof(int16_t) * REGION_WIDTH);
        in->failed = in->failed || number >= count ||
                     !get_region(bytes, &field, number % columns * REGION_WIDTH, number / columns);
    }
}

const struct state_section heat_section = {6, "heat", write_heat, read_heat};
