/* World commands: the only way in which anything outside a world changes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sim/settings.h"

enum { MAX_COORDINATE = 32767, MAX_BRUSH_RADIUS = 128, MAX_BRUSH_POINTS = 256 };

struct point {
    int16_t x;
    int16_t y;
};

/* What a shape does to each cell that it covers. */
struct paint {
    uint8_t material;
    uint8_t density; /* the chance for each cell, 1 to 100 */
    bool replace;    /* covers occupied cells too */
};

struct brush_command {
    struct paint paint;
    int radius;
    int point_count;
    struct point points[MAX_BRUSH_POINTS];
};

struct rect_command {
    struct paint paint;
    int x;
    int y;
    int width;
    int height;
};

struct set_command {
    uint32_t given; /* bit n stands for setting n */
    int values[SETTING_COUNT];
};

enum command_type { COMMAND_BRUSH, COMMAND_RECT, COMMAND_SET };

struct command {
    enum command_type type;
    union {
        struct brush_command brush;
        struct rect_command rect;
        struct set_command set;
    };
};
