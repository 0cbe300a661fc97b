#include "sim/heat/phase.h"

/* What holds its temperature, as fire does, starts at its own. Anything else keeps the heat. */
static void become(const struct step *step, int x, int y, const struct outcome *outcome, int heat)
{
    const uint8_t hidden = hidden_with_life(step->rules->hidden[outcome->material], outcome->life);
    put_new_cell(&step->heat, x, y, outcome->material, hidden, heat);
    if (thermal_at(&step->heat, x, y)->kind == HEAT_FREE) {
        set_heat(&step->heat, x, y, heat);
    }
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
    if (!dice_hit(roll, change->becomes.chance)) {
        return false;
    }
    const bool leaves_residue = dice_hit(dice_mix(roll, 0), change->residue.chance);
    become(step, x, y, leaves_residue ? &change->residue : &change->becomes,
           overshoot > 0 ? heat - latent : heat + latent);
    return true;
}
