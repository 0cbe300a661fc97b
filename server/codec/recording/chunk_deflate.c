#include "codec/recording/chunk_deflate.h"

#include <inttypes.h>
#include <libdeflate.h>

#include "base/memory.h"

/* The higher level saves about 2% of a snapshot, and takes four times as long. */
enum { LARGE_BYTES = 1 << 20, LARGE_LEVEL = 6, USUAL_LEVEL = 8 };

void chunk_pack(struct buffer *out, enum chunk_kind kind, uint64_t first_tick, uint64_t last_tick,
                struct bytes contents)
{
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(contents.size > LARGE_BYTES ? LARGE_LEVEL : USUAL_LEVEL);
    if (compressor == NULL) {
        abort();
    }
    const size_t room = libdeflate_deflate_compress_bound(compressor, contents.size);
    uint8_t *packed = allocate(room, 1);
    struct chunk chunk = {(uint8_t)kind, first_tick, last_tick, {packed, 0}, contents.size};
    if (contents.size > 0) {
        chunk.packed.size =
            libdeflate_deflate_compress(compressor, contents.data, contents.size, packed, room);
    }
    chunk_write(out, &chunk);
    free(packed);
    libdeflate_free_compressor(compressor);
}

bool chunk_inflate(void *context, const struct chunk *chunk, uint8_t *out, struct error *error)
{
    (void)context;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (decompressor == NULL) {
        abort();
    }
    const enum libdeflate_result result = libdeflate_deflate_decompress(
        decompressor, chunk->packed.data, chunk->packed.size, out, chunk->size, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS ||
           FAIL(error, "damaged",
                "the recording is damaged at tick %" PRIu64 ": a chunk does not inflate",
                chunk->first_tick);
}
