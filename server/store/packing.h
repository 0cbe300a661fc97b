/* Pages and snapshots as stores keep them: in gzip's format, for its size and checksum. */
#pragma once

#include "codec/batch.h"

struct packed_batch {
    struct buffer page;
    struct buffer snapshot;
};

struct packed_batch batch_pack(const struct batch *batch);
void packed_batch_free(struct packed_batch *packed);

/* Replaces what `contents` held. False if `packed` is damaged. */
bool unpack(struct bytes packed, struct buffer *contents);
