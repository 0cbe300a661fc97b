#include "sim/thrown/thrown.h"

#include "sim/plane.h"
#include "sim/state.h"

struct flight *thrown_take_up(struct world *world, int x, int y)
{
    struct thrown *it = &world->thrown;
    struct flight *flight = flight_at(it, x, y);
    if (flight != NULL || it->count == MAX_THROWN) {
        return flight;
    }
    if (it->slots == NULL) {
        it->slots = allocate((size_t)world_cell_count(world), sizeof *it->slots);
        it->width = world->grid.width;
    }
    it->flights = reserve(it->flights, &it->capacity, (size_t)it->count + 1, sizeof *it->flights);
    it->flights[it->count] =
        (struct flight){.cell = {(int16_t)x, (int16_t)y}, .state = FLIGHT_MOVED};
    it->slots[y * it->width + x] = (uint16_t)++it->count;
    return &it->flights[it->count - 1];
}

static int sped_up(int speed, float cells_per_second)
{
    const int most = MAX_FLIGHT_SPEED * SPEED_UNITS;
    return (int)bounded((float)speed + cells_per_second * SPEED_UNITS, (float)-most, (float)most);
}

void throw_cell(struct world *world, int x, int y, float vx, float vy)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    if (world->rules.version < thrown_system.since_version || material == EMPTY ||
        is_solid(&world->rules, material)) {
        return;
    }
    struct flight *flight = thrown_take_up(world, x, y);
    if (flight != NULL) {
        flight->speed[0] = sped_up(flight->speed[0], vx);
        flight->speed[1] = sped_up(flight->speed[1], vy);
    }
}

void thrown_forget(struct thrown *thrown, int x, int y)
{
    struct flight *flight = flight_at(thrown, x, y);
    if (flight != NULL) {
        *flight = (struct flight){.cell = {(int16_t)x, (int16_t)y}, .state = FLIGHT_OVER};
        thrown->slots[y * thrown->width + x] = 0;
    }
}

static void destroy_thrown(struct world *world)
{
    free(world->thrown.flights);
    free(world->thrown.slots);
}

const struct system thrown_system = {
    .since_version = RULES_STANDARD,
    .step = thrown_fly,
    .destroy = destroy_thrown,
    .section = &thrown_section,
};
