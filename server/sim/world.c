#include "sim/state.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/bodies/springs.h"
#include "sim/cells/cells.h"
#include "sim/cells/flood.h"
#include "sim/cells/level.h"
#include "sim/cells/paint.h"
#include "sim/scenes/scene.h"

struct world *world_allocate(int width, int height, uint32_t seed, const struct rules *rules)
{
    struct world *world = allocate(1, sizeof *world);
    world->seed = seed;
    for (int i = 0; i < SETTING_COUNT; i++) {
        world->settings[i] = setting_specs[i].initial;
    }
    world->rules = *rules;
    world->grid = grid_create(width, height, rules->wall);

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
        free(world);
    }
}

static void apply_settings(struct world *world, const struct set_command *set)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if ((set->given >> i & 1U) != 0) {
            world->settings[i] = set->values[i];
        }
    }
    /* What was at rest under the old numbers may not be under the new. */
    grid_stir_all(&world->grid);
}

static bool check_material(const struct world *world, uint8_t material, struct error *error)
{
    return rules_has(&world->rules, material) ||
           FAIL(error, "unknown_material", "this world has no material %d", material);
}

static bool apply_fill(struct world *world, const struct fill_command *fill, struct error *error)
{
    if (!check_material(world, fill->material, error)) {
        return false;
    }
    flood_fill(world, fill);
    actors_yield(&world->actors);
    return true;
}

static bool apply_stamp(struct world *world, const struct stamp_command *stamp, struct error *error)
{
    for (int i = 0; i < stamp->material_count; i++) {
        if (!check_material(world, stamp->materials[i], error)) {
            return false;
        }
    }
    paint_stamp(world, stamp);
    actors_yield(&world->actors);
    return true;
}

bool world_apply(struct world *world, const struct command *command, uint64_t tick,
                 struct error *error)
{
    switch (command->type) {
    case COMMAND_BRUSH:
        if (!check_material(world, command->brush.paint.material, error)) {
            return false;
        }
        paint_brush(world, &command->brush, tick);
        bodies_erase_brush(&world->bodies, &command->brush);
        actors_yield(&world->actors);
        break;
    case COMMAND_RECT:
        if (!check_material(world, command->rect.paint.material, error)) {
            return false;
        }
        paint_rect(world, &command->rect, tick);
        bodies_erase_rect(&world->bodies, &command->rect);
        actors_yield(&world->actors);
        break;
    case COMMAND_FILL:
        return apply_fill(world, &command->fill, error);
    case COMMAND_STAMP:
        return apply_stamp(world, &command->stamp, error);
    case COMMAND_SET:
        apply_settings(world, &command->set);
        break;
    case COMMAND_BIRDS:
        return birds_release(world, &command->birds, tick, error);
    case COMMAND_SPRING:
    case COMMAND_ROPE:
    case COMMAND_CLOTH:
    case COMMAND_JELLY:
        return body_build(world, command->type, &command->body, error);
    case COMMAND_GRAB:
        bodies_grab(world, &command->touch);
        break;
    case COMMAND_DRAG:
        bodies_drag(world, &command->touch);
        break;
    case COMMAND_RELEASE:
        bodies_release(world, &command->touch);
        break;
    case COMMAND_PIN:
        bodies_pin(world, &command->touch);
        break;
    case COMMAND_CUT:
        bodies_cut(&world->bodies, &command->cut);
        break;
    }
    return true;
}

static int64_t brush_cost(const struct brush_command *brush, int64_t cells)
{
    const int64_t across = 2 * brush->radius + 1;
    int64_t cost = 0;
    for (int i = 0; i < brush->point_count; i++) {
        const struct point from = brush->points[max_int(i - 1, 0)];
        const int length = abs(brush->points[i].x - from.x) + abs(brush->points[i].y - from.y);
        const int64_t area = (length + across) * across;
        cost += length + (area < cells ? area : cells);
    }
    return cost;
}

static int64_t cost_without_bodies(const struct world *world, const struct command *command)
{
    const struct grid *grid = &world->grid;
    switch (command->type) {
    case COMMAND_BRUSH:
        return brush_cost(&command->brush, (int64_t)grid->width * grid->height) +
               (command->brush.paint.material == EMPTY ? world->birds.count : 0);
    case COMMAND_RECT:
        return (int64_t)min_int(command->rect.width, grid->width) *
                   min_int(command->rect.height, grid->height) +
               (command->rect.paint.material == EMPTY ? world->birds.count : 0);
    case COMMAND_FILL:
        return flood_cost(world, &command->fill);
    case COMMAND_STAMP:
        return (int64_t)command->stamp.width * command->stamp.height;
    case COMMAND_BIRDS:
        return (int64_t)command->birds.count * PLACING_TRIES;
    default:
        return grid->height;
    }
}

int64_t world_command_cost(const struct world *world, const struct command *command)
{
    return cost_without_bodies(world, command) + bodies_command_cost(world, command);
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
