#include "codec/recording/recorder.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"
#include "codec/log/log_cursor.h"
#include "codec/log/playback.h"
#include "codec/recording/recording_writer.h"

struct presence {
    int player;
    char name[PLAYER_NAME_SIZE];
};

struct recorder {
    struct log_cursor log;
    struct recording_writer writer;
    uint64_t tick; /* the one being copied */
    bool has_begun;
    struct stored_snapshot snapshot;
    uint64_t snapshot_tick; /* of the last one written */

    /* Who is there as a clip starts, by number. Those who have left have no name. */
    struct presence *present;
    size_t present_count;
    size_t present_capacity;
};

struct recorder *recorder_create(struct history *history, uint64_t first_tick, uint64_t last_tick,
                                 struct error *error)
{
    if (first_tick < history->first_tick || first_tick > last_tick ||
        last_tick > history->last_tick) {
        error_set(error, "out_of_range",
                  "ticks %" PRIu64 " to %" PRIu64 " are not a part of the history, which runs from "
                  "%" PRIu64 " to %" PRIu64,
                  first_tick, last_tick, history->first_tick, history->last_tick);
        return NULL;
    }
    struct recorder *recorder = allocate(1, sizeof *recorder);
    recorder->log.history = history;
    recorder->writer = recording_writer_create(first_tick, last_tick);
    recorder->tick = recorder->snapshot_tick = first_tick;
    return recorder;
}

void recorder_destroy(struct recorder *recorder)
{
    if (recorder != NULL) {
        log_cursor_free(&recorder->log);
        recording_writer_free(&recorder->writer);
        buffer_free(&recorder->snapshot.bytes);
        free(recorder->present);
        free(recorder);
    }
}

static bool is_player_before(const void *presence, const void *player)
{
    return ((const struct presence *)presence)->player < *(const int *)player;
}

/* Where a player is in `present`, or would be. */
static size_t place_of(const struct recorder *recorder, int player)
{
    return count_before(&player, recorder->present, recorder->present_count,
                        sizeof *recorder->present, is_player_before);
}

static void note_presence(void *context, const struct event *event)
{
    struct recorder *recorder = context;
    if (event->kind != EVENT_NAME || event->tick == recorder->tick) {
        return;
    }
    const size_t count = recorder->present_count;
    const size_t i = place_of(recorder, event->player);
    if (i == count || recorder->present[i].player != event->player) {
        recorder->present = reserve(recorder->present, &recorder->present_capacity,
                                    ++recorder->present_count, sizeof *recorder->present);
        memmove(&recorder->present[i + 1], &recorder->present[i],
                (count - i) * sizeof *recorder->present);
    }
    recorder->present[i].player = event->player;
    memcpy(recorder->present[i].name, event->name, PLAYER_NAME_SIZE);
}

/* Writes the world at the first tick, and the names of all who were there before it. */
static bool begin(struct recorder *recorder, struct error *error)
{
    const struct playback_options options = {.on_event = note_presence, .context = recorder};
    struct playback *playback = playback_create(recorder->log.history, &options);
    recorder->has_begun = playback_seek(playback, recorder->tick, error);
    if (recorder->has_begun) {
        recording_add_world(&recorder->writer, playback_world(playback), false);
        for (size_t i = 0; i < recorder->present_count; i++) {
            struct event event = {EVENT_NAME, recorder->tick,
                                  .player = recorder->present[i].player};
            memcpy(event.name, recorder->present[i].name, PLAYER_NAME_SIZE);
            if (event.name[0] != '\0') {
                recording_add_event(&recorder->writer, &event);
            }
        }
    }
    playback_destroy(playback);
    return recorder->has_begun;
}

/* Copies the history's latest snapshot so far, unless the file has it. */
static bool copy_snapshot(struct recorder *recorder, struct error *error)
{
    struct history *history = recorder->log.history;
    struct stored_snapshot *snapshot = &recorder->snapshot;
    if (!history->read_snapshot(history, recorder->tick, snapshot, error)) {
        return false;
    }
    if (snapshot->tick > recorder->snapshot_tick) {
        recorder->snapshot_tick = snapshot->tick;
        recording_add_snapshot(&recorder->writer, snapshot->tick, snapshot->is_restore,
                               buffer_bytes(&snapshot->bytes));
    }
    return true;
}

/* Events are encoded afresh: a room's pages are as short as its writes, and a clip splits them. */
static bool copy_tick(struct recorder *recorder, struct error *error)
{
    bool has_restore = false;
    enum reading reading = READ_OK;
    while ((reading = log_cursor_peek(&recorder->log, recorder->tick, error)) == READ_OK) {
        has_restore |= recorder->log.event.kind == EVENT_RESTORE;
        recording_add_event(&recorder->writer, &recorder->log.event);
        log_cursor_advance(&recorder->log);
    }
    const bool looks = has_restore || recording_page_is_due(&recorder->writer, recorder->tick);
    return reading == READ_END && (!looks || copy_snapshot(recorder, error)) &&
           recording_end_tick(&recorder->writer, recorder->tick++, error);
}

enum reading recorder_next(struct recorder *recorder, struct buffer *out, struct error *error)
{
    struct buffer *part = &recorder->writer.out;
    if (recorder->tick > recorder->writer.last_tick) {
        return READ_END;
    }
    bool is_well = recorder->has_begun || begin(recorder, error);
    while (is_well && part->size == 0) {
        is_well = copy_tick(recorder, error);
    }
    if (!is_well) {
        return READ_FAILED;
    }
    put_bytes(out, part->data, part->size);
    part->size = 0;
    return READ_OK;
}
