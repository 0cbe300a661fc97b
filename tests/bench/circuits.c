#include <assert.h>

#include "rows.h"
#include "sim/state.h"

enum { GATES = 1000, GATES_ACROSS = 40, PITCH = 14, IDLE_CELLS = 10000, TICKS = 600 };

static void put_block(struct world *world, const char *material, struct area area)
{
    const uint8_t id = material_named(world, material);
    for (int i = 0; i < area_size(area); i++) {
        world_put(world, area.x + i % area.width, area.y + i / area.width, id);
    }
}

static double milliseconds_per_tick(struct world *world)
{
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        world_step(world);
    }
    const double start = cpu_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        world_step(world);
    }
    const double milliseconds = (cpu_seconds() - start) * 1e3 / TICKS;
    world_destroy(world);
    return milliseconds;
}

/* Each is a Not gate of 4×4 cells, with a loop of wire from its output to its input. */
struct sample measure_gates(void)
{
    struct world *world = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    for (int i = 0; i < GATES; i++) {
        const int x = i % GATES_ACROSS * PITCH;
        const int y = i / GATES_ACROSS * PITCH;
        put_block(world, "wire", (struct area){x, y + 1, 12, 8});
        put_block(world, "empty", (struct area){x + 1, y + 2, 10, 6});
        put_block(world, "not_gate", (struct area){x + 4, y, 4, 4});
        put_block(world, "output", (struct area){x + 8, y + 1, 1, 1});
    }
    const uint8_t before = grid_material(&world->grid, 0, 1);
    world_step(world);
    world_step(world);
    assert(grid_material(&world->grid, 0, 1) != before);
    return (struct sample){milliseconds_per_tick(world), 1};
}

/* Ten live lines across the world, two cells thick. */
struct sample measure_idle_wire(void)
{
    struct world *wired = create_world(SCENE_WIDTH, SCENE_HEIGHT);
    for (int i = 0; i < 10; i++) {
        put_block(wired, "wire", (struct area){20, 20 + 30 * i, IDLE_CELLS / 20, 2});
        put_block(wired, "battery", (struct area){18, 20 + 30 * i, 2, 2});
    }
    const double idle = milliseconds_per_tick(wired);
    const double empty = milliseconds_per_tick(create_world(SCENE_WIDTH, SCENE_HEIGHT));
    return (struct sample){idle * 1e3, empty * 1e3};
}
