/* The wind, as streaks. None has any state: each is born at a place that its dice choose, and its
   path is traced afresh through the field of the moment. */
#include "base/numbers.h"
#include "render/figures.h"
#include "sim/dice.h"
#include "sim/wind.h"
#include "sim/world.h"

enum {
    LIFE_TICKS = 128,
    TAIL_TICKS = 48,
    LEAST_SPACING = 22, /* cells between birthplaces */
    MOST_ACROSS = 48,
    STREAK_COLOR = 0xa8d4ff,
    STREAK_OPACITY = 130,
};

struct air {
    const struct surface *surface;
    const struct picture *picture;
    struct wind wind;
};

/* It fades in and out over its life, and towards its tail. */
static void draw_streak(const struct air *air, struct spot birthplace, int ticks_lived)
{
    const int glow =
        STREAK_OPACITY * 4 * ticks_lived * (LIFE_TICKS - ticks_lived) / (LIFE_TICKS * LIFE_TICKS);
    float x = (float)birthplace.x;
    float y = (float)birthplace.y;
    struct spot last = birthplace;
    for (int behind = ticks_lived; behind > 0; behind--) {
        const struct wind_velocity velocity = wind_at(&air->wind, x, y);
        x += velocity.x / TICKS_PER_SECOND;
        y += velocity.y / TICKS_PER_SECOND;
        const struct spot next = spot_near(x, y);
        for (int step = 1; behind < TAIL_TICKS && step <= line_steps(last, next); step++) {
            const struct spot at = line_spot(last, next, step);
            if (surface_holds(air->surface, at) &&
                air->picture->cells[at.y * air->picture->width + at.x] == EMPTY) {
                blend_dot(air->surface, at, STREAK_COLOR,
                          glow * (TAIL_TICKS - behind) / TAIL_TICKS);
            }
        }
        last = next;
    }
}

void draw_wind(const struct surface *surface, const struct picture *picture,
               const struct figure_wind *wind, int ticks_later)
{
    if (wind->strength == 0) {
        return;
    }
    const uint64_t age = wind->age + (wind->is_paused ? 0 : (uint64_t)ticks_later);
    const int spacing =
        max_int(LEAST_SPACING, max_int(surface->width, surface->height) / MOST_ACROSS);
    struct air air = {.surface = surface, .picture = picture};
    wind_prepare(&air.wind, wind->seed, age, wind->strength);
    /* Some are born outside, or the windward edge would be bare. */
    for (int y = 0; y < surface->height; y += spacing) {
        for (int x = -2 * spacing; x < surface->width + 2 * spacing; x += spacing) {
            const uint32_t key = dice_at(wind->seed, x, y);
            const uint32_t clock = (uint32_t)age + key;
            const uint32_t roll = dice_mix(key, clock / LIFE_TICKS);
            const struct spot birthplace = {x + dice_below(roll, spacing),
                                            y + dice_below(roll << 16, spacing)};
            draw_streak(&air, birthplace, (int)(clock % LIFE_TICKS));
        }
    }
}
