#include "sim/cells/noise.h"

void noise_fill(struct noise *noise, uint32_t seed)
{
    const uint32_t key = dice_key(seed, 0, PURPOSE_NOISE);
    uint8_t *percents = noise->percents;
    for (int i = 0; i < NOISE_PERIOD; i++) {
        const int other = dice_below(dice_mix(key, (uint32_t)i), i + 1);
        percents[i] = other < i ? percents[other] : 0;
        percents[other] = (uint8_t)(i % 100);
    }
    for (size_t i = NOISE_PERIOD; i < sizeof noise->percents; i++) {
        percents[i] = percents[i - NOISE_PERIOD];
    }
}
