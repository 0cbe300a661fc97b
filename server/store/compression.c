#include "store/compression.h"

#include <libdeflate.h>

#include "base/memory.h"
#include "codec/recording/chunk.h"

/* A room's `saved` waits while its snapshot is packed, so a huge one gets the quickest level. For
   the rest, level 6 would take a third longer to save a fiftieth. */
enum { HUGE_BYTES = 2 << 20, QUICK_LEVEL = 1, USUAL_LEVEL = 5, SIZE_BYTES = 4 };

static struct buffer pack(const struct buffer *contents)
{
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(contents->size > HUGE_BYTES ? QUICK_LEVEL : USUAL_LEVEL);
    if (compressor == NULL) {
        abort();
    }
    struct buffer packed = {0};
    const size_t bound = libdeflate_gzip_compress_bound(compressor, contents->size);
    uint8_t *space = buffer_extend(&packed, bound);
    const void *data = contents->size > 0 ? (const void *)contents->data : "";
    packed.size = libdeflate_gzip_compress(compressor, data, contents->size, space, bound);
    libdeflate_free_compressor(compressor);
    return packed;
}

struct packed_batch batch_pack(const struct batch *batch)
{
    struct packed_batch packed = {0};
    if (batch_has_page(batch)) {
        packed.page = pack(&batch->page.events);
    }
    if (batch_has_snapshot(batch)) {
        packed.snapshot = pack(&batch->snapshot.bytes);
    }
    return packed;
}

void packed_batch_free(struct packed_batch *packed)
{
    buffer_free(&packed->page);
    buffer_free(&packed->snapshot);
}

struct packed_batch *writes_pack(const struct store_write *writes, size_t count)
{
    struct packed_batch *packed = allocate(count, sizeof *packed);
    for (size_t i = 0; i < count; i++) {
        packed[i] = batch_pack(writes[i].batch);
    }
    return packed;
}

void writes_free_packed(struct packed_batch *packed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        packed_batch_free(&packed[i]);
    }
    free(packed);
}

bool unpack(struct bytes packed, struct buffer *contents)
{
    struct reader trailer = {.rest = packed};
    get_bytes(&trailer, packed.size - SIZE_BYTES);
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
    const bool is_whole = libdeflate_gzip_decompress(decompressor, packed.data, packed.size, space,
                                                     size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return is_whole;
}
