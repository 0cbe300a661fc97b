/* Draws what people build, as given or mirrored. */
#pragma once

#include "sim/thermometer.h"

enum { SECOND = TICKS_PER_SECOND, MINUTE = 60 * SECOND };

struct build {
    struct world *world;
    bool is_mirrored;
};

static inline struct build begin(int width, int height, size_t number)
{
    return (struct build){empty_world(width, height, (uint32_t)number + 1, NULL), number % 2 == 1};
}

static inline int left_of(struct build it, int x, int width)
{
    return it.is_mirrored ? it.world->grid.width - x - width : x;
}

static inline void draw(struct build it, const char *material, int x, int y, int width, int height)
{
    fill(it.world, material, left_of(it, x, width), y, width, height);
}

/* An open vessel round the given inside. */
static inline void draw_vessel(struct build it, const char *material, int x, int y, int width,
                               int height, int thickness)
{
    draw(it, material, x - thickness, y, width + 2 * thickness, height + thickness);
    draw(it, "empty", x, y, width, height);
}

/* Steps until the condition holds, looking six times a second, and fails after `most_ticks`. */
#define STEP_UNTIL(build, condition, most_ticks)       \
    for (int waited = 0; !(condition); waited += 10) { \
        assert_between(waited, 0, (most_ticks)-1);     \
        step_times((build).world, 10);                 \
    }

static inline int count_within(struct build it, const char *material, int x, int y, int width,
                               int height)
{
    return count_in(it.world, material, left_of(it, x, width), y, width, height);
}

/* A stroke of the brush, over whatever is there. */
static inline void draw_path(struct build it, const char *material, const struct point *points,
                             int count, int radius)
{
    for (int i = 1; i < count; i++) {
        apply(it.world,
              "{'type':'brush','material':'%s','points':[[%d,%d],[%d,%d]],'radius':%d,"
              "'density':100,'replace':true}",
              material, left_of(it, points[i - 1].x, 1), points[i - 1].y,
              left_of(it, points[i].x, 1), points[i].y, radius);
    }
}
