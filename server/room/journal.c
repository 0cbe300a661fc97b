#include "room/journal.h"

#include "room/journal/live_history.h"
#include "room/state.h"

void journal_lend_archive(struct room *room, struct archive *archive)
{
    room->log.unsaved.archive = archive;
}

void journal_note_cost(struct room *room, uint64_t cost_ns)
{
    room->log.replay_cost_ns += cost_ns;
    checkpoints_note_cost(&room->restores.checkpoints, room->context.world, cost_ns);
}

struct batch *journal_take_batch(struct room *room)
{
    return unsaved_take(&room->log.unsaved);
}

void journal_saved(struct room *room)
{
    unsaved_note_written(&room->log.unsaved, &room->players);
}

void journal_discarded(struct room *room)
{
    batch_release(unsaved_remove_oldest(&room->log.unsaved));
}

void journal_failed(struct room *room)
{
    unsaved_note_failure(&room->log.unsaved);
}

void journal_start_afresh(struct room *room)
{
    restore_queue_note_lost_history(&room->restores);
    log_writer_start_afresh(&room->log);
}

void journal_flush(struct room *room)
{
    log_writer_flush(&room->log);
}

void journal_rest(struct room *room)
{
    log_writer_flush_with_snapshot(&room->log);
}

bool journal_is_saved(const struct room *room)
{
    return room->log.unsaved.count == 0;
}

struct history *journal_open_history(struct room *room)
{
    return live_history_open(&room->log);
}
