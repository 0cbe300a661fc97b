#include "sim/cells/cells.h"

#include "sim/cells/levelling.h"
#include "sim/state.h"

void cells_note_changes(struct world *world)
{
    const struct row_range rows = grid_restless_rows(&world->grid);
    world->stale_rows = rows_joined(world->stale_rows, rows);
    world->changed_rows = rows_joined(world->changed_rows, rows);
}

struct step cells_step_of(struct world *world)
{
    return (struct step){
        .grid = &world->grid,
        .rules = &world->rules,
        .noise = &world->noise,
        .wind = &world->wind,
        .traits = &world->traits,
        .levelling = world->levelling,
        .levelled = world->waves.levelled,
        .destroyed = &world->destroyed,
        .held = &world->held,
        .charges = &world->blasts.charges,
        .new_gas = &world->pressure.new_gas,
        .heat = world_heat(world),
        .seed = world->seed,
        .age = world->age,
        .fall = world->settings[SETTING_FALL],
        .slide = world->settings[SETTING_SLIDE],
        .spread = world->settings[SETTING_SPREAD],
    };
}

static void step_cells(struct world *world)
{
    cells_note_changes(world);
    const struct step step = cells_step_of(world);
    world->kernel->step(&step);
    held_release(&world->held, &world->grid);
}

static void destroy_cells(struct world *world)
{
    grid_free(&world->grid);
    levelling_destroy(world->levelling);
    held_free(&world->held);
    free(world->marks.bits);
}

/* Snapshots hold the grid's planes as they are, after the sections. */
const struct system cells_system = {
    .since_version = RULES_CLASSIC,
    .step = step_cells,
    .destroy = destroy_cells,
};
