#include "render/heat_view.h"

#include "base/numbers.h"
#include "sim/rules/material.h"

enum { BACKGROUND = 0x06070b, OUTLINE_OPACITY = 56 };

const struct color_stop heat_scale[HEAT_STOPS] = {
    {-200, 0x16146e}, {-20, 0x1632a8},  {0, 0x2050c8},    {20, 0x666672},
    {40, 0xa85a8a},   {60, 0xd65c6c},   {100, 0xf5793a},  {300, 0xfca32c},
    {600, 0xfbcb3c},  {1000, 0xf8ec82}, {2000, 0xffffff},
};

uint32_t pixel_on_scale(const struct color_stop *stops, int count, int degrees)
{
    const struct color_stop *low = stops;
    while (low < &stops[count - 2] && degrees >= low[1].degrees) {
        low++;
    }
    const int part = (degrees - low->degrees) * OPAQUE / (low[1].degrees - low->degrees);
    return mix_pixels(pixel_of(low->color), pixel_of(low[1].color), clamp_int(part, 0, OPAQUE));
}

void heat_palette_fill(struct heat_palette *palette)
{
    for (int degrees = MIN_TEMPERATURE; degrees <= MAX_TEMPERATURE; degrees++) {
        palette->pixels[degrees - MIN_TEMPERATURE] =
            pixel_on_scale(heat_scale, HEAT_STOPS, degrees);
    }
}

static bool is_other_matter(uint8_t neighbour, uint8_t material)
{
    return neighbour != material && neighbour != EMPTY;
}

void draw_heat_view(const struct heat_palette *palette, const struct picture *picture,
                    const struct heat_picture *heat, uint32_t *pixels)
{
    const uint32_t background = pixel_of(BACKGROUND);
    const int width = picture->width;
    for (int y = 0; y < picture->height; y++, pixels += width) {
        const uint8_t *cells = &picture->cells[(size_t)y * width];
        const uint8_t *above = y > 0 ? cells - width : cells;
        const int16_t *row = heat_picture_row(heat, picture, y);
        for (int x = 0; x < width; x++) {
            if (cells[x] == EMPTY) {
                pixels[x] = background;
                continue;
            }
            const int tenths = row != NULL ? row[x] : heat->ambient;
            const int above_least = tenths - MIN_TEMPERATURE * TENTHS_PER_DEGREE;
            pixels[x] = palette->pixels[(above_least + TENTHS_PER_DEGREE / 2) / TENTHS_PER_DEGREE];
            if (is_other_matter(above[x], cells[x]) ||
                is_other_matter(cells[max_int(x - 1, 0)], cells[x])) {
                pixels[x] = mix_pixels(pixels[x], background, OUTLINE_OPACITY);
            }
        }
    }
}
