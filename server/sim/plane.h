/* Places in the plane, with only the float operations that round alike everywhere. */
#pragma once

#include "sim/commands/command.h"

struct place {
    float x;
    float y;
};

static inline struct place place_of(struct point point)
{
    return (struct place){point.x, point.y};
}

/* The cell that holds a coordinate within the world. */
static inline int cell_of(float coordinate)
{
    return (int)(coordinate + 0.5F);
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float smaller(float a, float b)
{
    return a < b ? a : b;
}

/* What is not a number becomes `low`. */
static inline float bounded(float value, float low, float high)
{
    return value >= low ? (value > high ? high : value) : low;
}

static inline float distance_between(struct place a, struct place b)
{
    return __builtin_sqrtf((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* The larger of the distances along the two axes. */
static inline float longer_axis(float dx, float dy)
{
    return __builtin_fabsf(dx) > __builtin_fabsf(dy) ? __builtin_fabsf(dx) : __builtin_fabsf(dy);
}

/* The place that lies `share` of the way from `a` to `b`. */
static inline struct place place_between(struct place a, struct place b, float share)
{
    return (struct place){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}
