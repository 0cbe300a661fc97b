#include <assert.h>

#include "avalanche.h"
#include "classic_scan.h"
#include "lockstep_module.h"
#include "rows.h"
#include "sim/heat/heat.h"
#include "sim/state.h"

static double nanoseconds_per_cell(double seconds, int cells)
{
    return seconds * 1e9 / SCENE_TICKS / cells;
}

static double time_ticks(struct world *world, int ticks)
{
    const double start = cpu_seconds();
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world);
    }
    return (cpu_seconds() - start) * 1e9 / ticks / world_cell_count(world);
}

static double time_stepping(struct world *world)
{
    return time_ticks(world, SCENE_TICKS);
}

static double time_classic_scan(void)
{
    return nanoseconds_per_cell(classic_scan_seconds(), SCENE_WIDTH * SCENE_HEIGHT);
}

static struct sample measure_stepping(struct world *world)
{
    return (struct sample){time_stepping(world), time_classic_scan()};
}

static struct sample measure_and_destroy(struct world *world)
{
    const struct sample sample = measure_stepping(world);
    world_destroy(world);
    return sample;
}

struct sample measure_avalanche(void)
{
    return measure_and_destroy(classic_avalanche_create());
}

struct sample measure_avalanche_standard(void)
{
    return measure_and_destroy(avalanche_create());
}

struct sample measure_avalanche_wasm(void)
{
    struct world *world = avalanche_create();
    const double seconds = lockstep_module_seconds(world, SCENE_TICKS);
    world_destroy(world);
    return (struct sample){nanoseconds_per_cell(seconds, SCENE_WIDTH * SCENE_HEIGHT),
                           time_classic_scan()};
}

struct sample measure_large(void)
{
    struct world *large = avalanche_of_size(LARGE_WIDTH, LARGE_HEIGHT);
    struct world *usual = avalanche_create();
    const struct sample sample = {time_stepping(large), time_stepping(usual)};
    world_destroy(usual);
    world_destroy(large);
    return sample;
}

/* Draws the world's bottom half at random from ten equal shares. */
static void half_fill(struct world *world, const char *const shares[10])
{
    uint8_t mix[10];
    for (size_t i = 0; i < sizeof mix; i++) {
        mix[i] = material_named(world, shares[i]);
    }
    for (int y = SCENE_HEIGHT / 2; y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            world_put(world, x, y, mix[dice_below(dice_at(DEFAULT_SEED, x, y), sizeof mix)]);
        }
    }
}

static int count_wood(struct world *world)
{
    const uint8_t wood = material_named(world, "wood");
    const uint8_t *cells = world_picture(world)->cells;
    int count = 0;
    for (int i = 0; i < SCENE_WIDTH * SCENE_HEIGHT; i++) {
        count += cells[i] == wood;
    }
    return count;
}

static struct sample measure_inferno_in(struct world *world)
{
    half_fill(world, (const char *[]){"wood", "wood", "wood", "wood", "oil", "oil", "plant",
                                      "empty", "empty", "empty"});
    const uint8_t fire = material_named(world, "fire");
    for (int x = 0; x < SCENE_WIDTH; x++) {
        world_put(world, x, SCENE_HEIGHT / 2 - 1, fire);
    }
    const int wood = count_wood(world);
    const struct sample sample = measure_stepping(world);
    /* A fire that fizzles out would be quick to step, and prove nothing. */
    assert(4 * count_wood(world) <= 3 * wood);
    world_destroy(world);
    return sample;
}

struct sample measure_inferno(void)
{
    return measure_inferno_in(create_classic_world(SCENE_WIDTH, SCENE_HEIGHT));
}

struct sample measure_inferno_standard(void)
{
    return measure_inferno_in(create_world(SCENE_WIDTH, SCENE_HEIGHT));
}

static struct sample measure_settled_in(struct world *world)
{
    half_fill(world, (const char *[]){"sand", "sand", "sand", "sand", "sand", "sand", "sand",
                                      "sand", "sand", "sand"});
    return measure_and_destroy(world);
}

struct sample measure_settled(void)
{
    return measure_settled_in(create_classic_world(SCENE_WIDTH, SCENE_HEIGHT));
}

struct sample measure_settled_standard(void)
{
    return measure_settled_in(create_world(SCENE_WIDTH, SCENE_HEIGHT));
}

struct sample measure_foundry(void)
{
    enum { TICKS = 600, HEATER_TEMPERATURE = 1200 };
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    half_fill(world, (const char *[]){"stone", "stone", "stone", "metal", "metal", "water", "water",
                                      "lava", "empty", "empty"});
    for (int x = 0; x < SCENE_WIDTH; x++) {
        world_put(world, x, SCENE_HEIGHT - 1, material_named(world, "heater"));
        heat_set_temperature(world, x, SCENE_HEIGHT - 1, HEATER_TEMPERATURE);
    }
    const struct sample sample = {time_ticks(world, TICKS), time_classic_scan()};
    world_destroy(world);
    return sample;
}
