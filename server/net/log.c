#include "net/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { TEXT_SIZE = 1024, ESCAPE_BYTES = 4, PREFIX_SIZE = 64 };

void log_line(enum log_level level, const char *format, ...)
{
    static const char *const level_names[] = {"info", "warning", "error"};
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char line[PREFIX_SIZE + ESCAPE_BYTES * TEXT_SIZE];
    time_t now = time(NULL);
    struct tm parts;
    size_t size = strftime(line, PREFIX_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    size += (size_t)snprintf(line + size, sizeof line - size, " %s: ", level_names[level]);
    for (const char *next = text; *next != '\0'; next++) {
        unsigned char byte = (unsigned char)*next;
        if (byte < ' ' || byte == 0x7f) {
            size += (size_t)snprintf(line + size, sizeof line - size, "\\x%02x", byte);
        } else {
            line[size++] = *next;
        }
    }
    line[size++] = '\n';
    fwrite(line, 1, size, stderr); /* one write, so that threads' lines do not mix */
}
