#include "render/png.h"

#include <spng.h>

#include "base/memory.h"
#include "render/figures.h"

static int append(spng_ctx *context, void *png, void *data, size_t size)
{
    (void)context;
    put_bytes(png, data, size);
    return SPNG_OK;
}

bool png_encode(struct buffer *png, const struct surface *surface, struct error *error)
{
    struct spng_ihdr header = {
        .width = (uint32_t)surface->width,
        .height = (uint32_t)surface->height,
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
        status = spng_encode_image(context, surface->pixels,
                                   (size_t)surface->width * surface->height * PIXEL_SIZE,
                                   SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    }
    spng_ctx_free(context);
    return status == SPNG_OK ||
           FAIL(error, "png_failed", "cannot encode the PNG: %s", spng_strerror(status));
}

bool png_write(struct buffer *png, const struct render_input *input, const struct figures *figures,
               const struct material *materials, struct error *error)
{
    const struct picture *picture = input->picture;
    uint32_t *pixels = allocate(picture_size(picture), PIXEL_SIZE);
    struct renderer *renderer = renderer_create(materials);
    renderer_draw(renderer, input, pixels);
    renderer_destroy(renderer);
    const struct surface surface = {picture->width, picture->height, pixels};
    draw_figures(&surface, figures);
    const bool is_encoded = png_encode(png, &surface, error);
    free(pixels);
    return is_encoded;
}
