#include "render/renderer.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "render/glow.h"
#include "render/heat_view.h"
#include "sim/dice.h"

enum {
    SHADE_BITS = 4,
    SHADES = 1 << SHADE_BITS,
    TILE =
        128, /* textures repeat after this many cells: too far to notice, and small for a cache */
    TICKS_PER_FLICKER = 4,
    BLOCK = sizeof(uint64_t), /* cells that one test can find empty */
};

/* How one material turns a place in the tile into a pixel. */
struct look {
    uint32_t pixels[SHADES];
    uint32_t shift;      /* to its texture's bits in the tile */
    uint32_t phase_mask; /* all ones if its shades cycle with the tick */
    bool shines;
};

struct renderer {
    struct look looks[MATERIAL_IDS];
    uint16_t tile[TILE][TILE]; /* the shade of each texture, side by side */
    struct glow *glow;
    struct heat_palette heat_palette;
};

_Static_assert(TEXTURE_SHINE <= 16 / SHADE_BITS, "each texture before it needs bits in the tile");

static int speckle(enum texture texture, int x, int y)
{
    return dice_below(dice_at(dice_mix(0, texture), x % TILE, y % TILE), SHADES);
}

/* Wide, flat patches that blend into each other, with a little dither at their edges. */
static int smooth_shade(int x, int y)
{
    enum { WIDE = 16, HIGH = 4, DITHER = 4 };
    const int across = x % WIDE;
    const int down = y % HIGH;
    int sum = 0;
    for (int right = 0; right <= 1; right++) {
        for (int below = 0; below <= 1; below++) {
            sum += (right ? across : WIDE - across) * (below ? down : HIGH - down) *
                   speckle(TEXTURE_SMOOTH, x - across + right * WIDE, y - down + below * HIGH);
        }
    }
    const int dither = speckle(TEXTURE_GRAIN, x, y) * DITHER / SHADES - 1;
    return clamp_int(sum / (WIDE * HIGH) + dither, 0, SHADES - 1);
}

/* Each row's streaks start somewhere else, or they would line up like bricks. */
static int streak_shade(int x, int y)
{
    enum { LENGTH = 8 };
    const int along = x + speckle(TEXTURE_GRAIN, 0, y);
    return speckle(TEXTURE_STREAK, along - along % LENGTH, y);
}

static uint16_t shades_at(int x, int y)
{
    return (uint16_t)(speckle(TEXTURE_GRAIN, x, y) << TEXTURE_GRAIN * SHADE_BITS |
                      smooth_shade(x, y) << TEXTURE_SMOOTH * SHADE_BITS |
                      streak_shade(x, y) << TEXTURE_STREAK * SHADE_BITS |
                      speckle(TEXTURE_FLICKER, x, y) << TEXTURE_FLICKER * SHADE_BITS);
}

static struct look look_of(const struct material *material, int color_count)
{
    const bool shines = material->texture == TEXTURE_SHINE;
    struct look look = {
        .shines = shines,
        .shift = (shines ? TEXTURE_SMOOTH : material->texture) * SHADE_BITS,
        .phase_mask = material->texture == TEXTURE_FLICKER ? UINT32_MAX : 0,
    };
    for (int shade = 0; shade < SHADES; shade++) {
        look.pixels[shade] = pixel_of(material->colors[shade * color_count / SHADES]);
    }
    return look;
}

struct renderer *renderer_create(const struct material *materials)
{
    struct renderer *renderer = allocate(1, sizeof *renderer);
    for (int id = 0; id < MATERIAL_IDS; id++) {
        /* The background is flat, which lets draw_row() fill it without looking anything up. */
        renderer->looks[id] = look_of(&materials[id], id == EMPTY ? 1 : materials[id].color_count);
    }
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            renderer->tile[y][x] = shades_at(x, y);
        }
    }
    renderer->glow = glow_create(materials);
    heat_palette_fill(&renderer->heat_palette);
    return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
    if (renderer != NULL) {
        glow_destroy(renderer->glow);
        free(renderer);
    }
}

static bool is_empty_block(const uint8_t *cells)
{
    uint64_t block;
    memcpy(&block, cells, sizeof block);
    return block == 0;
}

/* Tells whether any of it shines. */
static bool draw_row(const struct look *looks, const uint16_t *shades, uint32_t phase,
                     const uint8_t *cells, int width, uint32_t *pixels)
{
    const uint32_t background = looks[EMPTY].pixels[0];
    bool shines = false;
    for (int start = 0; start < width; start += BLOCK) {
        if (start + BLOCK <= width && is_empty_block(&cells[start])) {
            for (int i = 0; i < BLOCK; i++) {
                pixels[start + i] = background;
            }
            continue;
        }
        const int end = min_int(start + BLOCK, width);
        for (int x = start; x < end; x++) {
            const struct look *look = &looks[cells[x]];
            const uint32_t shade = (shades[x % TILE] >> look->shift) + (phase & look->phase_mask);
            pixels[x] = look->pixels[shade % SHADES];
            shines |= look->shines;
        }
    }
    return shines;
}

void renderer_draw(struct renderer *renderer, const struct render_input *input, uint32_t *pixels)
{
    const struct picture *picture = input->picture;
    if (input->view == VIEW_HEAT) {
        draw_heat_view(&renderer->heat_palette, picture, input->heat, pixels);
        return;
    }
    const uint32_t phase = (uint32_t)(input->tick / TICKS_PER_FLICKER);
    bool shines = false;
    for (int y = 0; y < picture->height; y++) {
        const size_t first = (size_t)y * (size_t)picture->width;
        shines |= draw_row(renderer->looks, renderer->tile[y % TILE], phase, &picture->cells[first],
                           picture->width, &pixels[first]);
    }
    if (shines) {
        glow_draw_lamps(renderer->glow, picture, pixels);
    }
    glow_draw(renderer->glow, picture, input->heat, pixels);
}
