#include "sim/conversion.h"

#include "sim/rules/material_map.h"
#include "sim/state.h"

/* Each is as if newly painted, but for the life that it has left. */
static void convert_cells(struct world *world, const struct grid *old,
                          const struct material_map *map)
{
    const struct heat_field heat = world_heat(world);
    for (int y = 0; y < old->height; y++) {
        for (int x = 0; x < old->width; x++) {
            const uint8_t was = grid_material(old, x, y);
            const uint8_t material = map->ids[was];
            if (material != EMPTY) {
                const int life = map->is_kept[was] ? old->hidden[grid_index(old, x, y)] : 0;
                put_new_cell(&heat, x, y, material,
                             hidden_with_life(world->rules.hidden[material], life & HIDDEN_LIFE),
                             heat.ambient);
            }
        }
    }
}

struct world *world_convert(const struct world *old, const struct rules *rules, struct error *error)
{
    struct world *world = world_allocate(old->grid.width, old->grid.height, old->seed, rules);
    world->kernel = old->kernel;
    world->tick = old->tick;
    world->age = old->age;
    world->idle_ticks = old->idle_ticks;
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (setting_specs[i].rules_version <= rules->version) {
            world->settings[i] = old->settings[i];
        }
    }
    const struct material_map map = material_map_between(&old->rules, rules);
    convert_cells(world, &old->grid, &map);
    if (!systems_convert(world, old, &map, error)) {
        world_destroy(world);
        return NULL;
    }
    systems_finish_loading(world);
    return world;
}
