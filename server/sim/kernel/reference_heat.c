/* The reference for heat: the definition of its rules, one cell at a time and with no sleeping.

   A sweep goes through the rows. Each row exchanges heat within its even pairs of cells, then
   within its odd pairs, and then with the row before. In the first sweep a row also changes phase
   and loses heat to the air, and fluids convect. The other sweeps are for good conductors alone. */
#include <stdlib.h>

#include "base/memory.h"
#include "sim/heat/conduction.h"
#include "sim/heat/phase.h"

/* A cell while a sweep is at its row. Only its temperature is exchanged. */
struct cell {
    uint8_t material;
    bool is_held;
    int temperature;
    int latent;
    int share;
    int fluidity;
};

static struct cell take_cell(const struct step *step, int sweep, int x, int y)
{
    const uint8_t material = grid_material(step->grid, x, y);
    const struct thermal *it = &step->rules->thermals[material];
    if (it->kind == HEAT_NONE) {
        return (struct cell){.material = material, .temperature = step->heat.ambient};
    }
    const int temperature = temperature_at(&step->heat, x, y);
    return (struct cell){
        .material = material,
        .is_held = it->kind == HEAT_HELD,
        .temperature = temperature,
        .latent = heat_at(&step->heat, x, y) - temperature,
        .share = sweep == 0 ? it->conductivity * it->conductivity * SHARE_PER_SQUARE
                            : max_int(it->conductivity - GOOD_CONDUCTIVITY, 0) * SHARE_PER_EXCESS,
        .fluidity = sweep == 0 ? fluidity_of(step->rules, material) : 0,
    };
}

/* The dice round it. Rounding to the nearest would stall, and leave steps in poor conductors. */
static int share_of(int difference, int share, int roll)
{
    const int size = (abs(difference) * share + roll * ROUNDING_STEP + ROUNDING_START) >> 16;
    return difference < 0 ? -size : size;
}

/* Falling is slow here, so a liquid keeps its heat on the way, or lava would land cold. */
static void lose_to_air(const struct step *step, struct cell *cell, int x, int y, int roll)
{
    const struct grid *grid = step->grid;
    const int faces =
        (grid_material(grid, x - 1, y) == EMPTY) + (grid_material(grid, x + 1, y) == EMPTY) +
        (grid_material(grid, x, y - 1) == EMPTY) + (grid_material(grid, x, y + 1) == EMPTY);
    const int share = faces * step->rules->thermals[cell->material].cooling * SHARE_PER_COOLING;
    const bool is_falling_liquid = step->fall > 0 && cell->fluidity > 0 &&
                                   cell->material >= step->rules->first_liquid &&
                                   grid_material(grid, x, y + 1) == EMPTY;
    if (!cell->is_held && !is_falling_liquid) {
        cell->temperature -= share_of(cell->temperature - step->heat.ambient, share, roll);
    }
}

/* What convection carries. Latent heat that is owed stays, or a lake's skin would sink just as it
   froze. A little of what is in hand moves, or a pot would boil away before all of it was hot. */
static int warmth_of(const struct cell *cell)
{
    return cell->temperature + clamp_int(cell->latent, 0, MOST_CARRIED_LATENT);
}

/* A difference of one unit stays, or it would pass to and fro for ever. */
static void exchange(struct cell *one, struct cell *other, int difference, int share, int roll)
{
    const int flow = abs(difference) > 1 ? share_of(difference, share, roll) : 0;
    one->temperature -= one->is_held ? 0 : flow;
    other->temperature += other->is_held ? 0 : flow;
}

static void exchange_across(struct cell *left, struct cell *right, int roll)
{
    const int mixing = left->material == right->material ? left->fluidity * SHARE_PER_FLUIDITY : 0;
    const int difference =
        mixing > 0 ? warmth_of(left) - warmth_of(right) : left->temperature - right->temperature;
    exchange(left, right, difference, max_int(min_int(left->share, right->share), mixing), roll);
}

/* The two cells are alike but for their warmth, so only that need change places. */
static void exchange_down(struct cell *upper, struct cell *lower, int roll)
{
    const int lift = warmth_of(lower) - warmth_of(upper);
    if (upper->material == lower->material && lift > 1 && 2 * roll < lower->fluidity) {
        upper->temperature += lift;
        lower->temperature -= lift;
    } else {
        exchange(upper, lower, upper->temperature - lower->temperature,
                 min_int(upper->share, lower->share), roll);
    }
}

static void begin_row(const struct step *step, int sweep, int y, const uint8_t *rolls,
                      struct cell *row)
{
    const int width = step->grid->width;
    const uint32_t phase_key = step_key(step, PURPOSE_PHASE);
    for (int x = 0; x < width && sweep == 0; x++) {
        change_phase(step, phase_key, x, y);
    }
    for (int x = 0; x < width; x++) {
        row[x] = take_cell(step, sweep, x, y);
        if (sweep == 0 && row[x].material != EMPTY) {
            lose_to_air(step, &row[x], x, y, rolls[x]);
        }
    }
    for (int first = 0; first < 2; first++) {
        for (int x = first; x + 1 < width; x += 2) {
            exchange_across(&row[x], &row[x + 1], rolls[x]);
        }
    }
}

static void end_row(const struct step *step, int y, const struct cell *row)
{
    for (int x = 0; x < step->grid->width; x++) {
        set_heat(&step->heat, x, y, row[x].temperature + row[x].latent);
    }
}

static void sweep_rows(const struct step *step, int sweep, struct cell *row, struct cell *before)
{
    const int height = step->grid->height;
    const int direction = sweep_direction(step, sweep);
    const uint32_t key = sweep_key(step, sweep);
    int y = direction > 0 ? 0 : height - 1;
    for (int n = 0; n < height; n++, y += direction) {
        const uint8_t *rolls = noise_row(step->noise, key, y);
        begin_row(step, sweep, y, rolls, row);
        if (n > 0) {
            struct cell *upper = direction > 0 ? before : row;
            struct cell *lower = direction > 0 ? row : before;
            for (int x = 0; x < step->grid->width; x++) {
                exchange_down(&upper[x], &lower[x], rolls[x]);
            }
            end_row(step, y - direction, before);
        }
        struct cell *spare = before;
        before = row;
        row = spare;
    }
    end_row(step, y - direction, before);
}

static bool has_good_conductor(const struct step *step)
{
    for (int y = 0; y < step->grid->height; y++) {
        for (int x = 0; x < step->grid->width; x++) {
            if (thermal_at(&step->heat, x, y)->conductivity > GOOD_CONDUCTIVITY) {
                return true;
            }
        }
    }
    return false;
}

void reference_step_heat(const struct step *step)
{
    const size_t width = (size_t)step->grid->width;
    struct cell *rows = allocate(2 * width, sizeof *rows);
    sweep_rows(step, 0, rows, rows + width);
    for (int sweep = 1; sweep < HEAT_SWEEPS && has_good_conductor(step); sweep++) {
        sweep_rows(step, sweep, rows, rows + width);
    }
    free(rows);
}
