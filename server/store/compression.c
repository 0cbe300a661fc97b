#include "store/compression.h"

#include <libdeflate.h>

#include "base/memory.h"
#include "codec/recording/chunk.h"

/* A room's `saved` waits while its snapshot is compressed, so a huge one gets the quickest level.
   For the rest, level 6 would take a third longer to save a fiftieth. */
enum { HUGE_BYTES = 2 << 20, QUICK_LEVEL = 1, USUAL_LEVEL = 5, SIZE_BYTES = 4 };

static struct buffer compress_buffer(const struct buffer *contents)
{
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(contents->size > HUGE_BYTES ? QUICK_LEVEL : USUAL_LEVEL);
    if (compressor == NULL) {
        abort();
    }
    struct buffer compressed = {0};
    const size_t bound = libdeflate_gzip_compress_bound(compressor, contents->size);
    uint8_t *space = buffer_extend(&compressed, bound);
    const void *data = contents->size > 0 ? (const void *)contents->data : "";
    compressed.size = libdeflate_gzip_compress(compressor, data, contents->size, space, bound);
    libdeflate_free_compressor(compressor);
    return compressed;
}

struct compressed_batch batch_compress(const struct batch *batch)
{
    struct compressed_batch compressed = {0};
    if (batch_has_page(batch)) {
        compressed.page = compress_buffer(&batch->page.events);
    }
    if (batch_has_snapshot(batch)) {
        compressed.snapshot = compress_buffer(&batch->snapshot.bytes);
    }
    return compressed;
}

void compressed_batch_free(struct compressed_batch *compressed)
{
    buffer_free(&compressed->page);
    buffer_free(&compressed->snapshot);
}

struct compressed_batch *writes_compress(const struct store_write *writes, size_t count)
{
    struct compressed_batch *compressed = allocate(count, sizeof *compressed);
    for (size_t i = 0; i < count; i++) {
        compressed[i] = batch_compress(writes[i].batch);
    }
    return compressed;
}

void writes_free_compressed(struct compressed_batch *compressed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        compressed_batch_free(&compressed[i]);
    }
    free(compressed);
}

bool decompress(struct bytes compressed, struct buffer *contents)
{
    struct reader trailer = {.rest = compressed};
    get_bytes(&trailer, compressed.size - SIZE_BYTES);
    const size_t size = get_u32(&trailer);
    if (trailer.failed || size > MAX_CHUNK_SIZE) {
        return false;
    }
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (decompressor == NULL) {
        abort();
    }
    contents->size = 0;
    uint8_t *space = buffer_extend(contents, size + 1); /* never NULL, even for an empty page */
    contents->size = size;
    const bool is_whole = libdeflate_gzip_decompress(decompressor, compressed.data, compressed.size,
                                                     space, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return is_whole;
}
