/* Opening a room of eight painters from a real store, when it is a minute old and an hour old. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "eight_painters.h"
#include "room/journal.h"
#include "room/state.h"
#include "rows.h"
#include "store/store.h"

enum { MINUTE = 60 * TICKS_PER_SECOND, HOUR = 60 * MINUTE, GROUP_BATCHES = 256 };

/* As far past a snapshot as a crash can leave a room, to the second. */
enum { CRASH_TICKS = 19 * TICKS_PER_SECOND };

static const struct room_record record = {.name = "bench", .width = 640, .height = 360};
static const struct room_policy policy = {.ticks_per_frame = TICKS_PER_FRAME};

static char folder[] = P_tmpdir "/sandtable-bench-XXXXXX";
static struct store *store;
static struct stored_room young = {.name = "young"};
static struct stored_room old = {.name = "old"};

static void deliver(struct room *room, enum message_kind kind, uint64_t connection)
{
    struct message *message =
        message_create(record.name, &(struct message){.kind = kind, .connection = connection},
                       bytes_of_string("{\"type\":\"hello\",\"protocol\":1}"));
    room_receive(room, message);
    free(message);
}

static void paint_a_tick(struct room *room)
{
    for (int painter = 0; painter < PAINTER_COUNT; painter++) {
        struct player *player = room->players.present[painter].player;
        struct waiting_command it = {.seq = player->seq + 1, .stroke = player->seq / 30};
        if (eight_painters_command(room_world(room), painter, world_tick(room_world(room)) + 1,
                                   &it.command)) {
            player->seq++;
            players_queue(&room->players, player, &it);
        }
    }
    room_tick(room);
    message_list_free(&room->context.outbox);
}

static void write_all(struct store_write *writes, size_t *count)
{
    struct error error;
    const bool is_written = store->write(store, writes, *count, &error);
    assert(is_written);
    while (*count > 0) {
        batch_release(writes[--*count].batch);
    }
}

/* It reports batches saved ahead of time, to spare the disk a sync for each. */
static void grow(struct stored_room *stored, int ticks)
{
    struct error error;
    struct room *room = room_create(&record, &policy, &(struct secret){0}, eight_painters_create());
    struct batch *batch = journal_take_batch(room);
    stored->record = bytes_of_string("{}");
    const bool is_added = store->add_room(store, stored, batch, &error);
    assert(is_added);
    batch_release(batch);
    journal_saved(room);
    for (int painter = 1; painter <= PAINTER_COUNT; painter++) {
        deliver(room, MESSAGE_HELLO, (uint64_t)painter);
    }
    struct store_write writes[GROUP_BATCHES];
    size_t count = 0;
    for (int left = ticks + CRASH_TICKS + TICKS_PER_SECOND / 2; left > 0; left--) {
        paint_a_tick(room);
        if ((batch = journal_take_batch(room)) != NULL) {
            writes[count++] = (struct store_write){.room_id = stored->id, .batch = batch};
            journal_saved(room);
        }
        if (count == GROUP_BATCHES || (left == 1 && count > 0)) {
            write_all(writes, &count);
        }
    }
    room_destroy(room);
    stored->last_tick = (uint64_t)ticks;
}

static void remove_store(void)
{
    char path[sizeof folder + sizeof "/sandtable.db"];
    snprintf(path, sizeof path, "%s/sandtable.db", folder);
    store->close(store);
    unlink(path);
    rmdir(folder);
}

static void prepare(void)
{
    struct error error;
    if (store == NULL) {
        store = store_open(&(struct store_options){.folder = mkdtemp(folder)}, &error);
        assert(store != NULL);
        atexit(remove_store);
        grow(&young, MINUTE);
        grow(&old, HOUR);
    }
}

/* From nothing in memory, to a newcomer's welcome and keyframe. */
static double milliseconds_to_open(const struct stored_room *stored, int ticks_past_snapshot)
{
    struct error error;
    const double start = cpu_seconds();
    struct saved_room saved = {.history = store->open_history(
                                   store, stored->id, 0, stored->last_tick + ticks_past_snapshot)};
    store->read_players(store, stored->id, &saved.players, &saved.player_count, &error);
    struct room *room = room_load(&record, &policy, &(struct secret){{1}}, &saved, &error);
    assert(room != NULL && saved.player_count == PAINTER_COUNT);
    saved.history->close(saved.history);
    deliver(room, MESSAGE_HELLO, 1);
    deliver(room, MESSAGE_WATCH, 0);
    struct job *keyframe = room_take_job(room);
    keyframe->run(keyframe);
    keyframe->finish(keyframe);
    const double seconds = cpu_seconds() - start;
    room_destroy(room);
    free(saved.players);
    return seconds * 1e3;
}

static struct sample compare_ages(int ticks_past_snapshot)
{
    prepare();
    return (struct sample){milliseconds_to_open(&old, ticks_past_snapshot),
                           milliseconds_to_open(&young, ticks_past_snapshot)};
}

struct sample measure_reopening(void)
{
    return compare_ages(0);
}

struct sample measure_recovering(void)
{
    return compare_ages(CRASH_TICKS);
}
