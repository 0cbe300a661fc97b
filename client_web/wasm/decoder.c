/* The frame decoder and the renderer, for decoder.js. An instance of the module follows one
   connection and is then dropped whole, so nothing here is ever freed. */
#include "base/memory.h"
#include "codec/frame/frame_decoder.h"
#include "export.h"
#include "render/figures.h"
#include "render/heat_view.h"
#include "render/renderer.h"
#include "shown.h"

static struct material materials[MATERIAL_IDS];
static struct renderer *renderer;
static uint32_t *pixels;
static struct frame_decoder decoder;
static struct heat_picture heat;
static bool is_heat_current;
static struct buffer input;
static struct frame_header header;
static struct error error;

const struct cursors *shown_cursors(void)
{
    return &decoder.cursors;
}

/* Describes a material, before decoder_open(). */
EXPORT(void, material_add_color, (uint8_t id, enum texture texture, uint32_t color))
{
    struct material *material = &materials[id];
    material->texture = texture;
    if (material->color_count < MAX_COLORS) {
        material->colors[material->color_count++] = color;
    }
}

EXPORT(void, decoder_open, (int width, int height))
{
    decoder = frame_decoder_create(width, height);
    renderer = renderer_create(materials);
    pixels = allocate(picture_size(&decoder.picture), PIXEL_SIZE);
}

/* Where the caller writes the `size` bytes that the next call reads. */
EXPORT(uint8_t *, decoder_input, (size_t size))
{
    input.size = 0;
    return buffer_extend(&input, size);
}

/* Reads the input as a frame. Returns where its body starts, or 0 on failure. */
EXPORT(size_t, decoder_read_header, (void))
{
    struct bytes body;
    return frame_read_header(buffer_bytes(&input), &header, &body, &error) ? input.size - body.size
                                                                           : 0;
}

EXPORT(int, header_kind, (void))
{
    return header.kind;
}

EXPORT(uint64_t, header_tick, (void))
{
    return header.tick;
}

EXPORT(uint64_t, header_span, (void))
{
    return header.span;
}

EXPORT(uint64_t, header_checksum, (void))
{
    return header.checksum;
}

EXPORT(bool, header_is_deflated, (void))
{
    return header.deflated;
}

/* Applies the input as the inflated body of the frame whose header was read last. */
EXPORT(bool, decoder_apply, (void))
{
    is_heat_current = false;
    return frame_decoder_apply(&decoder, &header, buffer_bytes(&input), &error);
}

EXPORT(const char *, decoder_error, (void))
{
    return error.message;
}

EXPORT(uint64_t, decoder_tick, (void))
{
    return decoder.tick;
}

EXPORT(uint64_t, decoder_checksum, (void))
{
    return decoder.checksum;
}

/* `ticks_later` moves the wind's streaks on from the last frame. */
EXPORT(const uint32_t *, decoder_draw, (enum view view, bool shows_wind, int ticks_later))
{
    const struct surface surface = {decoder.picture.width, decoder.picture.height, pixels};
    if (!is_heat_current) {
        heat_layer_expand(&decoder.heat, &decoder.picture, &heat);
        is_heat_current = true;
    }
    renderer_draw(renderer, &(struct render_input){&decoder.picture, &heat, decoder.tick, view},
                  pixels);
    if (shows_wind) {
        draw_wind(&surface, &decoder.picture, &decoder.figures.wind, ticks_later);
    }
    draw_figures(&surface, &decoder.figures);
    return pixels;
}

/* Adds the heat view's legend to what was drawn last. */
EXPORT(void, decoder_draw_legend, (void))
{
    draw_heat_legend(&(struct surface){decoder.picture.width, decoder.picture.height, pixels});
}

EXPORT(int, decoder_nearest_node, (int x, int y))
{
    return figures_nearest_node(&decoder.figures, x, y);
}

EXPORT(int, decoder_node_cell, (int row))
{
    return figures_node_cell(&decoder.figures, row);
}

EXPORT(bool, decoder_is_pinned_near, (int x, int y, int radius))
{
    return figures_is_pinned_near(&decoder.figures, x, y, radius);
}

/* The cell must be within the picture. */
EXPORT(int, decoder_material_at, (int x, int y))
{
    return decoder.picture.cells[y * decoder.picture.width + x];
}

/* Likewise. In tenths of a degree. */
EXPORT(int, decoder_temperature_at, (int x, int y))
{
    return heat_layer_estimate(&decoder.heat, &decoder.picture, x, y);
}
