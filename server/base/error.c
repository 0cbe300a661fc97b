#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Messages quote users' text and travel in WebSocket text frames, which must be valid UTF-8. So
   one that filled the buffer loses its last character, which may have been cut in half. */
static void end_on_whole_character(char *message)
{
    size_t length = strlen(message);
    if (length < ERROR_MESSAGE_SIZE - 1) {
        return;
    }
    do {
        length--;
    } while (length > 0 && (message[length] & 0xC0) == 0x80);
    message[length] = '\0';
}

void error_set(struct error *error, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    end_on_whole_character(error->message);
    error->code = code;
}

void error_prefix(struct error *error, const char *format, ...)
{
    const struct error cause = *error;
    char place[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set(error, cause.code, "%s: %s", place, cause.message);
}
