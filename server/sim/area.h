/* A rectangle of cells. */
#pragma once

#include <stdbool.h>

#include "base/numbers.h"

struct area {
    int x;
    int y;
    int width;
    int height;
};

static inline int area_size(struct area area)
{
    return area.width * area.height;
}

static inline bool area_contains(struct area area, int x, int y)
{
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

static inline struct area area_grown(struct area area, int margin)
{
    return (struct area){area.x - margin, area.y - margin, area.width + 2 * margin,
                         area.height + 2 * margin};
}

/* The part of an area that lies in a world of this size. They must overlap. */
static inline struct area area_within(struct area area, int width, int height)
{
    const int x = max_int(area.x, 0);
    const int y = max_int(area.y, 0);
    return (struct area){x, y, min_int(area.x + area.width, width) - x,
                         min_int(area.y + area.height, height) - y};
}

/* Whether fewer than `gap` cells lie between the two. At 0, whether they overlap. */
static inline bool areas_crowd(struct area a, struct area b, int gap)
{
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap &&
           b.y < a.y + a.height + gap;
}
