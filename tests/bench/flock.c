#include <assert.h>

#include "rows.h"
#include "sim/state.h"

enum { WIDTH = 2048, HEIGHT = 1152, GATHERING_TICKS = 300, TIMED_TICKS = 60, BLOCK_PITCH = 128 };

static void put_block(struct world *world, const char *material, int x, int y, int width,
                      int height)
{
    const struct paint paint = {.material = material_named(world, material), .density = 100};
    apply_command(world,
                  &(struct command){COMMAND_RECT, .rect = {paint, {x, y}, width, .height = height}},
                  0);
}

/* Ground, and a block in every 128 cells each way. Every eighth block is a burning torch. */
static struct world *obstacle_course(int bird_count)
{
    struct world *world = create_world(WIDTH, HEIGHT);
    world->settings[SETTING_WIND] = 50;
    put_block(world, "stone", 0, HEIGHT - 32, WIDTH, 32);
    for (int y = 0, block = 0; y < HEIGHT; y += BLOCK_PITCH) {
        for (int x = 0; x < WIDTH; x += BLOCK_PITCH, block++) {
            const int left = x + dice_below(dice_at(1, x, y), BLOCK_PITCH - 32);
            const int top = y + dice_below(dice_at(2, x, y), BLOCK_PITCH - 16);
            put_block(world, block % 8 == 0 ? "torch" : "stone", left, top, 32, 16);
        }
    }
    const struct birds_command everywhere = {{WIDTH / 2, HEIGHT / 2}, WIDTH, bird_count};
    apply_command(world, &(struct command){COMMAND_BIRDS, .birds = everywhere}, 0);
    return world;
}

static double milliseconds_per_tick(struct world *world, int ticks)
{
    const double start = cpu_seconds();
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world);
    }
    return (cpu_seconds() - start) * 1e3 / ticks;
}

static struct sample measure_birds(int count)
{
    struct world *world = obstacle_course(count);
    milliseconds_per_tick(world, GATHERING_TICKS);
    const struct sample sample = {milliseconds_per_tick(world, TIMED_TICKS),
                                  1e3 / TICKS_PER_SECOND};
    assert(world_bird_count(world) == count);
    world_destroy(world);
    return sample;
}

struct sample measure_birds_1k(void)
{
    return measure_birds(1000);
}

struct sample measure_birds_10k(void)
{
    return measure_birds(10000);
}

struct sample measure_birds_100k(void)
{
    return measure_birds(100000);
}
