/* The wind as the cells feel it: a chance to be blown one cell along, shared by a square of them.
 */
#pragma once

#include "base/numbers.h"
#include "sim/kernel/step.h"
#include "sim/world.h"

enum { GUST_SIDE = 8 };

enum axis { AXIS_ACROSS, AXIS_DOWN, AXIS_COUNT };

/* In percent, by axis. Below 0 it blows to the left, or up. */
struct gust {
    int chances[AXIS_COUNT];
};

/* Steps take turns to blow down and up. Each goes through the rows against its direction, so that
   nothing is carried twice. */
static inline int gust_vertical_side(const struct step *step)
{
    return step->age % 2 == 0 ? 1 : -1;
}

static inline int gust_nth_row(const struct step *step, int n)
{
    return gust_vertical_side(step) > 0 ? step->grid->height - 1 - n : n;
}

static inline int gust_chance(int grains_per_second)
{
    return max_int(-100, min_int(grains_per_second * 100 / (WIND_GRAIN * TICKS_PER_SECOND), 100));
}

static inline struct gust gust_at(const struct step *step, int x, int y)
{
    const struct wind_grains speed =
        wind_grains_at(step->wind, (x - x % GUST_SIDE + GUST_SIDE / 2) * WIND_GRAIN,
                       (y - y % GUST_SIDE + GUST_SIDE / 2) * WIND_GRAIN);
    return (struct gust){{gust_chance(speed.x), gust_chance(2 * speed.y)}};
}

/* A cell goes if one roll hits the gust and another its sail. */
struct gust_rolls {
    const uint8_t *gust;
    const uint8_t *sail;
};

static inline struct gust_rolls gust_rolls_of(const struct step *step, uint32_t key, enum axis axis,
                                              int y)
{
    return (struct gust_rolls){noise_row(step->noise, key + axis, y),
                               noise_row(step->noise, key + AXIS_COUNT + axis, y)};
}
