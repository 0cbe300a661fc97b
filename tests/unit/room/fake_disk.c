#include "fake_disk.h"

#include "base/memory.h"
#include "unit.h"

struct disk_history {
    struct history history;
    const struct disk *disk;
};

static bool read_page(struct history *history, uint64_t tick, struct page *page,
                      struct error *error)
{
    const struct disk *disk = ((struct disk_history *)history)->disk;
    for (size_t i = disk->written_count; i-- > 0;) {
        const struct page *it = &disk->batches[i]->page;
        if (it->first_tick <= tick && tick <= it->last_tick) {
            page->first_tick = it->first_tick;
            page->last_tick = it->last_tick;
            page->events.size = 0;
            put_bytes(&page->events, it->events.data, it->events.size);
            return true;
        }
    }
    return FAIL(error, "bad_log", "the disk has no such page");
}

static bool read_snapshot(struct history *history, uint64_t tick, struct stored_snapshot *snapshot,
                          struct error *error)
{
    const struct disk *disk = ((struct disk_history *)history)->disk;
    for (size_t i = disk->written_count; i-- > 0;) {
        const struct stored_snapshot *it = &disk->batches[i]->snapshot;
        if (it->bytes.size > 0 && it->tick <= tick) {
            snapshot->tick = it->tick;
            snapshot->is_restore = it->is_restore;
            snapshot->bytes.size = 0;
            put_bytes(&snapshot->bytes, it->bytes.data, it->bytes.size);
            return true;
        }
    }
    return FAIL(error, "bad_log", "the disk has no such snapshot");
}

static void close_history(struct history *history)
{
    free(history);
}

static struct history *open_until(struct archive *archive, uint64_t last_tick)
{
    struct disk_history *it = allocate(1, sizeof *it);
    it->disk = (struct disk *)archive;
    it->history = (struct history){.first_tick = it->disk->batches[0]->page.first_tick,
                                   .last_tick = last_tick,
                                   .read_page = read_page,
                                   .read_snapshot = read_snapshot,
                                   .close = close_history};
    return &it->history;
}

struct history *disk_open_history(struct disk *disk)
{
    assert_true(disk->written_count > 0);
    return open_until(&disk->archive, disk->batches[disk->written_count - 1]->page.last_tick);
}

static void keep_only(struct disk *disk, size_t count)
{
    while (disk->count > count) {
        batch_release(disk->batches[--disk->count]);
    }
}

void disk_free(struct disk *disk)
{
    keep_only(disk, 0);
    free(disk->batches);
}

void disk_collect(struct disk *disk, struct room *room)
{
    disk->archive.open = open_until;
    journal_lend_archive(room, &disk->archive);
    for (struct batch *it = NULL; (it = journal_take_batch(room)) != NULL;) {
        disk->batches =
            reserve(disk->batches, &disk->capacity, disk->count + 1, sizeof(struct batch *));
        disk->batches[disk->count++] = it;
    }
}

void disk_write(struct disk *disk, struct room *room, size_t limit)
{
    disk_collect(disk, room);
    for (; limit > 0 && disk->written_count < disk->count; limit--) {
        disk->written_count++;
        journal_saved(room);
    }
}

void disk_fail(struct disk *disk, struct room *room)
{
    disk_collect(disk, room);
    journal_failed(room);
}

/* Players are numbered from 1 with no gaps, and a test has too few for any to be forgotten. */
static struct saved_player *latest_players(const struct disk *disk, size_t *count)
{
    struct saved_player *players = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < disk->count; i++) {
        const struct batch *batch = disk->batches[i];
        for (size_t j = 0; j < batch->player_count; j++) {
            const size_t number = (size_t)batch->players[j].number;
            *count = number > *count ? number : *count;
            players = reserve(players, &capacity, *count, sizeof *players);
            players[number - 1] = batch->players[j];
        }
    }
    return players;
}

struct room *disk_load(struct disk *disk, const struct room_record *record,
                       const struct room_policy *policy, const struct secret *secret)
{
    keep_only(disk, disk->written_count);
    struct saved_room saved = {.history = disk_open_history(disk)};
    saved.players = latest_players(disk, &saved.player_count);
    struct error error;
    struct room *room = room_load(record, policy, secret, &saved, &error);
    if (room == NULL) {
        fail_msg("%s", error.message);
    }
    saved.history->close(saved.history);
    free(saved.players);
    disk_collect(disk, room);
    return room;
}
