#include <assert.h>

#include "avalanche.h"
#include "classic_scan.h"
#include "lockstep_module.h"
#include "rows.h"
#include "sim/state.h"

static double nanoseconds_per_cell(double seconds, int cells)
{
    return seconds * 1e9 / SCENE_TICKS / cells;
}

static double time_stepping(struct world *world)
{
    const double start = cpu_seconds();
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        world_step(world);
    }
    return nanoseconds_per_cell(cpu_seconds() - start, world->grid.width * world->grid.height);
}

static double time_classic_scan(void)
{
    return nanoseconds_per_cell(classic_scan_seconds(), SCENE_WIDTH * SCENE_HEIGHT);
}

static struct sample measure_stepping(struct world *world)
{
    return (struct sample){time_stepping(world), time_classic_scan()};
}

struct sample measure_avalanche(void)
{
    struct world *world = avalanche_create();
    const struct sample sample = measure_stepping(world);
    world_destroy(world);
    return sample;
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

/* A world whose bottom half is drawn at random from ten equal shares. */
static struct world *half_full_of(const char *const shares[10])
{
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    uint8_t mix[10];
    for (size_t i = 0; i < sizeof mix; i++) {
        mix[i] = material_named(world, shares[i]);
    }
    for (int y = SCENE_HEIGHT / 2; y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            world_put(world, x, y, mix[dice_below(dice_at(DEFAULT_SEED, x, y), sizeof mix)]);
        }
    }
    return world;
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

struct sample measure_inferno(void)
{
    struct world *world = half_full_of((const char *[]){"wood", "wood", "wood", "wood", "oil",
                                                        "oil", "plant", "empty", "empty", "empty"});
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

struct sample measure_settled(void)
{
    struct world *world = half_full_of((const char *[]){"sand", "sand", "sand", "sand", "sand",
                                                        "sand", "sand", "sand", "sand", "sand"});
    const struct sample sample = measure_stepping(world);
    world_destroy(world);
    return sample;
}
