/* Lists a recording's chunks and reads its pages' events, for recording.js, which does the
   inflating. An instance of the module holds one file and is then dropped whole. */
#include "codec/recording/recording.h"

#include <math.h>

#include "codec/command_bytes.h"
#include "export.h"

static struct buffer file;
static struct recording *recording;
static struct page page;
static struct page_reader *reader;
static struct event event;
static struct error error;

/* What a call has to tell beside its result. A double holds any tick exactly. */
static double answer[6];

EXPORT(const double *, answers, (void))
{
    return answer;
}

EXPORT(const char *, failure_code, (void))
{
    return error.code;
}

/* Where the caller writes the file. */
EXPORT(uint8_t *, hold_file, (size_t size))
{
    return buffer_extend(&file, size);
}

/* Answers how many pages and snapshots there are, and the file's flaw. */
EXPORT(bool, open_file, (void))
{
    recording = recording_open(buffer_bytes(&file), NULL, NULL, &error);
    if (recording == NULL) {
        return false;
    }
    answer[0] = recording->pages.count;
    answer[1] = recording->snapshots.count;
    answer[2] = recording->flaw;
    return true;
}

/* Answers its ticks, the address and size of its packed bytes, its own size, and whether it is a
   restore. */
EXPORT(void, describe_chunk, (bool is_page, size_t index))
{
    const struct chunk *chunk = &(is_page ? recording->pages : recording->snapshots).chunks[index];
    answer[0] = (double)chunk->first_tick;
    answer[1] = (double)chunk->last_tick;
    answer[2] = (uintptr_t)chunk->packed.data;
    answer[3] = chunk->packed.size;
    answer[4] = chunk->size;
    answer[5] = chunk->kind == CHUNK_RESTORE;
}

/* Where the caller writes the page, inflated, whose events next_event() then gives. */
EXPORT(uint8_t *, hold_page, (uint64_t first_tick, uint64_t last_tick, size_t size))
{
    page_reader_destroy(reader);
    page.first_tick = first_tick;
    page.last_tick = last_tick;
    page.events.size = 0;
    uint8_t *events = buffer_extend(&page.events, size);
    reader = page_reader_create(&page);
    return events;
}

/* Answers its kind, tick and player; then a point (NaN for none), a restore's cause and tick, or
   the address of a name. */
EXPORT(enum reading, next_event, (void))
{
    const enum reading reading = page_reader_next(reader, &event, &error);
    if (reading != READ_OK) {
        return reading;
    }
    answer[0] = event.kind;
    answer[1] = (double)event.tick;
    answer[2] = event.player;
    if (event.kind == EVENT_COMMAND || event.kind == EVENT_CURSOR) {
        struct point at = event.cursor;
        const bool has_point =
            event.kind == EVENT_CURSOR || command_last_point(&event.command, &at);
        answer[3] = has_point ? (double)at.x : NAN;
        answer[4] = at.y;
    } else if (event.kind == EVENT_RESTORE) {
        answer[3] = event.restore.cause;
        answer[4] = (double)event.restore.from_tick;
    } else if (event.kind == EVENT_NAME) {
        answer[3] = (uintptr_t)event.name;
    }
    return READ_OK;
}
