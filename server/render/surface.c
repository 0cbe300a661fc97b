#include "render/surface.h"

#include <stdlib.h>

#include "base/numbers.h"

static int nearest(float value)
{
    return (int)(value < 0 ? value - 0.5F : value + 0.5F);
}

struct spot spot_near(float x, float y)
{
    return (struct spot){nearest(x), nearest(y)};
}

int line_steps(struct spot from, struct spot to)
{
    return max_int(abs(to.x - from.x), abs(to.y - from.y));
}

struct spot line_spot(struct spot from, struct spot to, int step)
{
    const float part = (float)step / (float)max_int(line_steps(from, to), 1);
    return (struct spot){from.x + nearest(part * (float)(to.x - from.x)),
                         from.y + nearest(part * (float)(to.y - from.y))};
}

void plot_dot(const struct surface *surface, struct spot at, uint32_t color)
{
    if (surface_holds(surface, at)) {
        surface->pixels[at.y * surface->width + at.x] = pixel_of(color);
    }
}

void plot_line(const struct surface *surface, struct spot from, struct spot to, uint32_t color)
{
    for (int step = line_steps(from, to); step >= 0; step--) {
        plot_dot(surface, line_spot(from, to, step), color);
    }
}

void blend_dot(const struct surface *surface, struct spot at, uint32_t color, int opacity)
{
    if (surface_holds(surface, at)) {
        uint32_t *pixel = &surface->pixels[at.y * surface->width + at.x];
        *pixel = mix_pixels(*pixel, pixel_of(color), opacity);
    }
}

void plot_sprite(const struct surface *surface, struct spot at, const char *const *rows, int size,
                 const uint32_t *colors)
{
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            if (rows[y][x] != ' ') {
                const struct spot spot = {at.x + x - size / 2, at.y + y - size / 2};
                plot_dot(surface, spot, colors[rows[y][x] - '0']);
            }
        }
    }
}
