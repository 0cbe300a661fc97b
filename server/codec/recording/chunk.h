/* The framing of a .sandrec file: a signature, and then chunks. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { MAX_CHUNK_SIZE = 128 << 20 };

/* Files store these numbers. A reader skips kinds from CHUNK_OPTIONAL up that it does not know. */
enum chunk_kind {
    CHUNK_SNAPSHOT = 1,
    CHUNK_RESTORE,
    CHUNK_PAGE,
    CHUNK_END,
    CHUNK_OPTIONAL = 128,
    CHUNK_LESSON = CHUNK_OPTIONAL
};

struct chunk {
    uint8_t kind;
    uint64_t first_tick;
    uint64_t last_tick;
    struct bytes packed; /* raw DEFLATE */
    size_t size;         /* once inflated */
};

void signature_write(struct buffer *out);

/* Fails with "not_a_recording", "too_new", "damaged" or "cut_short". */
bool signature_read(struct reader *in, struct error *error);

void chunk_write(struct buffer *out, const struct chunk *chunk);

/* Fails with "damaged", or with "cut_short" if the input ends before the chunk does. */
bool chunk_read(struct reader *in, struct chunk *chunk, struct error *error);
