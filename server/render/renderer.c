#include "render/renderer.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "render/glow.h"
#include "render/heat_view.h"
#include "sim/dice.h"

enum {
    SHADES = 16,
    TILED_TEXTURES = TEXTURE_SHINE, /* those before it; it borrows that of TEXTURE_SMOOTH */
    TILE =
        128, /* textures repeat after this many cells: too far to notice, and small for a cache */
    TICKS_PER_FLICKER = 4,
    BLOCK = sizeof(uint64_t), /* cells that one test can find all alike */
};

/* How one material turns a place in the tile into a pixel. */
struct look {
    uint32_t pixels[SHADES];
    uint8_t texture;
    bool shines;
};

struct renderer {
    struct look looks[MATERIAL_IDS];
    uint8_t tile[TILE][TILED_TEXTURES][TILE]; /* a shade for each row, texture and column */
    uint64_t phase;                           /* by which what flickers has cycled its shades */
    struct glow *glow;
    struct heat_palette heat_palette;
};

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

static int shade_at(enum texture texture, int x, int y)
{
    if (texture == TEXTURE_SMOOTH) {
        return smooth_shade(x, y);
    }
    return texture == TEXTURE_STREAK ? streak_shade(x, y) : speckle(texture, x, y);
}

static struct look look_of(const struct material *material, int color_count)
{
    const bool shines = material->texture == TEXTURE_SHINE;
    struct look look = {.shines = shines, .texture = shines ? TEXTURE_SMOOTH : material->texture};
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
        for (enum texture texture = 0; texture < (int)TILED_TEXTURES; texture++) {
            for (int x = 0; x < TILE; x++) {
                renderer->tile[y][texture][x] = (uint8_t)shade_at(texture, x, y);
            }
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

/* Turns the shades of what flickers on, or back, to this phase. */
static void cycle_flickers(struct renderer *renderer, uint64_t phase)
{
    const uint64_t turn = (phase - renderer->phase) % SHADES;
    renderer->phase = phase;
    for (struct look *look = renderer->looks; look < renderer->looks + MATERIAL_IDS; look++) {
        if (look->texture == TEXTURE_FLICKER) {
            const struct look before = *look;
            for (int shade = 0; shade < SHADES; shade++) {
                look->pixels[shade] = before.pixels[(shade + turn) % SHADES];
            }
        }
    }
}

static bool is_all_alike(const uint8_t *cells)
{
    uint64_t block;
    memcpy(&block, cells, sizeof block);
    return block << 8 == (block & ~(uint64_t)UINT8_MAX);
}

/* `shades` is the place of the first cell in the tile's first texture. Tells whether any shines. */
static inline bool draw_cells(const struct look *looks, const uint8_t *shades, const uint8_t *cells,
                              int count, uint32_t *restrict pixels)
{
    bool shines = false;
    for (int i = 0; i < count; i++) {
        const struct look *look = &looks[cells[i]];
        pixels[i] = look->pixels[shades[look->texture * TILE + i]];
        shines |= look->shines;
    }
    return shines;
}

/* The same for a block, which mostly holds one material. */
static inline bool draw_block(const struct look *looks, const uint8_t *shades, const uint8_t *cells,
                              uint32_t *restrict pixels)
{
    if (!is_all_alike(cells)) {
        return draw_cells(looks, shades, cells, BLOCK, pixels);
    }
    const struct look *look = &looks[*cells];
    shades += (size_t)look->texture * TILE;
    if (*cells == EMPTY) {
        for (int i = 0; i < BLOCK; i++) {
            pixels[i] = look->pixels[0];
        }
    } else {
#pragma GCC unroll 8
        for (int i = 0; i < BLOCK; i++) {
            pixels[i] = look->pixels[shades[i]];
        }
    }
    return look->shines;
}

static bool draw_row(const struct look *looks, const uint8_t *shades, const uint8_t *cells,
                     unsigned width, uint32_t *pixels)
{
    bool shines = false;
    unsigned x = 0;
    for (; x + BLOCK <= width; x += BLOCK) {
        shines |= draw_block(looks, &shades[x % TILE], &cells[x], &pixels[x]);
    }
    return draw_cells(looks, &shades[x % TILE], &cells[x], (int)(width - x), &pixels[x]) || shines;
}

void renderer_draw(struct renderer *renderer, const struct render_input *input, uint32_t *pixels)
{
    const struct picture *picture = input->picture;
    if (input->view == VIEW_HEAT) {
        draw_heat_view(&renderer->heat_palette, picture, input->heat, pixels);
        return;
    }
    cycle_flickers(renderer, input->tick / TICKS_PER_FLICKER);
    glow_begin(renderer->glow, picture);
    for (int y = 0; y < picture->height; y++) {
        const size_t first = (size_t)y * (size_t)picture->width;
        if (draw_row(renderer->looks, (const uint8_t *)renderer->tile[y % TILE],
                     &picture->cells[first], (unsigned)picture->width, &pixels[first])) {
            glow_add_lamps(renderer->glow, picture, y);
        }
    }
    glow_draw(renderer->glow, picture, input->heat, pixels);
}
