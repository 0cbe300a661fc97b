/* Light is worked out on a grid of blocks: what each block gives off is blurred twice, into a
   tight halo and a wide wash, and blended back over the cells. Nothing casts a shadow. */
#include "render/glow.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "render/heat_view.h"

enum {
    FIRST_GLOW = 480, /* °C */
    FULL_GLOW = 780,  /* from here on nothing shows of a material's own colour */
    STEP_BITS = 6,    /* of tenths of a degree */
    STEPS = 320,
    BLOCK = 4,
    HALO_RADIUS = 1, /* in blocks */
    WASH_RADIUS = 5,
    HALF_LIGHT = 900, /* so much blurred emission gives half of the fullest light */
    LAMP_EMISSION = 200,
    GREEN = 1,
    CHANNELS = 3,
};

static const struct color_stop incandescence[] = {
    {FIRST_GLOW, 0x500a06}, {700, 0x981408},  {900, 0xd8340e},  {1100, 0xf85c12},
    {1300, 0xff9426},       {1550, 0xffd060}, {1900, 0xfff4c8}, {2400, 0xffffff},
};

/* Full light keeps so many 256ths of a surface's own colour, and adds so much haze even to black.
 */
struct tint {
    int reflection[CHANNELS];
    int haze[CHANNELS];
};
static const struct tint firelight = {{270, 170, 80}, {136, 50, 10}};
static const struct tint lamplight = {{380, 360, 290}, {170, 150, 96}};

struct glow {
    struct step_look {
        uint32_t pixel;
        int opacity;
        int emission;
    } steps[STEPS];
    bool is_flame[MATERIAL_IDS]; /* its own colours are already those of its heat */
    bool shines[MATERIAL_IDS];
    uint8_t usual_green[MATERIAL_IDS]; /* a cell with more glows brighter, which keeps textures */
    int columns;
    int rows;
    int *grids; /* the four below, in one allocation */
    size_t capacity;
    int *emitted;
    int *light;
    int *halo;
    int *scratch;
};

struct glow *glow_create(const struct material *materials)
{
    struct glow *glow = allocate(1, sizeof *glow);
    for (int step = 0; step < STEPS; step++) {
        const int excess = (step << STEP_BITS) / TENTHS_PER_DEGREE;
        glow->steps[step] = (struct step_look){
            pixel_on_scale(incandescence, COUNT_OF(incandescence), FIRST_GLOW + excess),
            .opacity = min_int(excess * OPAQUE / (FULL_GLOW - FIRST_GLOW), OPAQUE),
            .emission = min_int(1 + excess * excess / 1536, 100 + excess / 8),
        };
    }
    for (int id = 0; id < MATERIAL_IDS; id++) {
        glow->is_flame[id] = materials[id].texture == TEXTURE_FLICKER;
        glow->shines[id] = materials[id].texture == TEXTURE_SHINE;
        glow->usual_green[id] = (uint8_t)(materials[id].colors[0] >> 8);
    }
    return glow;
}

void glow_destroy(struct glow *glow)
{
    if (glow != NULL) {
        free(glow->grids);
        free(glow);
    }
}

/* In a world that is red-hot throughout, only what is hotter still stands out. */
static int threshold_of(const struct heat_picture *heat)
{
    return max_int(FIRST_GLOW * TENTHS_PER_DEGREE, heat->ambient);
}

static int step_of(int excess_tenths)
{
    return min_int(max_int(excess_tenths, 0) >> STEP_BITS, STEPS - 1);
}

static void clear_grids(struct glow *glow, const struct picture *picture)
{
    glow->columns = (picture->width + BLOCK - 1) / BLOCK;
    glow->rows = (picture->height + BLOCK - 1) / BLOCK;
    const size_t size = (size_t)glow->columns * glow->rows;
    glow->grids = reserve(glow->grids, &glow->capacity, 4 * size, sizeof *glow->grids);
    glow->emitted = glow->grids;
    glow->light = glow->emitted + size;
    glow->halo = glow->light + size;
    glow->scratch = glow->halo + size;
    memset(glow->emitted, 0, size * sizeof *glow->emitted);
}

/* False if nothing glows. */
static bool gather_emission(struct glow *glow, const struct picture *picture,
                            const struct heat_picture *heat)
{
    const int threshold = threshold_of(heat);
    bool is_any = false;
    clear_grids(glow, picture);
    for (int y = 0; y < picture->height; y++) {
        const int16_t *tenths = heat_picture_row(heat, picture, y);
        int *emitted = &glow->emitted[(size_t)(y / BLOCK) * glow->columns];
        const unsigned width = tenths != NULL ? (unsigned)picture->width : 0;
        for (unsigned x = 0; x < width; x++) {
            if (tenths[x] > threshold) {
                emitted[x / BLOCK] += glow->steps[step_of(tenths[x] - threshold)].emission;
                is_any = true;
            }
        }
    }
    return is_any;
}

static void gather_lamps(struct glow *glow, const struct picture *picture)
{
    clear_grids(glow, picture);
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
        int *emitted = &glow->emitted[(size_t)(y / BLOCK) * glow->columns];
        for (unsigned x = 0; x < (unsigned)picture->width; x++) {
            if (glow->shines[cells[x]]) {
                emitted[x / BLOCK] += LAMP_EMISSION;
            }
        }
    }
}

/* Sums each value with those within `radius` along its line, and writes lines as columns. */
static void sum_and_transpose(const int *from, int *to, int length, int lines, int radius)
{
    for (int line = 0; line < lines; line++, from += length) {
        int sum = 0;
        for (int i = -radius; i < length; i++) {
            sum += i + radius < length ? from[i + radius] : 0;
            sum -= i > radius ? from[i - radius - 1] : 0;
            if (i >= 0) {
                to[i * lines + line] = sum;
            }
        }
    }
}

static void sum_squares(const struct glow *glow, const int *from, int *to, int radius)
{
    sum_and_transpose(from, glow->scratch, glow->columns, glow->rows, radius);
    sum_and_transpose(glow->scratch, to, glow->rows, glow->columns, radius);
}

/* Light levels off towards OPAQUE, so that a candle shows and a lake of lava does not blind. */
static void spread_light(const struct glow *glow)
{
    enum {
        HALO_AREA = (2 * HALO_RADIUS + 1) * (2 * HALO_RADIUS + 1),
        WASH_AREA = (2 * WASH_RADIUS + 1) * (2 * WASH_RADIUS + 1),
    };
    sum_squares(glow, glow->emitted, glow->halo, HALO_RADIUS);
    sum_squares(glow, glow->halo, glow->light, WASH_RADIUS);
    sum_squares(glow, glow->light, glow->light, WASH_RADIUS);
    for (int i = 0; i < glow->columns * glow->rows; i++) {
        const int sum = glow->halo[i] / HALO_AREA / 2 +
                        glow->light[i] / (HALO_AREA * WASH_AREA * WASH_AREA / 2);
        glow->light[i] = sum > 0 ? sum * OPAQUE / (sum + HALF_LIGHT) : 0;
    }
}

static uint32_t fully_lit(uint32_t pixel, const struct tint *tint)
{
    uint8_t rgba[PIXEL_SIZE];
    memcpy(rgba, &pixel, sizeof pixel);
#pragma GCC unroll 3
    for (int i = 0; i < CHANNELS; i++) {
        rgba[i] =
            (uint8_t)min_int(rgba[i] * tint->reflection[i] / OPAQUE + tint->haze[i], UINT8_MAX);
    }
    memcpy(&pixel, rgba, sizeof pixel);
    return pixel;
}

static uint32_t lit(uint32_t pixel, const struct tint *tint, int light)
{
    return mix_pixels(pixel, fully_lit(pixel, tint), light);
}

static uint32_t glowing(const struct glow *glow, uint32_t pixel, uint8_t material, int excess,
                        int light)
{
    enum { TENTHS_PER_GREEN = 25 };
    if (glow->is_flame[material]) {
        return pixel;
    }
    const int grain = ((const uint8_t *)&pixel)[GREEN] - glow->usual_green[material];
    const uint32_t color = glow->steps[step_of(excess + grain * TENTHS_PER_GREEN)].pixel;
    const int opacity = glow->steps[step_of(excess)].opacity;
    return opacity == OPAQUE ? color : mix_pixels(lit(pixel, &firelight, light), color, opacity);
}

/* The two blocks whose centres lie on either side of a cell, and the weight of the second. */
struct between {
    int first;
    int second;
    int weight; /* out of 2 × BLOCK */
};

static struct between between_blocks(int cell, int block_count)
{
    const int shifted = cell + BLOCK / 2;
    return (struct between){max_int(shifted / BLOCK - 1, 0),
                            min_int(shifted / BLOCK, block_count - 1), shifted % BLOCK * 2 + 1};
}

static int blend(int first, int second, int weight)
{
    return first * (2 * BLOCK - weight) + second * weight;
}

static void draw_row(const struct glow *glow, const struct picture *picture,
                     const struct heat_picture *heat, const struct tint *tint, int y,
                     uint32_t *pixels)
{
    const struct between down = between_blocks(y, glow->rows);
    const int *upper = &glow->light[(size_t)down.first * glow->columns];
    const int *lower = &glow->light[(size_t)down.second * glow->columns];
    const int *emitted = &glow->emitted[(size_t)(y / BLOCK) * glow->columns];
    const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
    const int16_t *tenths = heat_picture_row(heat, picture, y);
    const int threshold = threshold_of(heat);
    for (int start = -BLOCK / 2; start < picture->width; start += BLOCK) {
        const struct between across = between_blocks(start, glow->columns);
        const int left = blend(upper[across.first], lower[across.first], down.weight);
        const int right = blend(upper[across.second], lower[across.second], down.weight);
        if ((left | right | emitted[across.first] | emitted[across.second]) == 0) {
            continue;
        }
        const int end = min_int(start + BLOCK, picture->width);
        for (int x = max_int(start, 0); x < end; x++) {
            const int light = blend(left, right, (x - start) * 2 + 1) / (4 * BLOCK * BLOCK);
            pixels[x] = tenths != NULL && tenths[x] > threshold
                            ? glowing(glow, pixels[x], cells[x], tenths[x] - threshold, light)
                            : lit(pixels[x], tint, light);
        }
    }
}

static void draw_light(const struct glow *glow, const struct picture *picture,
                       const struct heat_picture *heat, const struct tint *tint, uint32_t *pixels)
{
    spread_light(glow);
    for (int y = 0; y < picture->height; y++) {
        draw_row(glow, picture, heat, tint, y, &pixels[(size_t)y * picture->width]);
    }
}

void glow_draw_lamps(struct glow *glow, const struct picture *picture, uint32_t *pixels)
{
    static const struct heat_picture cold;
    gather_lamps(glow, picture);
    draw_light(glow, picture, &cold, &lamplight, pixels);
}

void glow_draw(struct glow *glow, const struct picture *picture, const struct heat_picture *heat,
               uint32_t *pixels)
{
    if (heat->is_warm && gather_emission(glow, picture, heat)) {
        draw_light(glow, picture, heat, &firelight, pixels);
    }
}
