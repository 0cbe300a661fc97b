#include "render/png.h"

#include <spng.h>

#include "base/memory.h"
#include "render/figures.h"
#include "render/renderer.h"

static int append(spng_ctx *context, void *png, void *data, size_t size)
{
    (void)context;
    put_bytes(png, data, size);
    return SPNG_OK;
}

static int encode(struct buffer *png, const struct picture *picture, const uint32_t *pixels)
{
    struct spng_ihdr header = {
        .width = (uint32_t)picture->width,
        .height = (uint32_t)picture->height,
        .bit_depth = 8,
        .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    int status = spng_set_png_stream(context, append, png);
    if (status == SPNG_OK) {
        status = spng_set_ihdr(context, &header);
    }
    if (status == SPNG_OK) {
        /* Filters suit photographs. They would turn a speckle of a few colours into many. */
        status = spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    }
    if (status == SPNG_OK) {
        status = spng_encode_image(context, pixels, picture_size(picture) * PIXEL_SIZE,
                                   SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    }
    spng_ctx_free(context);
    return status;
}

bool png_write(struct buffer *png, const struct picture *picture, const struct figures *figures,
               const struct material *materials, uint64_t tick, struct error *error)
{
    uint32_t *pixels = allocate(picture_size(picture), PIXEL_SIZE);
    struct renderer *renderer = renderer_create(materials);
    renderer_draw(renderer, picture, tick, pixels);
    renderer_destroy(renderer);
    draw_figures(&(struct surface){picture->width, picture->height, pixels}, figures);
    const int status = encode(png, picture, pixels);
    free(pixels);
    return status == SPNG_OK ||
           FAIL(error, "png_failed", "cannot encode the PNG: %s", spng_strerror(status));
}
