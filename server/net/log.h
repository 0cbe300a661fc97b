/* One line an event, on standard error, from any thread. */
#pragma once

enum log_level { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR };

/* By level, and then NULL. */
extern const char *const log_level_names[];

/* Lines below this level are dropped. Call it before there are other threads. */
void log_set_level(enum log_level level);

/* Writes the time, the level and the text. Users' text stays text: whatever could end the line,
   command a terminal or reorder what is shown is escaped, as are bytes that are not UTF-8. */
__attribute__((format(printf, 2, 3))) void log_line(enum log_level level, const char *format, ...);
