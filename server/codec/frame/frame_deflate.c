#include "codec/frame/frame_deflate.h"

#include <libdeflate.h>

#include "base/memory.h"

enum {
    LEVEL = 1, /* level 5 takes up to three times as long, and saves under a tenth */
    FIRST_BODY_SIZE = 1 << 16,
};

struct deflater {
    struct libdeflate_compressor *compressor;
    struct buffer output;
};

struct deflater *deflater_create(void)
{
    struct deflater *deflater = allocate(1, sizeof *deflater);
    deflater->compressor = libdeflate_alloc_compressor(LEVEL);
    if (deflater->compressor == NULL) {
        abort();
    }
    return deflater;
}

void deflater_destroy(struct deflater *deflater)
{
    if (deflater != NULL) {
        libdeflate_free_compressor(deflater->compressor);
        buffer_free(&deflater->output);
        free(deflater);
    }
}

void frame_pack(struct buffer *frame, struct deflater *deflater, struct frame_header header,
                struct bytes body)
{
    header.deflated = false;
    if (body.size > 0) {
        deflater->output.size = 0;
        uint8_t *output = buffer_extend(&deflater->output, body.size);
        /* Given one byte less than the body, libdeflate gives up unless it gains. */
        const size_t size = libdeflate_deflate_compress(deflater->compressor, body.data, body.size,
                                                        output, body.size - 1);
        if (size > 0) {
            header.deflated = true;
            body = (struct bytes){output, size};
        }
    }
    frame_put_header(frame, &header);
    put_bytes(frame, body.data, body.size);
}

static bool fail_too_large(size_t limit, struct error *error)
{
    return FAIL(error, "bad_frame", "the frame's body is over the limit of %zu bytes", limit);
}

static bool inflate(struct bytes packed, size_t limit, struct buffer *body, struct error *error)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (decompressor == NULL) {
        abort();
    }
    /* DEFLATE does not state its size, so the room doubles until it is enough. */
    enum libdeflate_result result = LIBDEFLATE_SUCCESS;
    size_t wanted = body->capacity > FIRST_BODY_SIZE ? body->capacity : FIRST_BODY_SIZE;
    size_t room = 0;
    size_t used = 0;
    size_t size = 0;
    do {
        room = wanted < limit ? wanted : limit;
        wanted *= 2;
        body->data = reserve(body->data, &body->capacity, room, 1);
        result = libdeflate_deflate_decompress_ex(decompressor, packed.data, packed.size,
                                                  body->data, room, &used, &size);
    } while (result == LIBDEFLATE_INSUFFICIENT_SPACE && room < limit);
    libdeflate_free_decompressor(decompressor);

    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        return fail_too_large(limit, error);
    }
    if (result != LIBDEFLATE_SUCCESS || used != packed.size) {
        return FAIL(error, "bad_frame", "the frame's body is not one whole DEFLATE stream");
    }
    body->size = size;
    return true;
}

bool frame_unpack(struct bytes frame, size_t body_limit, struct frame_header *header,
                  struct buffer *body, struct error *error)
{
    struct bytes packed;
    body->size = 0;
    if (!frame_read_header(frame, header, &packed, error)) {
        return false;
    }
    if (header->deflated) {
        return inflate(packed, body_limit, body, error);
    }
    if (packed.size > body_limit) {
        return fail_too_large(body_limit, error);
    }
    put_bytes(body, packed.data, packed.size);
    return true;
}
