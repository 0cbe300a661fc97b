#include "codec/log/log_cursor.h"

#include <inttypes.h>

void log_cursor_free(struct log_cursor *cursor)
{
    log_cursor_reset(cursor);
    buffer_free(&cursor->page.events);
}

void log_cursor_reset(struct log_cursor *cursor)
{
    page_reader_destroy(cursor->reader);
    cursor->reader = NULL;
    cursor->has_event = false;
}

static bool turn_to(struct log_cursor *cursor, uint64_t tick, struct error *error)
{
    log_cursor_reset(cursor);
    if (!cursor->history->read_page(cursor->history, tick, &cursor->page, error)) {
        return false;
    }
    if (tick < cursor->page.first_tick || tick > cursor->page.last_tick) {
        return FAIL(error, "bad_log", "the log has a gap at tick %" PRIu64, tick);
    }
    cursor->reader = page_reader_create(&cursor->page);
    return true;
}

enum reading log_cursor_peek(struct log_cursor *cursor, uint64_t tick, struct error *error)
{
    if ((cursor->reader == NULL || tick > cursor->page.last_tick) &&
        !turn_to(cursor, tick, error)) {
        return READ_FAILED;
    }
    while (!cursor->has_event || cursor->event.tick < tick) {
        const enum reading reading = page_reader_next(cursor->reader, &cursor->event, error);
        cursor->has_event = reading == READ_OK;
        if (!cursor->has_event) {
            return reading;
        }
    }
    return cursor->event.tick == tick ? READ_OK : READ_END;
}

void log_cursor_advance(struct log_cursor *cursor)
{
    cursor->has_event = false;
}
