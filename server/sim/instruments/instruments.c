#include "sim/instruments/instruments.h"

#include <string.h>

#include "base/memory.h"
#include "sim/rules/material_map.h"
#include "sim/state.h"

const struct instruments *world_instruments(const struct world *world)
{
    return &world->instruments;
}

int reading_interval(const struct instruments *instruments)
{
    int interval = FIRST_READING_INTERVAL;
    while (instruments->steps / interval >= MAX_READINGS) {
        interval *= 2;
    }
    return interval;
}

int reading_count(const struct instruments *instruments)
{
    return instruments->steps > 0 ? instruments->steps / reading_interval(instruments) + 1 : 0;
}

static int32_t count_cells(const struct grid *grid, struct area area, uint8_t material)
{
    int32_t count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = &grid->materials[grid_index(grid, area.x, y)];
        for (int x = 0; x < area.width; x++) {
            count += row[x] == material;
        }
    }
    return count;
}

int32_t instrument_read(const struct world *world, const struct instrument *instrument)
{
    if (instrument->kind == INSTRUMENT_COUNTER) {
        return count_cells(&world->grid, instrument->area, instrument->material);
    }
    int16_t tenths = 0;
    world_temperatures(world, instrument->area.x, instrument->area.y, 1, &tenths);
    return tenths;
}

static bool has_any(const struct instruments *instruments)
{
    bool is_found = false;
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        is_found |= instruments->slots[slot].kind != INSTRUMENT_NONE;
    }
    return is_found;
}

static bool clip_to_world(const struct grid *grid, struct area *area, struct error *error)
{
    if (!areas_crowd(*area, (struct area){0, 0, grid->width, grid->height}, 0)) {
        return FAIL(error, "out_of_range", "an instrument must be within the world");
    }
    *area = area_within(*area, grid->width, grid->height);
    return area_size(*area) <= MAX_COUNTED_CELLS ||
           FAIL(error, "out_of_range", "that area has %d cells, and may have at most %d",
                area_size(*area), MAX_COUNTED_CELLS);
}

bool instruments_add(struct world *world, struct instrument instrument, struct error *error)
{
    if (!clip_to_world(&world->grid, &instrument.area, error)) {
        return false;
    }
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        if (world->instruments.slots[slot].kind == INSTRUMENT_NONE) {
            instrument.readings = allocate(MAX_READINGS, sizeof *instrument.readings);
            for (int i = 0; i < MAX_READINGS; i++) {
                instrument.readings[i] = NO_READING;
            }
            world->instruments.slots[slot] = instrument;
            instruments_rename(world, slot, instrument.name);
            return true;
        }
    }
    return FAIL(error, "too_many_instruments", "a world holds at most %d instruments",
                MAX_INSTRUMENTS);
}

void instruments_rename(struct world *world, int slot, const char *name)
{
    struct instrument *it = &world->instruments.slots[slot];
    char numbered[] = "Thermometer 0";
    numbered[sizeof numbered - 2] = (char)('1' + slot);
    const char *usual =
        it->kind == INSTRUMENT_COUNTER ? world->rules.materials[it->material].name : numbered;
    const char *chosen = name[0] != '\0' ? name : usual;
    memcpy(it->name, chosen, strlen(chosen) + 1);
}

void instruments_remove(struct world *world, int slot)
{
    struct instruments *instruments = &world->instruments;
    free(instruments->slots[slot].readings);
    instruments->slots[slot] = (struct instrument){0};
    if (!has_any(instruments)) {
        instruments_clear_readings(world);
    }
}

void instruments_clear_readings(struct world *world)
{
    world->instruments.steps = 0;
}

static void take_readings(struct world *world, int index, bool must_thin)
{
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        const struct instrument *it = &world->instruments.slots[slot];
        if (it->kind == INSTRUMENT_NONE) {
            continue;
        }
        for (size_t i = 0; must_thin && i < MAX_READINGS / 2; i++) {
            it->readings[i] = it->readings[2 * i];
        }
        it->readings[index] = instrument_read(world, it);
    }
}

static void take_first_readings(struct world *world)
{
    if (world->instruments.steps == 0) {
        take_readings(world, 0, false);
    }
}

static void step_instruments(struct world *world)
{
    struct instruments *instruments = &world->instruments;
    if (!has_any(instruments) || instruments->steps == INT32_MAX) {
        return;
    }
    const int old_interval = reading_interval(instruments);
    instruments->steps++;
    const int interval = reading_interval(instruments);
    if (instruments->steps % interval == 0) {
        take_readings(world, instruments->steps / interval, interval != old_interval);
    }
}

static void destroy_instruments(struct world *world)
{
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        free(world->instruments.slots[slot].readings);
    }
}

/* A counter goes with its material, unless another stands in for that. */
static void convert_instruments(struct world *world, const struct world *old,
                                const struct material_map *map)
{
    world->instruments = old->instruments;
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        struct instrument *it = &world->instruments.slots[slot];
        if (it->kind == INSTRUMENT_NONE) {
            continue;
        }
        const size_t size = MAX_READINGS * sizeof *it->readings;
        it->readings = memcpy(allocate(size, 1), it->readings, size);
        const bool is_lost = it->material != EMPTY && map->ids[it->material] == EMPTY;
        it->material = map->ids[it->material];
        if (is_lost) {
            instruments_remove(world, slot);
        }
    }
}

const struct system first_reading_system = {.since_version = RULES_STANDARD,
                                            .step = take_first_readings};

const struct system instruments_system = {
    .since_version = RULES_STANDARD,
    .step = step_instruments,
    .destroy = destroy_instruments,
    .section = &instruments_section,
    .convert = convert_instruments,
};
