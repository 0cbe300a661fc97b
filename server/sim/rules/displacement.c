#include "sim/rules/displacement.h"

#include <stddef.h>

#include "sim/cells/hidden.h"
#include "sim/dice.h"

static bool has_life(const struct rules *rules, uint8_t material)
{
    return rules->behaviours[material].life != LIFE_ENDLESS;
}

uint8_t displaced_below(const struct rules *rules, uint8_t paint)
{
    if (paint < rules->first_liquid) {
        return EMPTY + 1;
    }
    const bool is_firm = paint >= rules->first_powder && !has_life(rules, paint);
    return is_firm ? rules->first_powder : rules->first_liquid;
}

/* Each outcome that is offered replaces the one in hand by its share of the chances so far. */
struct draw {
    const struct outcome *outcome;
    uint64_t chances;
    uint32_t roll;
};

static void offer_outcomes(const struct rules *rules, uint8_t self, uint8_t other, uint8_t cell,
                           struct draw *draw)
{
    for (int i = rules->first_reaction[self][other] - 1; i >= 0 && i < rules->reaction_count; i++) {
        const struct reaction *it = &rules->reactions[i];
        if (it->self != self || it->other != other) {
            return;
        }
        const struct outcome *outcome = self == cell ? &it->self_becomes : &it->other_becomes;
        if (it->chance > 0 && outcome->chance > 0 && outcome->material != cell) {
            draw->chances += (uint64_t)it->chance;
            draw->roll = dice_mix(draw->roll, 0);
            if (draw->roll * draw->chances >> 32 < (uint64_t)it->chance) {
                draw->outcome = outcome;
            }
        }
    }
}

const struct outcome *outcome_under(const struct rules *rules, uint8_t paint, uint8_t cell,
                                    uint32_t roll)
{
    struct draw draw = {.roll = roll};
    if (has_life(rules, paint) && cell != EMPTY && cell != paint) {
        offer_outcomes(rules, paint, cell, cell, &draw);
        offer_outcomes(rules, cell, paint, cell, &draw);
    }
    return draw.outcome;
}
