#include "sim/rules/rule_bytes.h"
#include "sim/state.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/cells/cells.h"
#include "sim/cells/levelling.h"
#include "sim/scenes/scene.h"

struct world *world_allocate(int width, int height, uint32_t seed, const struct rules *rules)
{
    struct world *world = allocate(1, sizeof *world);
    world->seed = seed;
    for (int i = 0; i < SETTING_COUNT; i++) {
        world->settings[i] = setting_specs[i].initial;
    }
    world->rules = *rules;
    rule_table_write(&world->rule_table, rules);
    world_set_rules_source(world, rules->source);
    world->grid = grid_create(width, height, &world->rules);

    const struct kernel *kernels[MAX_KERNELS];
    kernels_available(kernels);
    world->kernel = kernels[0];
    noise_fill(&world->noise, seed);
    world->levelling = levelling_create();
    world->picture = picture_create(width, height);
    return world;
}

struct world *world_create(const struct world_options *options, struct error *error)
{
    if (min_int(options->width, options->height) < 1 ||
        max_int(options->width, options->height) > MAX_SIDE) {
        error_set(error, "out_of_range", "a world of %dx%d: each side must be from 1 to %d",
                  options->width, options->height, MAX_SIDE);
        return NULL;
    }
    struct world *world =
        world_allocate(options->width, options->height, options->seed, options->rules);
    if (options->uses_reference) {
        world->kernel = &reference_kernel;
    }
    if (!scene_build(world, options->scene != NULL ? options->scene : "empty", error)) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

void world_destroy(struct world *world)
{
    if (world != NULL) {
        systems_destroy(world);
        picture_free(&world->picture);
        buffer_free(&world->rules_source);
        buffer_free(&world->rule_table);
        free(world);
    }
}

void world_note_loss(struct world *world, int x, int y, uint8_t becomes)
{
    if (loses_support(&world->rules, grid_material(&world->grid, x, y), becomes)) {
        cell_list_add(&world->destroyed, x, y);
    }
}

void world_break(struct world *world, int x, int y, uint32_t roll)
{
    const struct heat_field heat = world_heat(world);
    const struct outcome *rubble =
        &world->rules.mechanics[grid_material(&world->grid, x, y)].breaks_into;
    const uint8_t material = dice_hit(roll, rubble->chance) ? rubble->material : EMPTY;
    world_note_loss(world, x, y, material);
    put_new_cell(&heat, x, y, material,
                 hidden_with_life(world->rules.hidden[material], rubble->life),
                 temperature_at(&heat, x, y));
}

/* Slow motion counts for itself: `tick` is only a place in the log, which a rewind changes. */
static bool claim_step(struct world *world)
{
    int *steps = &world->settings[SETTING_STEPS];
    if (world->settings[SETTING_PAUSED]) {
        const bool has_step = *steps > 0;
        *steps -= has_step;
        return has_step;
    }
    *steps = 0;
    if (++world->idle_ticks < world->settings[SETTING_SLOW]) {
        return false;
    }
    world->idle_ticks = 0;
    return true;
}

void world_step(struct world *world)
{
    world->tick++;
    if (!claim_step(world)) {
        return;
    }
    systems_step(world);
    world->age++;
}

void world_set_tick(struct world *world, uint64_t tick)
{
    world->tick = tick;
}

uint64_t world_tick(const struct world *world)
{
    return world->tick;
}

int world_cell_count(const struct world *world)
{
    return world->grid.width * world->grid.height;
}

uint32_t world_seed(const struct world *world)
{
    return world->seed;
}

int world_setting(const struct world *world, enum setting setting)
{
    return world->settings[setting];
}

const struct bodies *world_bodies(const struct world *world)
{
    return &world->bodies;
}

const struct rules *world_rules(const struct world *world)
{
    return &world->rules;
}

void world_set_rules_source(struct world *world, struct bytes source)
{
    world->rules_source.size = 0;
    if (source.size > 0) {
        put_bytes(&world->rules_source, source.data, source.size);
    }
    world->rules.source = buffer_bytes(&world->rules_source);
}

const struct material *world_materials(const struct world *world)
{
    return world->rules.materials;
}

const struct picture *world_picture(struct world *world)
{
    cells_note_changes(world);
    const size_t width = (size_t)world->grid.width;
    for (int y = world->stale_rows.first; y < world->stale_rows.end; y++) {
        memcpy(&world->picture.cells[y * width],
               &world->grid.materials[grid_index(&world->grid, 0, y)], width);
    }
    world->stale_rows = (struct row_range){0};
    return &world->picture;
}

struct row_range world_take_changed_rows(struct world *world)
{
    cells_note_changes(world);
    const struct row_range rows = world->changed_rows;
    world->changed_rows = (struct row_range){0};
    return rows;
}
