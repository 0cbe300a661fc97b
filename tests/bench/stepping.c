#include <assert.h>

#include "avalanche.h"
#include "classic_scan.h"
#include "lockstep_module.h"
#include "rows.h"
#include "sim/commands/format.h"
#include "sim/heat/heat.h"
#include "sim/state.h"

enum { LONG_TICKS = 600 };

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

struct sample measure_avalanche_mixed(void)
{
    struct world *mixed = avalanche_in(create_mixed_world(SCENE_WIDTH, SCENE_HEIGHT));
    struct world *usual = avalanche_create();
    const struct sample sample = {time_stepping(mixed), time_stepping(usual)};
    world_destroy(usual);
    world_destroy(mixed);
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
    enum { HEATER_TEMPERATURE = 1200 };
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    half_fill(world, (const char *[]){"stone", "stone", "stone", "metal", "metal", "water", "water",
                                      "lava", "empty", "empty"});
    for (int x = 0; x < SCENE_WIDTH; x++) {
        world_put(world, x, SCENE_HEIGHT - 1, material_named(world, "heater"));
        heat_set_temperature(world, x, SCENE_HEIGHT - 1, HEATER_TEMPERATURE);
    }
    const struct sample sample = {time_ticks(world, LONG_TICKS), time_classic_scan()};
    world_destroy(world);
    return sample;
}

static void put_block(struct world *world, const char *name, struct area area)
{
    const uint8_t material = material_named(world, name);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            world_put(world, x, y, material);
        }
    }
}

struct sample measure_surf(void)
{
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    put_block(world, "water", (struct area){0, SCENE_HEIGHT - 300, 200, 300});
    const struct sample sample = {time_ticks(world, LONG_TICKS), time_classic_scan()};
    world_destroy(world);
    return sample;
}

/* The `nth` of some 12x8 blocks, of stone and wood in turn. */
static void loosen_block(struct world *world, int nth, int x, int y)
{
    put_block(world, nth % 2 == 0 ? "stone" : "wood", (struct area){x, y, 12, 8});
    const struct command loosen = {.type = COMMAND_LOOSEN, .touch.at = {(int16_t)x, (int16_t)y}};
    apply_command(world, &loosen, 0);
    assert(world->pieces.count == nth + 1);
}

struct sample measure_demolition(void)
{
    enum { BLOCKS = 200, IN_A_ROW = 25, DEPTH = 60, RADIUS = 30 };
    enum { SECONDS = LONG_TICKS / TICKS_PER_SECOND };
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    put_block(world, "water", (struct area){0, SCENE_HEIGHT - DEPTH, SCENE_WIDTH, DEPTH});
    for (int n = 0; n < BLOCKS; n++) {
        const int x = 6 + n % IN_A_ROW * 24 + dice_below(dice_at(DEFAULT_SEED, n, 0), 10);
        loosen_block(world, n, x, 40 + n / IN_A_ROW * 24);
    }
    double mean = 0;
    for (int second = 0; second < SECONDS; second++) {
        struct command blast = {.type = COMMAND_BLAST};
        const int x =
            RADIUS + dice_below(dice_at(DEFAULT_SEED, second, 1), SCENE_WIDTH - 2 * RADIUS);
        field_set_point(&blast_format.fields[0], &blast, 0,
                        (struct point){(int16_t)x, SCENE_HEIGHT - DEPTH});
        field_set_number(&blast_format.fields[1], &blast, RADIUS);
        const double start = cpu_seconds();
        apply_command(world, &blast, world_tick(world) + 1);
        mean += (cpu_seconds() - start) * 1e9 / LONG_TICKS / world_cell_count(world);
        mean += time_ticks(world, TICKS_PER_SECOND) / SECONDS;
    }
    assert(world->pieces.count >= BLOCKS / 2);
    world_destroy(world);
    return (struct sample){mean, time_classic_scan()};
}

struct sample measure_resting_pieces(void)
{
    enum { BLOCKS = 1000, IN_A_ROW = 40, SETTLING_TICKS = 600 };
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    for (int n = 0; n < BLOCKS; n++) {
        const int row = n / IN_A_ROW;
        loosen_block(world, n, 2 + n % IN_A_ROW * 15 + row % 2 * 7, SCENE_HEIGHT - 8 * (row + 1));
    }
    time_ticks(world, SETTLING_TICKS);
    for (int n = 0; n < BLOCKS; n++) {
        assert(piece_is_asleep(world->pieces.all[n]));
    }
    return measure_and_destroy(world);
}
