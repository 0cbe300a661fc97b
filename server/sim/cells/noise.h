/* Dice for a whole row at the price of one hash: the hash picks a window of a shuffled table. */
#pragma once

#include "sim/dice.h"
#include "sim/picture.h"

/* Each percentage is in a period equally often, which makes every chance exact. */
enum { NOISE_PERIOD = 4100 };

struct noise {
    uint8_t percents[NOISE_PERIOD + MAX_SIDE + 1];
};

void noise_fill(struct noise *noise, uint32_t seed);

/* Rolls from 0 to 99 for row `y`, indexed by x from -1 on. A roll hits if it is below the chance.
 */
static inline const uint8_t *noise_row(const struct noise *noise, uint32_t key, int y)
{
    return &noise->percents[1 + dice_below(dice_mix(key, (uint32_t)y), NOISE_PERIOD)];
}
