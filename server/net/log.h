/* One line an event, on standard error, from any thread. */
#pragma once

enum log_level { LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR };

/* Writes the time, the level and the text. Control characters are escaped: users' text stays text.
 */
__attribute__((format(printf, 2, 3))) void log_line(enum log_level level, const char *format, ...);
