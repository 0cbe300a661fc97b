#include "base/numbers.h"
#include "render/heat_view.h"

/* Lengths are in dots, which are squares of one or more pixels. */
enum {
    GLYPH_WIDTH = 3,
    GLYPH_HEIGHT = 5,
    ADVANCE = GLYPH_WIDTH + 1,
    MARGIN = 3,
    BAR_LEFT = MARGIN + 2 * ADVANCE,
    BAR_HEIGHT = 5,
    LABEL_TOP = MARGIN + BAR_HEIGHT + 2,
    LABEL_PITCH = 20,
    HEIGHT = LABEL_TOP + GLYPH_HEIGHT + MARGIN,
    RIGHT_OF_BAR = 5 * ADVANCE + MARGIN,
    PIXELS_ACROSS_PER_DOT = 480,
    INK = 0xe8eaf0,
    PAPER = 0x14161e,
};

/* An octal digit is a row of a glyph. The figures come first. */
enum { MINUS = 10, DEGREE, CELSIUS };
static const uint16_t glyphs[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757,
                                  071122, 075757, 075717, 000700, 033000, 074447};

struct legend {
    const struct surface *surface;
    int dot;
};

static void fill(const struct legend *legend, struct spot at, int width, int height, uint32_t pixel)
{
    for (int y = at.y * legend->dot; y < (at.y + height) * legend->dot; y++) {
        for (int x = at.x * legend->dot; x < (at.x + width) * legend->dot; x++) {
            legend->surface->pixels[y * legend->surface->width + x] = pixel;
        }
    }
}

static void draw_glyph(const struct legend *legend, int left, int glyph)
{
    for (int i = 0; i < GLYPH_WIDTH * GLYPH_HEIGHT; i++) {
        if (glyphs[glyph] >> (GLYPH_WIDTH * GLYPH_HEIGHT - 1 - i) & 1) {
            const struct spot at = {left + i % GLYPH_WIDTH, LABEL_TOP + i / GLYPH_WIDTH};
            fill(legend, at, 1, 1, pixel_of(INK));
        }
    }
}

static void draw_label(const struct legend *legend, int centre, int degrees)
{
    int backwards[8];
    int count = 0;
    for (int rest = max_int(degrees, -degrees); rest > 0 || count == 0; rest /= 10) {
        backwards[count++] = rest % 10;
    }
    if (degrees < 0) {
        backwards[count++] = MINUS;
    }
    for (int left = centre - count * ADVANCE / 2 + 1; count > 0; left += ADVANCE) {
        draw_glyph(legend, left, backwards[--count]);
    }
    fill(legend, (struct spot){centre, MARGIN + BAR_HEIGHT}, 1, 1, pixel_of(INK));
}

static int width_at(int stop_pitch)
{
    return BAR_LEFT + (HEAT_STOPS - 1) * stop_pitch + RIGHT_OF_BAR;
}

void draw_heat_legend(const struct surface *surface)
{
    const int fitting =
        min_int(surface->width / PIXELS_ACROSS_PER_DOT, surface->height / 8 / HEIGHT);
    const struct legend legend = {surface, max_int(fitting, 1)};
    const int stops_per_label = surface->width < width_at(LABEL_PITCH) ? 2 : 1;
    const int pitch = LABEL_PITCH / stops_per_label;
    if (surface->width < width_at(pitch) || surface->height < 4 * HEIGHT) {
        return;
    }
    fill(&legend, (struct spot){0, 0}, width_at(pitch), HEIGHT, pixel_of(PAPER));
    const int length = (HEAT_STOPS - 1) * pitch;
    for (int along = 0; along <= length; along++) {
        const struct color_stop *low = &heat_scale[along / pitch];
        const struct color_stop *high = along < length ? low + 1 : low;
        fill(&legend, (struct spot){BAR_LEFT + along, MARGIN}, 1, BAR_HEIGHT,
             mix_pixels(pixel_of(low->color), pixel_of(high->color),
                        along % pitch * OPAQUE / pitch));
        if (along % LABEL_PITCH == 0) {
            draw_label(&legend, BAR_LEFT + along, low->degrees);
        }
    }
    draw_glyph(&legend, BAR_LEFT + length + 3 * ADVANCE - 1, DEGREE);
    draw_glyph(&legend, BAR_LEFT + length + 4 * ADVANCE - 1, CELSIUS);
}
