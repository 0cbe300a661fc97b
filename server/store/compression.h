/* Pages and snapshots as stores keep them: in gzip's format, for its size and checksum. */
#pragma once

#include "store/store.h"

struct packed_batch {
    struct buffer page;
    struct buffer snapshot;
};

struct packed_batch batch_pack(const struct batch *batch);
void packed_batch_free(struct packed_batch *packed);

/* The same, for each of a group's batches. */
struct packed_batch *writes_pack(const struct store_write *writes, size_t count);
void writes_free_packed(struct packed_batch *packed, size_t count);

/* Replaces what `contents` held. False if `packed` is damaged. */
bool unpack(struct bytes packed, struct buffer *contents);
