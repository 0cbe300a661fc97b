/* Prepares the heads of a connection's requests for libwebsockets' parser, which answers a stray %
   with a page of HTML, and many parameters or headers with nothing. The filter hides a target's
   escapes and separators from it, for us to decode, and measures each head. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { MAX_HEAD_BYTES = 32 << 10, MAX_HEADERS = 80 };

enum head_part { HEAD_METHOD, HEAD_TARGET, HEAD_VERSION, HEAD_HEADERS, HEAD_NONE };

/* Zeroed for a new connection. After a body or a WebSocket's frames it lets everything pass. */
struct head_filter {
    enum head_part part;
    int size;
    int headers;
    bool has_body;
    size_t line_size;
    char line[40]; /* the start of the current one */
};

/* Changes the next bytes of the connection in place. Gives 0, or the status of a refusal. */
int head_filter_apply(struct head_filter *filter, uint8_t *data, size_t size, struct error *error);

/* Decodes a filtered path in place. False if it has a malformed escape, or one for NUL. */
bool decode_path(char *path);

/* Appends "name=value" and a NUL for each parameter. As in a browser, a % that begins no escape
   stands for itself. */
void decode_query(const char *query, struct buffer *parameters);
