#include "sim/wind.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "sim/dice.h"
#include "sim/sine.h"
#include "sim/state.h"

enum {
    SPAN = WIND_SPACING * WIND_GRAIN,
    /* A slope is the difference of two heights, and is a speed in grains a second. */
    TALLEST = (WIND_TOP_SPEED - WIND_BREEZE_SPEED) * WIND_GRAIN / 2,
    /* Angles a step. The breeze is back after 109 s, and an eddy after 9 to 27 s. */
    BREEZE_RATE = 10,
    SLOWEST_EDDY_RATE = 40,
    EDDY_RATES = 80,
    EDDY_TRAVEL = 320 * WIND_GRAIN,
};

/* A knot swells and sinks at a rate of its own, along two parabolas: sine() would take longer. */
static int16_t height_of(uint32_t roll, uint32_t age)
{
    const uint32_t rate = SLOWEST_EDDY_RATE + (uint32_t)dice_below(roll, EDDY_RATES);
    const int angle = (int)((roll + age * rate) % FULL_TURN) - FULL_TURN / 2;
    const int arch = angle * (FULL_TURN / 2 - abs(angle)) / (FULL_TURN / 4);
    return (int16_t)(arch * TALLEST / (FULL_TURN / 4));
}

void wind_prepare(struct wind *wind, uint32_t seed, uint64_t age, int strength)
{
    wind->strength = strength;
    if (strength == 0) {
        return;
    }
    const uint32_t key = dice_key(seed, 0, PURPOSE_WIND);
    const uint32_t angle = (uint32_t)age * BREEZE_RATE + (key & 1U) * (FULL_TURN / 2);
    /* A clipped wave: the breeze holds for most of a minute, and turns within ten seconds. */
    const int full = WIND_BREEZE_SPEED * WIND_GRAIN;
    wind->breeze = max_int(-full, min_int(sine(angle + FULL_TURN / 8, 3 * full), full));
    wind->travel = sine(angle - FULL_TURN / 8, EDDY_TRAVEL);
    for (int row = 0; row < WIND_ROWS + 2; row++) {
        for (int column = 0; column < WIND_COLUMNS + 2; column++) {
            const uint32_t roll = dice_at(key, column % WIND_COLUMNS, row % WIND_ROWS);
            wind->heights[row][column] = height_of(roll, (uint32_t)age);
        }
    }
}

/* The quadratic B-spline of three knots, `along` a span, times 2 × SPAN². */
static int64_t blend(int64_t first, int64_t second, int64_t third, int64_t along)
{
    return (first + second) * SPAN * SPAN + 2 * (second - first) * SPAN * along +
           (first - 2 * second + third) * along * along;
}

/* That spline's slope, times SPAN. */
static int slope(int first, int second, int third, int along)
{
    return (second - first) * (SPAN - along) + (third - second) * along;
}

struct wind_grains wind_grains_at(const struct wind *wind, int x, int y)
{
    if (wind->strength == 0) {
        return (struct wind_grains){0};
    }
    /* Unsigned numbers wrap round as the field does. */
    const uint32_t across = (uint32_t)(x - wind->travel);
    const uint32_t down = (uint32_t)y;
    const int along_x = (int)(across % SPAN);
    const int along_y = (int)(down % SPAN);
    const uint32_t row = down / SPAN % WIND_ROWS;
    const uint32_t column = across / SPAN % WIND_COLUMNS;
    const int16_t *a = &wind->heights[row][column];
    const int16_t *b = &wind->heights[row + 1][column];
    const int16_t *c = &wind->heights[row + 2][column];

    const int64_t downward =
        blend(slope(a[0], b[0], c[0], along_y), slope(a[1], b[1], c[1], along_y),
              slope(a[2], b[2], c[2], along_y), along_x);
    const int64_t rightward =
        blend(slope(a[0], a[1], a[2], along_x), slope(b[0], b[1], b[2], along_x),
              slope(c[0], c[1], c[2], along_x), along_y);
    const int64_t scale = (int64_t)2 * SPAN * SPAN * SPAN;
    return (struct wind_grains){
        .x = (int)((wind->breeze * scale + downward) * wind->strength / (100 * scale)),
        .y = (int)(-rightward * wind->strength / (100 * scale)),
    };
}

static void step_wind(struct world *world)
{
    wind_prepare(&world->wind, world->seed, world->age, world->settings[SETTING_WIND]);
}

const struct system wind_system = {.since_version = RULES_CLASSIC, .step = step_wind};
