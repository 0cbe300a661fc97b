#include "sim/heat/phase.h"

enum { LONGEST_DROP = 16 };

/* What holds its temperature, as fire does, starts at its own. Anything else keeps the heat. */
static void become(const struct step *step, int x, int y, const struct outcome *outcome, int heat)
{
    const uint8_t hidden = hidden_with_life(step->rules->hidden[outcome->material], outcome->life);
    put_new_cell(&step->heat, x, y, outcome->material, hidden, heat);
    if (thermal_at(&step->heat, x, y)->kind == HEAT_FREE) {
        set_heat(&step->heat, x, y, heat);
    }
}

/* A solid stays where it is made, so a drop that set on its way down would hang in the air. */
static bool must_land_first(const struct step *step, int x, int y, uint8_t becomes)
{
    const struct behaviour *behaviours = step->rules->behaviours;
    if (step->fall == 0 || behaviours[becomes].motion != MOTION_SOLID) {
        return false;
    }
    const uint8_t material = grid_material(step->grid, x, y);
    if (behaviours[material].motion != MOTION_LIQUID) {
        return false;
    }
    int below = y + 1;
    while (below < y + LONGEST_DROP && grid_material(step->grid, x, below) == material) {
        below++;
    }
    return grid_material(step->grid, x, below) < step->rules->first_liquid;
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
