#include "net/http/http.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "text/json.h"

static const struct {
    int status;
    const char *phrase;
} phrases[] = {
    {200, "OK"},
    {201, "Created"},
    {204, "No Content"},
    {301, "Moved Permanently"},
    {302, "Found"},
    {304, "Not Modified"},
    {308, "Permanent Redirect"},
    {400, "Bad Request"},
    {401, "Unauthorized"},
    {403, "Forbidden"},
    {404, "Not Found"},
    {405, "Method Not Allowed"},
    {408, "Request Timeout"},
    {409, "Conflict"},
    {410, "Gone"},
    {411, "Length Required"},
    {413, "Content Too Large"},
    {414, "URI Too Long"},
    {426, "Upgrade Required"},
    {429, "Too Many Requests"},
    {431, "Request Header Fields Too Large"},
    {500, "Internal Server Error"},
    {503, "Service Unavailable"},
};

static const char *phrase_of(int status)
{
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (phrases[i].status == status) {
            return phrases[i].phrase;
        }
    }
    return ""; /* HTTP allows none */
}

static void put_text(struct buffer *buffer, const char *text)
{
    struct bytes bytes = bytes_of_string(text);
    put_bytes(buffer, bytes.data, bytes.size);
}

static void put_header(struct buffer *buffer, const char *name, const char *value)
{
    put_text(buffer, name);
    put_text(buffer, ": ");
    put_text(buffer, value);
    put_text(buffer, "\r\n");
}

static void close_source(struct http_response *response)
{
    if (response->source != NULL) {
        response->source->close(response->source);
        response->source = NULL;
    }
}

static void release_bytes(struct http_request *request)
{
    if (request->held_bytes > 0) {
        quota_add(request->quotas, QUOTA_BODY_BYTES, request->address,
                  -(int64_t)request->held_bytes);
        request->held_bytes = 0;
    }
}

void http_request_free(struct http_request *request)
{
    if (request == NULL) {
        return;
    }
    release_bytes(request);
    close_source(&request->response);
    buffer_free(&request->query);
    buffer_free(&request->body);
    buffer_free(&request->response.headers);
    buffer_free(&request->response.body);
    free(request);
}

void http_hold_bytes(struct http_request *request, size_t size)
{
    struct error error;
    if (quota_take(request->quotas, QUOTA_BODY_BYTES, request->address, (int64_t)size, &error)) {
        request->held_bytes += size;
        return;
    }
    release_bytes(request);
    buffer_free(&request->body);
    buffer_free(&request->response.headers);
    buffer_free(&request->response.body);
    http_set_error(&request->response, quota_status(&error), &error);
}

const char *http_query(const struct http_request *request, const char *name)
{
    const size_t length = strlen(name);
    for (size_t at = 0; at < request->query.size;) {
        const char *parameter = (const char *)&request->query.data[at];
        if (strncmp(parameter, name, length) == 0 && parameter[length] == '=') {
            return &parameter[length + 1];
        }
        at += strlen(parameter) + 1;
    }
    return NULL;
}

bool http_continue(struct http_response *response, struct error *error)
{
    bool is_last = false;
    const bool is_read = response->source->read(response->source, &response->body, &is_last, error);
    if (is_last) {
        close_source(response);
    }
    return is_read;
}

void http_add_header(struct http_response *response, const char *name, const char *value)
{
    put_header(&response->headers, name, value);
}

void http_set_error(struct http_response *response, int status, const struct error *error)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *fields = cJSON_AddObjectToObject(json, "error");
    cJSON_AddStringToObject(fields, "code", error->code);
    cJSON_AddStringToObject(fields, "message", error->message);
    if (status == 429) {
        char seconds[16];
        snprintf(seconds, sizeof seconds, "%d", quota_retry_seconds(error));
        http_add_header(response, "retry-after", seconds);
    }
    close_source(response);
    response->status = status;
    response->content_type = "application/json";
    response->body.size = 0;
    json_put(&response->body, json);
}

void http_put_head(struct buffer *head, const struct http_response *response,
                   enum http_framing framing, bool closes)
{
    char text[80];
    snprintf(text, sizeof text, "HTTP/1.1 %d %s\r\n", response->status,
             phrase_of(response->status));
    put_text(head, text);

    time_t now = time(NULL);
    struct tm parts;
    strftime(text, sizeof text, "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &parts));
    put_header(head, "date", text);
    if (response->content_type != NULL) {
        put_header(head, "content-type", response->content_type);
    }
    if (framing == FRAMED_BY_CHUNKS) {
        put_header(head, "transfer-encoding", "chunked");
    } else if (framing == FRAMED_BY_LENGTH && response->status != 204 && response->status != 304) {
        snprintf(text, sizeof text, "%zu", response->body.size);
        put_header(head, "content-length", text);
    }
    put_header(head, "x-content-type-options", "nosniff");
    if (closes) {
        put_header(head, "connection", "close");
    }
    if (response->headers.size > 0) {
        put_bytes(head, response->headers.data, response->headers.size);
    }
    put_text(head, "\r\n");
}

void http_put_refusal(struct buffer *text, int status, const struct error *error)
{
    struct http_response response = {0};
    http_set_error(&response, status, error);
    http_put_head(text, &response, FRAMED_BY_LENGTH, true);
    put_bytes(text, response.body.data, response.body.size);
    buffer_free(&response.headers);
    buffer_free(&response.body);
}

void http_frame_chunk(struct buffer *before, struct http_response *response)
{
    if (response->body.size > 0) {
        char line[24];
        snprintf(line, sizeof line, "%zx\r\n", response->body.size);
        put_text(before, line);
        put_text(&response->body, "\r\n");
    }
    if (response->source == NULL) {
        put_text(&response->body, "0\r\n\r\n");
    }
}
