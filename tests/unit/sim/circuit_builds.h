/* Draws circuits as a finger does: in strokes and dabs that replace nothing but wire. */
#pragma once

#include "codec/snapshot/snapshot.h"
#include "sim/builds.h"

/* Each test builds at every one of these radii, as given and mirrored. */
enum { BUILDS = 6 };

static inline int radius_of(size_t build)
{
    return 1 + (int)build / 2;
}

static inline void stroke(struct build it, const char *material, int radius, int x, int y, int to_x,
                          int to_y)
{
    apply(it.world,
          "{'type':'brush','material':'%s','points':[[%d,%d],[%d,%d]],'radius':%d,'displace':true}",
          material, left_of(it, x, 1), y, left_of(it, to_x, 1), to_y, radius);
}

static inline void dab(struct build it, const char *material, int radius, int x, int y)
{
    stroke(it, material, radius, x, y, x, y);
}

static inline void press(struct build it, int x, int y)
{
    apply(it.world, "{'type':'poke','x':%d,'y':%d}", left_of(it, x, 1), y);
}

static inline bool shows(struct build it, const char *material, int x, int y)
{
    return count_within(it, material, x, y, 1, 1) == 1;
}
