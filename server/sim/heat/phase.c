#include "sim/heat/phase.h"

enum { LONGEST_DROP = 16 };

/* What holds its temperature, as fire does, starts at its own. Anything else keeps the heat. */
static void become(const struct step *step, int x, int y, const struct outcome *outcome, int heat)
{
    const uint8_t hidden = hidden_with_life(step->rules->hidden[outcome->material], outcome->life);
    note_change(step, x, y, outcome->material);
    put_new_cell(&step->heat, x, y, outcome->material, hidden, heat);
    if (thermal_at(&step->heat, x, y)->kind == HEAT_FREE) {
        set_heat(&step->heat, x, y, heat);
    }
}

/* Whether the cell is air, or a lighter liquid than this one. */
static bool is_open(const struct step *step, uint8_t liquid, int x, int y)
{
    return grid_material(step->grid, x, y) < liquid;
}

/* Whether the cell is open, or is part of a run of `liquid` that an opening under it or beside it
   will let drain away. */
static bool gives_way(const struct step *step, uint8_t liquid, int x, int y)
{
    const int end = y + LONGEST_DROP;
    for (; y < end && grid_material(step->grid, x, y) == liquid; y++) {
        for (int side = -1; side <= 1 && step->rules->behaviours[liquid].flow > 0; side += 2) {
            if (is_open(step, liquid, x + side, y) && is_open(step, liquid, x + side, y + 1)) {
                return true;
            }
        }
    }
    return is_open(step, liquid, x, y);
}

/* Whether all under a cell is loose, down to a place that is open. */
static bool is_sinking(const struct step *step, uint8_t liquid, int x, int y)
{
    while (!is_open(step, liquid, x, y) &&
           !is_solid(step->rules, grid_material(step->grid, x, y))) {
        y++;
    }
    return is_open(step, liquid, x, y);
}

/* A solid stays where it is made. A liquid that set while it could still fall, or run off an edge,
   would hang in the air and build towers. */
static bool must_land_first(const struct step *step, int x, int y, uint8_t becomes)
{
    const struct behaviour *behaviours = step->rules->behaviours;
    const uint8_t liquid = grid_material(step->grid, x, y);
    if (step->fall == 0 || behaviours[liquid].motion != MOTION_LIQUID ||
        behaviours[becomes].motion != MOTION_SOLID) {
        return false;
    }
    for (int side = -1; side <= 1 && behaviours[liquid].flow > 0; side += 2) {
        const bool can_pass =
            is_open(step, liquid, x + side, y) || grid_material(step->grid, x + side, y) == liquid;
        if (can_pass && gives_way(step, liquid, x + side, y + 1)) {
            return true;
        }
    }
    return gives_way(step, liquid, x, y) || is_sinking(step, liquid, x, y);
}

bool change_phase(const struct step *step, uint32_t key, int x, int y)
{
    const struct thermal *it = thermal_at(&step->heat, x, y);
    const int heat = heat_at(&step->heat, x, y);
    const int overshoot = heat - within_range(it, heat);
    const struct phase_change *change = overshoot > 0 ? &it->above : &it->below;
    const int latent = change->latent * HEAT_PER_DEGREE;
    if (!has_change(change) || __builtin_abs(overshoot) <= latent) {
        return false;
    }
    grid_stir(step->grid, y, region_of(x));
    const uint32_t roll = dice_at(key, x, y);
    if (!dice_hit(roll, change->becomes.chance) ||
        must_land_first(step, x, y, change->becomes.material)) {
        return false;
    }
    const bool leaves_residue = dice_hit(dice_mix(roll, 0), change->residue.chance);
    become(step, x, y, leaves_residue ? &change->residue : &change->becomes,
           overshoot > 0 ? heat - latent : heat + latent);
    return true;
}
