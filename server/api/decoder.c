#include "base/memory.h"
#include "base/numbers.h"
#include "codec/frame/frame_decoder.h"
#include "codec/frame/frame_deflate.h"
#include "export.h"

struct st_decoder {
    struct frame_decoder frames;
    struct buffer body;
};

struct st_decoder *st_decoder_create(int width, int height, struct st_error *error)
{
    if (min_int(width, height) < 1 || max_int(width, height) > MAX_SIDE) {
        struct error cause;
        error_set(&cause, "out_of_range", "a picture of %dx%d: each side must be from 1 to %d",
                  width, height, MAX_SIDE);
        export_error(error, &cause);
        return NULL;
    }
    struct st_decoder *decoder = allocate(1, sizeof *decoder);
    decoder->frames = frame_decoder_create(width, height);
    return decoder;
}

void st_decoder_destroy(struct st_decoder *decoder)
{
    if (decoder != NULL) {
        frame_decoder_free(&decoder->frames);
        buffer_free(&decoder->body);
        free(decoder);
    }
}

static bool decode(struct st_decoder *decoder, struct bytes frame, struct error *error)
{
    struct frame_header header;
    if (!frame_read_header(frame, &header, &(struct bytes){0}, error)) {
        return false;
    }
    /* The body of another kind is not even inflated: a picture's limit does not apply to it. */
    if (!frame_has_picture(&header)) {
        return true;
    }
    const struct picture *picture = &decoder->frames.picture;
    const size_t limit = frame_body_limit(picture->width, picture->height);
    return frame_unpack(frame, limit, &header, &decoder->body, error) &&
           frame_decoder_apply(&decoder->frames, &header, buffer_bytes(&decoder->body), error);
}

bool st_decoder_apply(struct st_decoder *decoder, const void *frame, size_t size,
                      struct st_error *error)
{
    struct error cause;
    return decode(decoder, (struct bytes){frame, size}, &cause) || export_error(error, &cause);
}

struct st_picture st_decoder_picture(const struct st_decoder *decoder)
{
    return export_picture(&decoder->frames.picture, decoder->frames.tick);
}

void st_decoder_temperatures(const struct st_decoder *decoder, int16_t *tenths)
{
    const struct picture *picture = &decoder->frames.picture;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            *tenths++ = (int16_t)heat_layer_estimate(&decoder->frames.heat, picture, x, y);
        }
    }
}
