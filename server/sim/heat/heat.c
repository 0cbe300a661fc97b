#include "sim/heat/heat.h"

#include "sim/cells/cells.h"
#include "sim/rules/material_map.h"
#include "sim/state.h"

void heat_set_temperature(struct world *world, int x, int y, int temperature)
{
    if (world->grid.heat == NULL) {
        return;
    }
    const struct heat_field field = world_heat(world);
    const struct thermal *it = thermal_at(&field, x, y);
    const int heat = temperature * HEAT_PER_DEGREE;
    const int latent = heat > hottest_of(it)   ? it->above.latent
                       : heat < coldest_of(it) ? -it->below.latent
                                               : 0;
    set_heat(&field, x, y, heat + latent * HEAT_PER_DEGREE);
    grid_stir(&world->grid, y, region_of(x));
}

void heat_add(struct world *world, int x, int y, int degrees)
{
    const struct heat_field field = world_heat(world);
    const struct thermal *it = thermal_at(&field, x, y);
    if (it->kind == HEAT_FREE) {
        /* Heat past the last temperature that there is would be hidden, and come out later. */
        const int heat = heat_at(&field, x, y) + degrees * HEAT_PER_DEGREE;
        set_heat(&field, x, y,
                 clamp_int(heat, has_change(&it->below) ? LEAST_HEAT : coldest_of(it),
                           has_change(&it->above) ? MOST_HEAT : hottest_of(it)));
        grid_stir(&world->grid, y, region_of(x));
    }
}

void heat_set_ambient(struct world *world, int ambient)
{
    struct grid *grid = &world->grid;
    const int before = world_heat(world).ambient;
    world->settings[SETTING_AMBIENT] = ambient;
    const struct heat_field field = world_heat(world);
    for (int y = 0; y < grid->height && field.ambient != before; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (thermal_at(&field, x, y)->kind != HEAT_NONE) {
                set_heat(&field, x, y, heat_at(&field, x, y) - field.ambient + before);
            }
        }
    }
    grid_stir_all(grid);
}

bool world_has_heat(const struct world *world)
{
    return world->grid.heat != NULL;
}

void world_temperatures(const struct world *world, int x, int y, int count, int16_t *tenths)
{
    const struct heat_field field = world_heat((struct world *)world);
    for (int i = 0; i < count; i++) {
        const int heat =
            grid_is_warm(field.grid, x + i, y) ? temperature_at(&field, x + i, y) : field.ambient;
        const int half = heat < 0 ? -HEAT_PER_DEGREE / 2 : HEAT_PER_DEGREE / 2;
        tenths[i] = (int16_t)((heat * 10 + half) / HEAT_PER_DEGREE);
    }
}

uint64_t world_warm_regions(const struct world *world, int y)
{
    return world->grid.warm[y] & world->grid.all_regions;
}

static void step_heat(struct world *world)
{
    const struct step step = cells_step_of(world);
    world->kernel->step_heat(&step);
}

/* A snapshot has only the regions with heat. Those whose materials cannot be at the ambient are
   warm too. */
static void find_warm_materials(struct world *world)
{
    struct grid *grid = &world->grid;
    const int ambient = world_heat(world).ambient;
    bool is_off[MATERIAL_IDS];
    for (int id = 0; id < MATERIAL_IDS; id++) {
        is_off[id] = within_range(&world->rules.thermals[id], ambient) != ambient;
    }
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (is_off[grid_material(grid, x, y)]) {
                grid->warm[y] |= region_of(x);
            }
        }
    }
}

static void convert_heat(struct world *world, const struct world *old,
                         const struct material_map *map)
{
    const struct heat_field before = world_heat((struct world *)old);
    const struct heat_field field = world_heat(world);
    for (int y = 0; y < old->grid.height; y++) {
        for (int x = 0; x < old->grid.width; x++) {
            if (map->is_kept[grid_material(&old->grid, x, y)]) {
                set_heat(&field, x, y, heat_at(&before, x, y));
            }
        }
    }
}

const struct system heat_system = {
    .since_version = RULES_STANDARD,
    .step = step_heat,
    .finish_loading = find_warm_materials,
    .section = &heat_section,
    .convert = convert_heat,
};
