#include "net/http/head_filter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* No URL holds these bytes. */
enum { HIDDEN_PERCENT = 1, HIDDEN_SEPARATOR = 2 };

static uint8_t hide(uint8_t byte)
{
    return byte == '%' ? HIDDEN_PERCENT : byte == '&' || byte == ';' ? HIDDEN_SEPARATOR : byte;
}

static bool announces_body(const char *line)
{
    return (strncasecmp(line, "content-length:", strlen("content-length:")) == 0 &&
            strpbrk(line, "123456789") != NULL) ||
           strncasecmp(line, "transfer-encoding:", strlen("transfer-encoding:")) == 0;
}

static void end_header(struct head_filter *filter)
{
    if (filter->line_size == 0) {
        *filter = (struct head_filter){.part = filter->has_body ? HEAD_NONE : HEAD_METHOD};
        return;
    }
    filter->line[filter->line_size] = '\0';
    filter->has_body |= announces_body(filter->line);
    filter->headers++;
    filter->line_size = 0;
}

static uint8_t filter_byte(struct head_filter *filter, uint8_t byte)
{
    switch (filter->part) {
    case HEAD_METHOD:
        if (!isalpha(byte)) {
            filter->part = byte == ' ' ? HEAD_TARGET : HEAD_NONE;
        }
        break;
    case HEAD_TARGET:
        filter->part = byte == '\n' ? HEAD_HEADERS : byte == ' ' ? HEAD_VERSION : HEAD_TARGET;
        return hide(byte);
    case HEAD_VERSION:
        filter->part = byte == '\n' ? HEAD_HEADERS : HEAD_VERSION;
        break;
    case HEAD_HEADERS:
        if (byte == '\n') {
            end_header(filter);
        } else if (byte != '\r' && byte != ' ' && filter->line_size < sizeof filter->line - 1) {
            filter->line[filter->line_size++] = (char)byte;
        }
        break;
    case HEAD_NONE:
        break;
    }
    return byte;
}

int head_filter_apply(struct head_filter *filter, uint8_t *data, size_t size, struct error *error)
{
    for (size_t i = 0; i < size && filter->part != HEAD_NONE; i++) {
        if (++filter->size > MAX_HEAD_BYTES) {
            const bool is_target = filter->part == HEAD_TARGET;
            error_set(error, is_target ? "path_too_long" : "headers_too_large",
                      "a request's path, query and headers have at most %d bytes together%s",
                      MAX_HEAD_BYTES, is_target ? "" : "; clearing this site's cookies may help");
            return is_target ? 414 : 431;
        }
        data[i] = filter_byte(filter, data[i]);
        if (filter->headers > MAX_HEADERS) {
            error_set(error, "headers_too_large", "a request has at most %d headers", MAX_HEADERS);
            return 431;
        }
    }
    return 0;
}

/* Gives the next character and moves past it, or -1 for a % that begins no escape. */
static int decode_next(const char **text)
{
    const char *at = (*text)++;
    if (at[0] != HIDDEN_PERCENT) {
        return (uint8_t)at[0];
    }
    if (!isxdigit((uint8_t)at[1]) || !isxdigit((uint8_t)at[2]) || strncmp(&at[1], "00", 2) == 0) {
        return -1;
    }
    *text += 2;
    return (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

bool decode_path(char *path)
{
    for (const char *rest = path; *rest != '\0' && *rest != HIDDEN_SEPARATOR;) {
        const int character = decode_next(&rest);
        if (character < 0) {
            *path = '\0';
            return false;
        }
        *path++ = (char)character;
    }
    *path = '\0';
    return true;
}

void decode_query(const char *query, struct buffer *parameters)
{
    while (*query != '\0') {
        const bool is_separator = *query == HIDDEN_SEPARATOR;
        const int character = decode_next(&query);
        put_u8(parameters, is_separator ? '\0' : character < 0 ? '%' : (uint8_t)character);
    }
    put_u8(parameters, '\0');
}
