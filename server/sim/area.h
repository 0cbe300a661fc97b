/* A rectangle of cells. */
#pragma once

#include <stdbool.h>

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

/* Whether fewer than `gap` cells lie between the two. At 0, whether they overlap. */
static inline bool areas_crowd(struct area a, struct area b, int gap)
{
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap &&
           b.y < a.y + a.height + gap;
}
