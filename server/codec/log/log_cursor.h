/* Walks a history's events in order, from page to page. */
#pragma once

#include "codec/log/history.h"

/* Start one as `{.history = history}`. */
struct log_cursor {
    struct history *history;
    struct page page;
    struct page_reader *reader; /* NULL while there is no page */
    struct event event;
    bool has_event;
};

void log_cursor_free(struct log_cursor *cursor);

/* Forgets its place, so that the next peek may be at any tick. */
void log_cursor_reset(struct log_cursor *cursor);

/* Puts the next event of `tick` in `cursor->event`, or gives READ_END if that tick has no more.
   Ticks never fall between resets. A failure of the history can be tried again. */
enum reading log_cursor_peek(struct log_cursor *cursor, uint64_t tick, struct error *error);

/* Passes the event that was peeked at. */
void log_cursor_advance(struct log_cursor *cursor);
