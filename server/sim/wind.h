/* The wind: a breeze that turns round now and then, with eddies that it carries along.

   It is the curl of a smooth height field, so it has no sources or sinks, and what it carries never
   gathers in one spot. It depends on seed, age, strength and place alone, and needs no world. */
#pragma once

#include <stdint.h>

#include "sim/systems.h"

enum {
    WIND_SPACING = 32, /* cells between the knots of the height field */
    WIND_COLUMNS = 32, /* the field repeats after this many knots */
    WIND_ROWS = 16,
    WIND_GRAIN = 8, /* places are counted in parts of a cell, and speeds in parts of a cell/s */
    WIND_BREEZE_SPEED = 40, /* cells/s at strength 100 */
    WIND_TOP_SPEED = 120,   /* and what neither component ever exceeds */
};

/* The field at one moment. All zeroes is a calm. */
struct wind {
    int strength; /* 0 to 100 */
    int breeze;   /* to the right, in grains a second at strength 100 */
    int travel;   /* how far the eddies have been carried, in grains */
    int16_t heights[WIND_ROWS + 2][WIND_COLUMNS + 2]; /* the last two repeat the first two */
};

/* In cells a second; y points down. */
struct wind_velocity {
    float x;
    float y;
};

/* The same in grains a second, for the cells, which use integers only. */
struct wind_grains {
    int x;
    int y;
};

/* Takes a few microseconds, and none at strength 0. */
void wind_prepare(struct wind *wind, uint32_t seed, uint64_t age, int strength);

/* The wind at a place given in grains, within a million cells of the world. */
struct wind_grains wind_grains_at(const struct wind *wind, int x, int y);

/* The wind at a place given in cells. It varies little within 8 cells, so a crowd may share one. */
static inline struct wind_velocity wind_at(const struct wind *wind, float x, float y)
{
    const struct wind_grains it =
        wind_grains_at(wind, (int)(x * WIND_GRAIN), (int)(y * WIND_GRAIN));
    return (struct wind_velocity){(float)it.x / WIND_GRAIN, (float)it.y / WIND_GRAIN};
}

extern const struct system wind_system;
