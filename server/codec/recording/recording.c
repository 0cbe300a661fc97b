#include "codec/recording/recording.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"
#include "codec/log/cadence.h"

static bool has_begun_by(const void *chunk, const void *tick)
{
    return ((const struct chunk *)chunk)->first_tick <= *(const uint64_t *)tick;
}

const struct chunk *chunk_list_find(const struct chunk_list *list, uint64_t tick)
{
    const size_t begun =
        count_before(&tick, list->chunks, list->count, sizeof *list->chunks, has_begun_by);
    return begun > 0 ? &list->chunks[begun - 1] : NULL;
}

static bool append(struct chunk_list *list, const struct chunk *chunk)
{
    list->chunks = reserve(list->chunks, &list->capacity, list->count + 1, sizeof *chunk);
    list->chunks[list->count++] = *chunk;
    return true;
}

static const struct chunk *last_of(const struct chunk_list *list)
{
    return &list->chunks[list->count - 1];
}

static bool unpack(const struct recording *recording, const struct chunk *chunk, struct buffer *out,
                   struct error *error)
{
    out->size = 0;
    return chunk->size == 0 ||
           recording->inflate(recording->context, chunk, buffer_extend(out, chunk->size), error);
}

static bool read_page(struct history *history, uint64_t covering_tick, struct page *page,
                      struct error *error)
{
    const struct recording *recording = (struct recording *)history;
    const struct chunk *chunk = chunk_list_find(&recording->pages, covering_tick);
    page->first_tick = chunk->first_tick;
    page->last_tick = chunk->last_tick;
    return unpack(recording, chunk, &page->events, error);
}

static bool read_snapshot(struct history *history, uint64_t latest_tick,
                          struct stored_snapshot *snapshot, struct error *error)
{
    const struct recording *recording = (struct recording *)history;
    const struct chunk *chunk = chunk_list_find(&recording->snapshots, latest_tick);
    snapshot->tick = chunk->first_tick;
    snapshot->is_restore = chunk->kind == CHUNK_RESTORE;
    return unpack(recording, chunk, &snapshot->bytes, error);
}

static void close_recording(struct history *history)
{
    struct recording *recording = (struct recording *)history;
    free(recording->pages.chunks);
    free(recording->snapshots.chunks);
    free(recording);
}

/* The first tick that no page covers yet. */
static uint64_t next_tick(const struct recording *recording)
{
    if (recording->pages.count > 0) {
        return last_of(&recording->pages)->last_tick + 1;
    }
    return recording->snapshots.count > 0 ? recording->snapshots.chunks[0].first_tick : 0;
}

static bool is_in_place(const struct recording *recording, const struct chunk *chunk)
{
    const bool has_begun = recording->snapshots.count > 0;
    switch (chunk->kind) {
    case CHUNK_PAGE:
        return has_begun && chunk->first_tick == next_tick(recording);
    case CHUNK_END:
        return recording->pages.count > 0 && chunk->last_tick + 1 == next_tick(recording);
    default:
        return !has_begun || chunk->first_tick > last_of(&recording->snapshots)->first_tick;
    }
}

static bool list_chunk(struct recording *recording, const struct chunk *chunk, struct error *error)
{
    if (chunk->kind == CHUNK_LESSON) {
        recording->lesson = *chunk;
    }
    if (chunk->kind >= CHUNK_OPTIONAL) {
        return true;
    }
    if (chunk->kind < CHUNK_SNAPSHOT || chunk->kind > CHUNK_END) {
        return FAIL(error, "too_new",
                    "the recording has a chunk (%d) that this build lacks: upgrade Sandtable",
                    chunk->kind);
    }
    if (!is_in_place(recording, chunk)) {
        return FAIL(error, "damaged", "a chunk is missing or out of order");
    }
    if (chunk->kind == CHUNK_PAGE && chunk->last_tick - chunk->first_tick >= MAX_PAGE_TICKS) {
        return FAIL(error, "damaged", "a page covers over %d ticks", MAX_PAGE_TICKS);
    }
    return chunk->kind == CHUNK_END ||
           append(chunk->kind == CHUNK_PAGE ? &recording->pages : &recording->snapshots, chunk);
}

/* Takes the flaw from `error`. Returns whether a picture came before it. */
static bool note_flaw(struct recording *recording, enum recording_flaw flaw, size_t offset,
                      struct error *error)
{
    const bool has_picture = recording->snapshots.count > 0;
    if (flaw != FLAW_CUT_SHORT) {
        error_prefix(error, "the recording is damaged at byte %zu, near tick %" PRIu64, offset,
                     next_tick(recording));
    } else if (has_picture) {
        error_set(error, "cut_short", "the recording is cut short");
    }
    recording->flaw = flaw;
    recording->flaw_report = *error;
    return has_picture;
}

static bool list_chunks(struct recording *recording, struct bytes file, struct error *error)
{
    struct reader in = {.rest = file};
    if (!signature_read(&in, error)) {
        return false;
    }
    for (struct chunk chunk = {0}; chunk.kind != CHUNK_END;) {
        const size_t offset = file.size - in.rest.size;
        if (!chunk_read(&in, &chunk, error) || !list_chunk(recording, &chunk, error)) {
            return strcmp(error->code, "too_new") != 0 &&
                   note_flaw(recording, in.failed ? FLAW_CUT_SHORT : FLAW_DAMAGED, offset, error);
        }
    }
    if (in.rest.size > 0) {
        error_set(error, "damaged", "more bytes follow its end");
        return note_flaw(recording, FLAW_EXTRA_BYTES, file.size - in.rest.size, error);
    }
    return true;
}

struct recording *recording_open(struct bytes file, chunk_inflater *inflate, void *context,
                                 struct error *error)
{
    struct recording *recording = allocate(1, sizeof *recording);
    if (!list_chunks(recording, file, error)) {
        close_recording(&recording->history);
        return NULL;
    }
    const uint64_t first_tick = recording->snapshots.chunks[0].first_tick;
    if (recording->pages.count == 0) {
        /* Only the first picture is left, and its tick needs a page like any other. */
        append(&recording->pages,
               &(struct chunk){CHUNK_PAGE, .first_tick = first_tick, .last_tick = first_tick});
    }
    const uint64_t last_tick = last_of(&recording->pages)->last_tick;
    while (last_of(&recording->snapshots)->first_tick > last_tick) {
        recording->snapshots.count--;
    }
    recording->history = (struct history){.first_tick = first_tick,
                                          .last_tick = last_tick,
                                          .read_page = read_page,
                                          .read_snapshot = read_snapshot,
                                          .close = close_recording};
    recording->inflate = inflate;
    recording->context = context;
    return recording;
}
