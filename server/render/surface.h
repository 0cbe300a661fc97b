/* Pixels to draw shapes on. Whatever falls outside is clipped. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { PIXEL_SIZE = 4 }; /* the bytes red, green, blue and alpha */
enum { OPAQUE = 256 };

struct surface {
    int width;
    int height;
    uint32_t *pixels;
};

struct spot {
    int x;
    int y;
};

/* `color` is 0xRRGGBB. */
static inline uint32_t pixel_of(uint32_t color)
{
    const uint8_t rgba[PIXEL_SIZE] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                      UINT8_MAX};
    uint32_t pixel;
    memcpy(&pixel, rgba, sizeof pixel);
    return pixel;
}

/* `opacity` is that of `over`, from 0 to OPAQUE. Two channels share each multiplication. */
static inline uint32_t mix_pixels(uint32_t under, uint32_t over, int opacity)
{
    const uint32_t mask = 0x00ff00ff;
    const uint32_t part = (uint32_t)opacity;
    const uint32_t even = (under & mask) * (OPAQUE - part) + (over & mask) * part;
    const uint32_t odd = (under >> 8 & mask) * (OPAQUE - part) + (over >> 8 & mask) * part;
    return (even >> 8 & mask) | (odd & ~mask);
}

static inline bool surface_holds(const struct surface *surface, struct spot at)
{
    return at.x >= 0 && at.y >= 0 && at.x < surface->width && at.y < surface->height;
}

/* The nearest whole cell. */
struct spot spot_near(float x, float y);

/* A line's spots are numbered from 0, at `from`, to line_steps(), at `to`. */
int line_steps(struct spot from, struct spot to);
struct spot line_spot(struct spot from, struct spot to, int step);

void plot_dot(const struct surface *surface, struct spot at, uint32_t color);
void plot_line(const struct surface *surface, struct spot from, struct spot to, uint32_t color);

/* `opacity` is from 0 to OPAQUE. */
void blend_dot(const struct surface *surface, struct spot at, uint32_t color, int opacity);

/* Draws `size` rows of as many characters, centred on `at`. A digit picks from `colors`. */
void plot_sprite(const struct surface *surface, struct spot at, const char *const *rows, int size,
                 const uint32_t *colors);
