/* Opening a room from a real store: one of eight painters, when it is a minute old and an hour old,
   and an avalanche of the largest size. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "avalanche.h"
#include "eight_painters.h"
#include "room/journal.h"
#include "room/state.h"
#include "rows.h"
#include "store/compression.h"
#include "store/store.h"

enum { MINUTE = 60 * TICKS_PER_SECOND, HOUR = 60 * MINUTE, GROUP_BATCHES = 256 };

/* As far past a snapshot as a crash can leave a room, to the second. */
enum { CRASH_TICKS = 19 * TICKS_PER_SECOND };

enum { HUGE_SIDE = 4096, TARGET_MS = 2000, TARGET_MEGABYTES_A_SECOND = 5 };

static const struct room_record painted = {.name = "bench", .width = 640, .height = 360};
static const struct room_record largest = {
    .name = "bench", .width = HUGE_SIDE, .height = HUGE_SIDE};
static const struct room_policy policy = {.ticks_per_frame = TICKS_PER_FRAME};

static char folder[] = P_tmpdir "/sandtable-bench-XXXXXX";
static struct store *store;
static struct stored_room young = {.name = "young"};
static struct stored_room old = {.name = "old"};
static struct stored_room huge = {.name = "huge"};
static double huge_megabytes_a_second;

static void deliver(struct room *room, enum message_kind kind, uint64_t connection)
{
    struct message *message =
        message_create(painted.name, &(struct message){.kind = kind, .connection = connection},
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

static struct room *add_room(struct stored_room *stored, const struct room_record *record,
                             struct world *world)
{
    struct error error;
    struct room *room = room_create(record, &policy, &(struct secret){0}, world);
    struct batch *batch = journal_take_batch(room);
    stored->record = bytes_of_string("{}");
    const bool is_added = store->add_room(store, stored, batch, &error);
    assert(is_added);
    batch_release(batch);
    journal_saved(room);
    for (int painter = 1; painter <= PAINTER_COUNT; painter++) {
        deliver(room, MESSAGE_HELLO, (uint64_t)painter);
    }
    return room;
}

/* It reports batches saved ahead of time, to spare the disk a sync for each. */
static void grow(struct stored_room *stored, int ticks)
{
    struct room *room = add_room(stored, &painted, eight_painters_create());
    struct store_write writes[GROUP_BATCHES];
    size_t count = 0;
    for (int left = ticks + CRASH_TICKS + TICKS_PER_SECOND / 2; left > 0; left--) {
        paint_a_tick(room);
        struct batch *batch = journal_take_batch(room);
        if (batch != NULL) {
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

/* Saves every tick, until one brings a snapshot: the crash takes that one. */
static void grow_huge(void)
{
    struct room *room = add_room(&huge, &largest, avalanche_of_size(HUGE_SIDE, HUGE_SIDE));
    struct store_write write = {.room_id = huge.id};
    double seconds = 0;
    while (true) {
        const double start = cpu_seconds();
        room_tick(room);
        const double cost = cpu_seconds() - start;
        journal_note_cost(room, (uint64_t)(cost * 1e9));
        seconds += cost;
        journal_flush(room);
        write.batch = journal_take_batch(room);
        if (batch_has_snapshot(write.batch)) {
            break;
        }
        huge.last_tick = write.batch->page.last_tick;
        write_all(&write, &(size_t){1});
        journal_saved(room);
    }
    struct compressed_batch compressed = batch_compress(write.batch);
    huge_megabytes_a_second = (double)compressed.snapshot.size / 1e6 / seconds;
    compressed_batch_free(&compressed);
    batch_release(write.batch);
    room_destroy(room);
}

static void remove_store(void)
{
    char path[sizeof folder + sizeof "/sandtable.db"];
    snprintf(path, sizeof path, "%s/sandtable.db", folder);
    store->close(store);
    unlink(path);
    rmdir(folder);
}

static void open_store(void)
{
    struct error error;
    if (store == NULL) {
        store = store_open(&(struct store_options){.folder = mkdtemp(folder)}, &error);
        assert(store != NULL);
        atexit(remove_store);
    }
}

/* From nothing in memory, to a newcomer's welcome and keyframe. */
static double milliseconds_to_open(const struct stored_room *stored,
                                   const struct room_record *record, int ticks_past_snapshot)
{
    struct error error;
    const double start = cpu_seconds();
    struct saved_room saved = {.history = store->open_history(
                                   store, stored->id, 0, stored->last_tick + ticks_past_snapshot)};
    store->read_players(store, stored->id, &saved.players, &saved.player_count, &error);
    struct room *room = room_load(record, &policy, &(struct secret){{1}}, &saved, &error);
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
    if (old.id == 0) {
        open_store();
        grow(&young, MINUTE);
        grow(&old, HOUR);
    }
    return (struct sample){milliseconds_to_open(&old, &painted, ticks_past_snapshot),
                           milliseconds_to_open(&young, &painted, ticks_past_snapshot)};
}

struct sample measure_reopening(void)
{
    return compare_ages(0);
}

struct sample measure_recovering(void)
{
    return compare_ages(CRASH_TICKS);
}

static void prepare_huge(void)
{
    if (huge.id == 0) {
        open_store();
        grow_huge();
    }
}

struct sample measure_recovering_huge(void)
{
    prepare_huge();
    return (struct sample){milliseconds_to_open(&huge, &largest, 0), TARGET_MS};
}

struct sample measure_saving_huge(void)
{
    prepare_huge();
    return (struct sample){huge_megabytes_a_second, TARGET_MEGABYTES_A_SECOND};
}
