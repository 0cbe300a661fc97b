/* How heat spreads: the numbers that both kernels go by. kernel/reference_heat.c has the rules.

   A share is a part of a difference in temperature, in 65,536ths. None is above a half, so no
   exchange overshoots, and what one cell gives another takes, so none makes or loses heat. */
#pragma once

#include "sim/kernel/step.h"

enum {
    HEAT_SWEEPS = 3,
    GOOD_CONDUCTIVITY = 60,   /* one sweep is too slow above this, so these take part in all */
    SHARE_PER_SQUARE = 3,     /* of conductivity, in the first sweep */
    SHARE_PER_EXCESS = 800,   /* over GOOD_CONDUCTIVITY, in the others */
    SHARE_PER_COOLING = 16,   /* for each exposed face */
    SHARE_PER_FLUIDITY = 320, /* sideways, within one fluid */
    MOST_CARRIED_LATENT = 36 * HEAT_PER_DEGREE, /* by convection */
    /* These spread a percentage over 16 bits, up to the very top: the least flow can round up. */
    ROUNDING_STEP = 661,
    ROUNDING_START = 96,
};

/* 0 to 100: how readily a material's warmer parts spread out and rise through its cooler ones. */
static inline int fluidity_of(const struct rules *rules, int material)
{
    const struct behaviour *it = &rules->behaviours[material];
    const int fluidity = it->motion == MOTION_GAS      ? 100
                         : it->motion == MOTION_LIQUID ? it->flow
                                                       : 0;
    return rules->thermals[material].kind == HEAT_FREE ? min_int(fluidity, 100) : 0;
}

/* The sweeps go up and down by turns. */
static inline int sweep_direction(const struct step *step, int sweep)
{
    return (step->age + (uint64_t)sweep) % 2 == 0 ? 1 : -1;
}

static inline uint32_t sweep_key(const struct step *step, int sweep)
{
    return dice_mix(step_key(step, PURPOSE_CONDUCT), (uint32_t)sweep);
}

void reference_step_heat(const struct step *step);
