/* The batches on their way to disk: what players are told of them, and how many there may be. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "room/context/text_messages.h"

enum {
    /* A disk can fail by never answering. */
    STALL_TICKS = 5 * TICKS_PER_SECOND,
    MAX_UNSAVED_BYTES = 64 << 20,
};

void backlog_add(struct backlog *backlog, struct batch *batch)
{
    backlog->batches =
        reserve(backlog->batches, &backlog->capacity, backlog->count + 1, sizeof(struct batch *));
    backlog->batches[backlog->count++] = batch;
    backlog->size_bytes += batch_size_bytes(batch);
}

void backlog_free(struct backlog *backlog)
{
    for (size_t i = 0; i < backlog->count; i++) {
        batch_release(backlog->batches[i]);
    }
    free(backlog->batches);
}

static enum saving judge(const struct room *room)
{
    const struct backlog *backlog = &room->journal.backlog;
    if (backlog->taken_count == 0) {
        return SAVING_OK;
    }
    const uint64_t waited = world_tick(room->world) - backlog->batches[0]->page.last_tick;
    if (!backlog->has_failed && waited < STALL_TICKS) {
        return SAVING_OK;
    }
    const int seconds = room->policy.max_unsaved_seconds > 0 ? room->policy.max_unsaved_seconds
                                                             : DEFAULT_UNSAVED_SECONDS;
    const bool is_full =
        waited >= (uint64_t)seconds * TICKS_PER_SECOND || backlog->size_bytes >= MAX_UNSAVED_BYTES;
    return is_full ? SAVING_REFUSING : SAVING_STOPPED;
}

void backlog_review(struct room *room)
{
    const enum saving saving = judge(room);
    if (saving != room->journal.backlog.saving) {
        room->journal.backlog.saving = saving;
        send_saving(room, 0);
    }
}

bool journal_check_space(const struct room *room, struct error *error)
{
    return room->journal.backlog.saving != SAVING_REFUSING ||
           FAIL(error, "not_saving",
                "the server cannot save, and takes no more changes until it can");
}

void journal_lend_archive(struct room *room, struct archive *archive)
{
    room->journal.backlog.archive = archive;
}

struct batch *journal_take_batch(struct room *room)
{
    struct backlog *backlog = &room->journal.backlog;
    return backlog->taken_count < backlog->count
               ? batch_hold(backlog->batches[backlog->taken_count++])
               : NULL;
}

void journal_saved(struct room *room)
{
    struct backlog *backlog = &room->journal.backlog;
    assert(backlog->taken_count > 0);
    struct batch *batch = backlog->batches[0];
    memmove(backlog->batches, &backlog->batches[1], --backlog->count * sizeof(struct batch *));
    backlog->taken_count--;
    backlog->size_bytes -= batch_size_bytes(batch);
    backlog->has_saved = true;
    backlog->has_failed = false;
    for (size_t i = 0; i < batch->player_count; i++) {
        const struct player *player = players_find_number(&room->players, batch->players[i].number);
        if (player != NULL && batch->players[i].awaits_saved) {
            send_saved(room, player, batch->page.last_tick);
        }
    }
    batch_release(batch);
    /* Players hear of catching up once, and not of each stage of it. */
    if (judge(room) == SAVING_OK) {
        backlog_review(room);
    }
}

void journal_failed(struct room *room)
{
    room->journal.backlog.has_failed = room->journal.backlog.taken_count > 0;
    backlog_review(room);
}

bool journal_is_saved(const struct room *room)
{
    return room->journal.backlog.count == 0;
}
