#include "codec/recording/chunk.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "codec/log/log.h"

enum { RECORDING_VERSION = 1, HEAD_FIELDS_SIZE = 33 };

static const uint8_t magic[] = {'S', 'A', 'N', 'D', 'R', 'E', 'C', 0};

static uint64_t checksum(struct bytes bytes)
{
    return XXH3_64bits(bytes.data, bytes.size);
}

static bool fail_cut_short(struct error *error)
{
    return FAIL(error, "cut_short", "the recording is cut short before its first picture");
}

void signature_write(struct buffer *out)
{
    put_bytes(out, magic, sizeof magic);
    put_u32(out, RECORDING_VERSION);
}

bool signature_read(struct reader *in, struct error *error)
{
    if (in->rest.size == 0) {
        return FAIL(error, "not_a_recording", "the file is empty, and so not a recording");
    }
    const size_t present = in->rest.size < sizeof magic ? in->rest.size : sizeof magic;
    if (memcmp(in->rest.data, magic, present) != 0) {
        return FAIL(error, "not_a_recording", "this is not a Sandtable recording (.sandrec)");
    }
    get_bytes(in, sizeof magic);
    const uint32_t version = get_u32(in);
    if (in->failed) {
        return fail_cut_short(error);
    }
    if (version > RECORDING_VERSION) {
        return FAIL(error, "too_new",
                    "the recording has format version %" PRIu32
                    ", newer than this build's %d: upgrade Sandtable",
                    version, RECORDING_VERSION);
    }
    return version > 0 || FAIL(error, "damaged", "the recording is damaged: its version is 0");
}

void chunk_write(struct buffer *out, const struct chunk *chunk)
{
    const size_t start = out->size;
    put_u8(out, chunk->kind);
    put_u64(out, chunk->first_tick);
    put_u64(out, chunk->last_tick);
    put_u32(out, (uint32_t)chunk->packed.size);
    put_u32(out, (uint32_t)chunk->size);
    put_u64(out, checksum(chunk->packed));
    put_u32(out, (uint32_t)checksum((struct bytes){&out->data[start], HEAD_FIELDS_SIZE}));
    put_bytes(out, chunk->packed.data, chunk->packed.size);
}

/* The head has a checksum of its own, or a damaged size would pass for a cut. */
bool chunk_read(struct reader *in, struct chunk *chunk, struct error *error)
{
    struct reader head = {.rest = get_bytes(in, HEAD_FIELDS_SIZE)};
    const uint32_t head_checksum = get_u32(in);
    if (in->failed) {
        return fail_cut_short(error);
    }
    if (head_checksum != (uint32_t)checksum(head.rest)) {
        return FAIL(error, "damaged", "a chunk's head fails its checksum");
    }
    chunk->kind = get_u8(&head);
    chunk->first_tick = get_u64(&head);
    chunk->last_tick = get_u64(&head);
    chunk->packed = get_bytes(in, get_u32(&head));
    chunk->size = get_u32(&head);
    if (in->failed) {
        return fail_cut_short(error);
    }
    if (get_u64(&head) != checksum(chunk->packed)) {
        return FAIL(error, "damaged", "a chunk fails its checksum");
    }
    return (chunk->first_tick <= chunk->last_tick && chunk->last_tick <= MAX_LOGGED_NUMBER &&
            chunk->size <= MAX_CHUNK_SIZE) ||
           FAIL(error, "damaged", "a chunk's ticks or size are out of range");
}
