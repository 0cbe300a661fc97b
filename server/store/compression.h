/* Pages and snapshots as stores keep them: in gzip's format, for its size and checksum. */
#pragma once

#include "store/store.h"

struct compressed_batch {
    struct buffer page;
    struct buffer snapshot;
};

struct compressed_batch batch_compress(const struct batch *batch);
void compressed_batch_free(struct compressed_batch *compressed);

/* The same, for each of a group's batches. */
struct compressed_batch *writes_compress(const struct store_write *writes, size_t count);
void writes_free_compressed(struct compressed_batch *compressed, size_t count);

/* Replaces what `contents` held. False if `compressed` is damaged. */
bool decompress(struct bytes compressed, struct buffer *contents);
