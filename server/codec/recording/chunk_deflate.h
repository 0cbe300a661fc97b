/* Chunks with DEFLATE. Not part of the WebAssembly build: a browser inflates for itself. */
#pragma once

#include "codec/recording/chunk.h"

/* Appends a chunk that holds `contents`, of at most MAX_CHUNK_SIZE bytes. */
void chunk_pack(struct buffer *out, enum chunk_kind kind, uint64_t first_tick, uint64_t last_tick,
                struct bytes contents);

/* A chunk_inflater for recording_open(). It needs no context. */
bool chunk_inflate(void *context, const struct chunk *chunk, uint8_t *out, struct error *error);
