#include "host/cluster/forwarded_http.h"

#include <string.h>

#include "base/memory.h"

enum { MAX_STATUS = 599 };

/* All that a room's owner answers with. */
static const char *const content_types[] = {"application/json", "image/png"};

static void put_buffer(struct buffer *out, const struct buffer *buffer)
{
    put_varint(out, buffer->size);
    put_bytes(out, buffer->data, buffer->size);
}

static void get_buffer(struct reader *reader, struct buffer *buffer)
{
    const struct bytes bytes = get_bytes(reader, get_varint(reader));
    buffer->size = 0;
    put_bytes(buffer, bytes.data, bytes.size);
}

void put_request(struct buffer *out, const struct http_request *request)
{
    put_u8(out, (uint8_t)request->method);
    put_string(out, request->path);
    put_string(out, request->bearer);
    put_string(out, request->address);
    put_string(out, request->held_tags);
    put_buffer(out, &request->query);
    put_buffer(out, &request->body);
}

bool get_request(struct reader *reader, struct http_request *request)
{
    request->is_forwarded = true;
    request->method = (enum http_method)get_at_most(reader, HTTP_OTHER);
    get_string(reader, request->path, sizeof request->path);
    get_string(reader, request->bearer, sizeof request->bearer);
    get_string(reader, request->address, sizeof request->address);
    get_string(reader, request->held_tags, sizeof request->held_tags);
    get_buffer(reader, &request->query);
    get_buffer(reader, &request->body);
    const struct buffer *query = &request->query;
    return !reader->failed && (query->size == 0 || query->data[query->size - 1] == '\0');
}

void put_response(struct buffer *out, const struct http_response *response)
{
    put_varint(out, (uint64_t)response->status);
    put_string(out, response->content_type != NULL ? response->content_type : "");
    put_buffer(out, &response->headers);
    put_buffer(out, &response->body);
}

bool get_response(struct reader *reader, struct http_response *response)
{
    char type[64];
    response->status = get_at_most(reader, MAX_STATUS);
    get_string(reader, type, sizeof type);
    response->content_type = NULL;
    for (size_t i = 0; i < COUNT_OF(content_types); i++) {
        if (strcmp(type, content_types[i]) == 0) {
            response->content_type = content_types[i];
        }
    }
    get_buffer(reader, &response->headers);
    get_buffer(reader, &response->body);
    return !reader->failed;
}
