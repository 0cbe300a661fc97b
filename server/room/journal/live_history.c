#include "room/journal/live_history.h"

#include <assert.h>

#include "base/memory.h"

struct live_history {
    struct history history;
    struct history *saved; /* NULL if nothing is */
    size_t count;
    struct batch *batches[];
};

static void copy_into(struct buffer *buffer, const struct buffer *source)
{
    buffer->size = 0;
    put_bytes(buffer, source->data, source->size);
}

static bool read_page(struct history *history, uint64_t tick, struct page *page,
                      struct error *error)
{
    const struct live_history *it = (struct live_history *)history;
    for (size_t i = 0; i < it->count; i++) {
        const struct page *held = &it->batches[i]->page;
        if (held->first_tick <= tick && tick <= held->last_tick) {
            page->first_tick = held->first_tick;
            page->last_tick = held->last_tick;
            copy_into(&page->events, &held->events);
            return true;
        }
    }
    assert(it->saved != NULL);
    return it->saved->read_page(it->saved, tick, page, error);
}

static bool read_snapshot(struct history *history, uint64_t latest_tick,
                          struct stored_snapshot *snapshot, struct error *error)
{
    const struct live_history *it = (struct live_history *)history;
    for (size_t i = it->count; i-- > 0;) {
        const struct stored_snapshot *held = &it->batches[i]->snapshot;
        if (batch_has_snapshot(it->batches[i]) && held->tick <= latest_tick) {
            snapshot->tick = held->tick;
            snapshot->is_restore = held->is_restore;
            copy_into(&snapshot->bytes, &held->bytes);
            return true;
        }
    }
    assert(it->saved != NULL);
    const uint64_t last_tick = it->saved->last_tick;
    return it->saved->read_snapshot(it->saved, latest_tick < last_tick ? latest_tick : last_tick,
                                    snapshot, error);
}

static void close_history(struct history *history)
{
    struct live_history *it = (struct live_history *)history;
    for (size_t i = 0; i < it->count; i++) {
        batch_release(it->batches[i]);
    }
    if (it->saved != NULL) {
        it->saved->close(it->saved);
    }
    free(it);
}

struct history *live_history_open(struct log_writer *log)
{
    log_writer_flush(log);
    const struct unsaved_batches *unsaved = &log->unsaved;
    const uint64_t tick = world_tick(log->context->world);
    struct live_history *it = allocate(1, sizeof *it + unsaved->count * sizeof(struct batch *));
    for (; it->count < unsaved->count; it->count++) {
        it->batches[it->count] = batch_hold(unsaved->batches[it->count]);
    }
    uint64_t first_tick = it->count > 0 ? it->batches[0]->page.first_tick : tick + 1;
    if (unsaved->has_saved) {
        it->saved = unsaved->archive->open(unsaved->archive, first_tick - 1);
        first_tick = it->saved->first_tick;
    }
    it->history = (struct history){.first_tick = first_tick,
                                   .last_tick = tick,
                                   .read_page = read_page,
                                   .read_snapshot = read_snapshot,
                                   .close = close_history};
    return &it->history;
}
