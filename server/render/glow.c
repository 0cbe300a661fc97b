#include "render/glow.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "render/heat_view.h"
#include "render/light.h"

enum {
    FIRST_GLOW = 480, /* °C */
    FULL_GLOW = 780,  /* from here on nothing shows of a material's own colour */
    STEP_BITS = 6,    /* of tenths of a degree */
    STEPS = 320,
    LAMP_EMISSION = 200,
    GREEN = 1,
};

static const struct color_stop incandescence[] = {
    {FIRST_GLOW, 0x500a06}, {700, 0x981408},  {900, 0xd8340e},  {1100, 0xf85c12},
    {1300, 0xff9426},       {1550, 0xffd060}, {1900, 0xfff4c8}, {2400, 0xffffff},
};

/* Every other channel of a block's pixels in one row. */
typedef uint16_t channels __attribute__((vector_size(LIGHT_BLOCK * PIXEL_SIZE)));
typedef int16_t signed_channels __attribute__((vector_size(sizeof(channels))));

/* Full light keeps so many 128ths of a surface's own colour, and adds so much haze even to black.
 */
struct tint {
    uint8_t reflection[LIGHT_BLOCK][PIXEL_SIZE];
    uint8_t haze[LIGHT_BLOCK][PIXEL_SIZE];
};
#define FOR_A_BLOCK(...)                             \
    {                                                \
        {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, \
        {                                            \
            __VA_ARGS__                              \
        }                                            \
    }
static const struct tint firelight = {FOR_A_BLOCK(135, 85, 40, 128), FOR_A_BLOCK(136, 50, 10, 0)};
static const struct tint lamplight = {FOR_A_BLOCK(190, 180, 145, 128),
                                      FOR_A_BLOCK(170, 150, 96, 0)};

struct glow {
    struct step_look {
        uint32_t pixel;
        int opacity;
        int emission;
    } steps[STEPS];
    bool is_flame[MATERIAL_IDS]; /* its own colours are already those of its heat */
    bool shines[MATERIAL_IDS];
    uint8_t usual_green[MATERIAL_IDS]; /* a cell with more glows brighter, which keeps textures */
    struct light light;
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
        light_free(&glow->light);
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

/* Whether any of a block's four temperatures is above the threshold, which is positive. */
static bool is_any_above(const int16_t *tenths, int threshold)
{
    const uint64_t each = UINT64_MAX / UINT16_MAX;
    uint64_t block;
    memcpy(&block, tenths, sizeof block);
    const uint64_t carries = (block & each * INT16_MAX) + each * (uint64_t)(INT16_MAX - threshold);
    return (carries & ~block & each << 15) != 0;
}

static void add_hot_cells(struct glow *glow, const int16_t *tenths, int width, int threshold, int y)
{
    for (int start = 0; start < width; start += LIGHT_BLOCK) {
        if (start + LIGHT_BLOCK <= width && !is_any_above(&tenths[start], threshold)) {
            continue;
        }
        int emission = 0;
        for (int x = start; x < min_int(start + LIGHT_BLOCK, width); x++) {
            if (tenths[x] > threshold) {
                emission += glow->steps[step_of(tenths[x] - threshold)].emission;
            }
        }
        if (emission > 0) {
            light_emission(&glow->light, y)[start / LIGHT_BLOCK] += emission;
        }
    }
}

static channels load_channels(const void *bytes)
{
    channels loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/* In 256ths. */
static channels lit_channels(channels own, channels reflection, channels haze, channels light)
{
    const channels sum = (own * reflection >> 7) + haze;
    const channels full = (sum | (channels)((signed_channels)sum > UINT8_MAX)) & UINT8_MAX;
    return (own << 8) + (full - own) * light;
}

/* `level` is the block's, between those of its neighbours. */
static inline void light_block(uint32_t *pixels, const uint16_t *level, channels reflection,
                               channels haze)
{
    const channels light = (level[-1] * (channels){3, 3, 1, 1, 0, 0, 0, 0} +
                            level[0] * (channels){5, 5, 7, 7, 7, 7, 5, 5} +
                            level[1] * (channels){0, 0, 0, 0, 1, 1, 3, 3}) /
                           (4 * LIGHT_BLOCK * LIGHT_BLOCK);
    const channels own = load_channels(pixels);
    const channels even =
        lit_channels(own & UINT8_MAX, reflection & UINT8_MAX, haze & UINT8_MAX, light);
    const channels odd = lit_channels(own >> 8, reflection >> 8, haze >> 8, light);
    const channels lit = even >> 8 | (odd & 0xff00);
    memcpy(pixels, &lit, sizeof lit);
}

/* `pixels` has room for whole blocks. */
static void light_row(const struct light *light, const struct tint *tint, int y, uint32_t *pixels)
{
    const channels reflection = load_channels(tint->reflection);
    const channels haze = load_channels(tint->haze);
    const uint16_t *level = light_levels(light, y);
    for (const uint16_t *end = level + light->columns; level < end;
         level++, pixels += LIGHT_BLOCK) {
        if ((level[-1] | level[0] | level[1]) != 0) {
            light_block(pixels, level, reflection, haze);
        }
    }
}

static uint32_t glowing(const struct glow *glow, uint32_t unlit, uint32_t lit, uint8_t material,
                        int excess)
{
    enum { TENTHS_PER_GREEN = 25 };
    if (glow->is_flame[material]) {
        return unlit;
    }
    const int grain = ((const uint8_t *)&unlit)[GREEN] - glow->usual_green[material];
    const uint32_t color = glow->steps[step_of(excess + grain * TENTHS_PER_GREEN)].pixel;
    return mix_pixels(lit, color, glow->steps[step_of(excess)].opacity);
}

static void draw_hot_cells(struct glow *glow, const struct picture *picture,
                           const struct heat_picture *heat, int y, const uint32_t *unlit,
                           uint32_t *lit)
{
    const int16_t *tenths = heat_picture_row(heat, picture, y);
    const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
    const int *emitted = light_emission(&glow->light, y);
    const int threshold = threshold_of(heat);
    const int width = tenths != NULL ? picture->width : 0;
    for (int start = 0; start < width; start += LIGHT_BLOCK) {
        if (*emitted++ == 0) {
            continue;
        }
        for (int x = start; x < min_int(start + LIGHT_BLOCK, width); x++) {
            if (tenths[x] > threshold) {
                lit[x] = glowing(glow, unlit[x], lit[x], cells[x], tenths[x] - threshold);
            }
        }
    }
}

static void draw_light(struct glow *glow, const struct picture *picture,
                       const struct heat_picture *heat, const struct tint *tint, uint32_t *pixels)
{
    if (!glow->light.is_on) {
        return;
    }
    light_spread(&glow->light);
    const size_t row_size = (size_t)picture->width * PIXEL_SIZE;
    uint32_t *lit = allocate((size_t)glow->light.columns * LIGHT_BLOCK, PIXEL_SIZE);
    for (int y = 0; y < picture->height; y++, pixels += picture->width) {
        if (light_reaches(&glow->light, y)) {
            memcpy(lit, pixels, row_size);
            light_row(&glow->light, tint, y, lit);
            draw_hot_cells(glow, picture, heat, y, pixels, lit);
            memcpy(pixels, lit, row_size);
        }
    }
    free(lit);
}

void glow_begin(struct glow *glow, const struct picture *picture)
{
    light_clear(&glow->light, picture);
}

void glow_add_lamps(struct glow *glow, const struct picture *picture, int y)
{
    const uint8_t *cells = &picture->cells[(size_t)y * picture->width];
    int *emitted = light_emission(&glow->light, y);
    for (unsigned x = 0; x < (unsigned)picture->width; x++) {
        if (glow->shines[cells[x]]) {
            emitted[x / LIGHT_BLOCK] += LAMP_EMISSION;
        }
    }
}

void glow_draw(struct glow *glow, const struct picture *picture, const struct heat_picture *heat,
               uint32_t *pixels)
{
    static const struct heat_picture cold;
    draw_light(glow, picture, &cold, &lamplight, pixels);
    light_clear(&glow->light, picture);
    for (int y = 0; y < picture->height; y++) {
        const int16_t *tenths = heat_picture_row(heat, picture, y);
        if (tenths != NULL) {
            add_hot_cells(glow, tenths, picture->width, threshold_of(heat), y);
        }
    }
    draw_light(glow, picture, heat, &firelight, pixels);
}
