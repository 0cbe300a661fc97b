#include "net/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unictype.h>
#include <unistr.h>

/* A whole line is under PIPE_BUF, so that one write keeps threads' lines apart. */
enum { TEXT_SIZE = 1000, ESCAPE_BYTES = 4, PREFIX_SIZE = 64 };

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};

static enum log_level least_level = LOG_LEVEL_INFO;

void log_set_level(enum log_level level)
{
    least_level = level;
}

/* Joiners and other invisible characters stay, for Persian and emoji are spelled with them. */
static bool is_plain(ucs4_t character)
{
    return !uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Zl |
                                                            UC_CATEGORY_MASK_Zp) &&
           !uc_is_property_bidi_control(character) && character != 0x061c /* the Arabic mark */;
}

/* Returns the end of what it wrote: at most ESCAPE_BYTES for each byte of the text. */
static char *escape(char *out, const char *text)
{
    const uint8_t *next = (const uint8_t *)text;
    for (const uint8_t *end = next + strlen(text); next < end;) {
        ucs4_t character = 0;
        const int size = u8_mbtoucr(&character, next, (size_t)(end - next));
        if (size > 0 && is_plain(character)) {
            out = mempcpy(out, next, (size_t)size);
        } else if (size > 1) {
            out += sprintf(out, "\\u%04x", (unsigned)character);
        } else {
            out += sprintf(out, "\\x%02x", *next);
        }
        next += size > 0 ? size : 1;
    }
    return out;
}

void log_line(enum log_level level, const char *format, ...)
{
    if (level < least_level) {
        return;
    }
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char line[PREFIX_SIZE + ESCAPE_BYTES * TEXT_SIZE];
    time_t now = time(NULL);
    struct tm parts;
    size_t size = strftime(line, PREFIX_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    size += (size_t)snprintf(line + size, sizeof line - size, " %s: ", log_level_names[level]);
    char *end = escape(line + size, text);
    *end++ = '\n';
    fwrite(line, 1, (size_t)(end - line), stderr);
}
