#include "net/http/exchange.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "net/http/head_filter.h"
#include "net/http/headers.h"
#include "net/websocket/handshake.h"

enum {
    /* Closing on a client that is still sending can lose our answer, so a refused body up to this
       size is read and dropped first. */
    MAX_DRAINED_BYTES = 2 * MAX_UPLOAD_BYTES,
    /* A body up to these sizes needs no quota, so pages and forms work while uploads are refused.
     */
    SMALL_REQUEST_BYTES = 16 << 10,
    SMALL_RESPONSE_BYTES = 256 << 10,
    SLOWEST_BYTES_PER_SECOND = 16 << 10,
    ANSWER_SECONDS = 120,
    STALL_SECONDS = 30,
    MAX_RECHECK_MS = 128,
};

enum exchange_state { EXCHANGE_READING, EXCHANGE_WAITING, EXCHANGE_WRITING };

struct http_exchange {
    uint64_t connection;
    struct http_exchanges *exchanges;
    struct transport *transport;
    struct lws *wsi;
    enum exchange_state state;
    struct http_request *request; /* NULL while the handler has it */
    uint64_t unread_bytes;
    bool body_ended;
    bool owes_continue;
    bool omits_body;
    bool closes;
    bool takes_chunks;
    enum http_framing framing; /* by length, until the head of a streamed response is written */
    bool is_broken;
    int recheck_ms;
    struct buffer output; /* the head, and the first of the body */
    size_t sent_bytes;    /* of the body */
};

/* The readers of a request's parts give 0, or the status with which to refuse it. */

static int read_length(struct http_exchange *exchange, struct error *error)
{
    if (has_header(exchange->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        error_set(error, "length_required", "send the body with a Content-Length, not in chunks");
        return 411;
    }
    char text[20] = "";
    if (lws_hdr_copy(exchange->wsi, text, sizeof text, WSI_TOKEN_HTTP_CONTENT_LENGTH) < 0 ||
        text[strspn(text, "0123456789")] != '\0') {
        error_set(error, "bad_request", "Content-Length must be one number of bytes");
        return 400;
    }
    exchange->unread_bytes = strtoull(text, NULL, 10);
    const struct net_handlers *handlers = &exchange->transport->handlers;
    const bool is_upload = handlers->is_upload != NULL && handlers->is_upload(exchange->request);
    const unsigned limit = is_upload ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES;
    if (exchange->unread_bytes > limit) {
        error_set(error, "too_large", "the body has %s bytes, and the most is %u", text, limit);
        return 413;
    }
    return 0;
}

static int read_sender(struct http_exchange *exchange, struct error *error)
{
    const struct http_request *request = exchange->request;
    if (!quota_take(request->quotas, QUOTA_REQUESTS, request->address, 1, error)) {
        return quota_status(error);
    }
    const bool changes_nothing = request->method == HTTP_GET;
    return changes_nothing ||
                   admission_check_origin(&exchange->transport->admission, exchange->wsi, error)
               ? 0
               : 403;
}

static int read_query(struct lws *wsi, struct http_request *request, struct error *error)
{
    char text[3 * MAX_QUERY_BYTES + 2] = "";
    const bool fits = lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_URI_ARGS) >= 0;
    if (fits) {
        decode_query(text, &request->query);
    }
    if (!fits || request->query.size > MAX_QUERY_BYTES + 1) {
        error_set(error, "path_too_long", "a query has at most %d bytes", MAX_QUERY_BYTES);
        return 414;
    }
    return 0;
}

static int read_path(struct http_request *request, const char *path, struct error *error)
{
    char text[3 * PATH_SIZE]; /* an escape has three bytes */
    const bool fits = snprintf(text, sizeof text, "%s", path) < (int)sizeof text;
    if (fits && !decode_path(text)) {
        error_set(
            error, "bad_request",
            "a %% in a path must begin an escape such as %%20; write %%25 for a percent sign");
        return 400;
    }
    if (!fits || snprintf(request->path, PATH_SIZE, "%s", text) >= PATH_SIZE) {
        error_set(error, "path_too_long", "a path has at most %d bytes", PATH_SIZE - 1);
        return 414;
    }
    return 0;
}

static int read_upgrade(struct http_exchange *exchange, struct error *error)
{
    char room[ROOM_NAME_SIZE];
    if (!is_websocket_path(exchange->request->path, room)) {
        return 0;
    }
    int status = handshake_refusal(exchange->transport, exchange->wsi, room, error);
    if (status != 0) {
        return status;
    }
    http_add_header(&exchange->request->response, "upgrade", "websocket");
    error_set(error, "upgrade_required", "this address takes only WebSockets");
    return 426;
}

static void put_head(struct http_exchange *exchange, const struct http_response *response)
{
    if (response->source != NULL) {
        exchange->framing = exchange->takes_chunks ? FRAMED_BY_CHUNKS : FRAMED_BY_CLOSING;
    }
    exchange->closes |= exchange->transport->stopping || exchange->framing == FRAMED_BY_CLOSING;
    http_put_head(&exchange->output, response, exchange->framing, exchange->closes);
}

static void start_writing(struct http_exchange *exchange)
{
    struct http_response *response = &exchange->request->response;
    exchange->state = EXCHANGE_WRITING;
    exchange->sent_bytes = 0;
    if (exchange->framing == FRAMED_BY_LENGTH) {
        put_head(exchange, response);
    } else {
        exchange->is_broken = response->status >= 400;
    }
    if (exchange->omits_body) {
        response->body.size = 0;
    } else if (exchange->framing == FRAMED_BY_CHUNKS) {
        http_frame_chunk(&exchange->output, response);
    }
    /* A short response takes one write. */
    if (response->body.size > 0 && exchange->output.size + response->body.size <= MAX_WRITE_BYTES) {
        put_bytes(&exchange->output, response->body.data, response->body.size);
        exchange->sent_bytes = response->body.size;
    }
    lws_rx_flow_control(exchange->wsi, 1); /* libwebsockets writes no HTTP while it is off */
    lws_callback_on_writable(exchange->wsi);
}

/* Has the response made, or its next part, unless the request has been refused already. */
static void await_response(struct http_exchange *exchange)
{
    const struct net_handlers *handlers = &exchange->transport->handlers;
    struct http_request *request = exchange->request;
    /* Or else the next request, or the client's leaving, would make the loop spin. */
    lws_rx_flow_control(exchange->wsi, 0);
    lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_HTTP_CONTENT, ANSWER_SECONDS);
    exchange->owes_continue = false;
    if (request->response.status >= 400) {
        start_writing(exchange);
        return;
    }
    exchange->state = EXCHANGE_WAITING;
    exchange->request = NULL;
    handlers->on_request(handlers->context, request);
}

static void read_head(struct http_exchange *exchange, const char *path)
{
    struct lws *wsi = exchange->wsi;
    struct http_request *request = exchange->request;
    request->connection = exchange->connection;
    request->quotas = exchange->transport->admission.quotas;
    headers_read(wsi, request);
    admission_read_address(&exchange->transport->admission, wsi, request->address);
    request->is_proxied = admission_is_proxied(wsi);
    exchange->omits_body = has_header(wsi, WSI_TOKEN_HEAD_URI);
    exchange->takes_chunks = !header_is(wsi, WSI_TOKEN_HTTP, "HTTP/1.0");
    exchange->owes_continue = header_is(wsi, WSI_TOKEN_HTTP_EXPECT, "100-continue");

    struct error error;
    struct error path_error;
    const int path_status = read_path(request, path, &path_error); /* it says what body may come */
    int status = read_length(exchange, &error);
    /* libwebsockets loses its place in a connection after a body, so none is used again. */
    exchange->closes = status != 0 || exchange->unread_bytes > 0 || request->method == HTTP_POST ||
                       request->method == HTTP_PUT || request->method == HTTP_OTHER ||
                       header_is(wsi, WSI_TOKEN_CONNECTION, "close");
    if (status == 0) {
        status = read_sender(exchange, &error);
    }
    if (status == 0 && path_status != 0) {
        status = path_status;
        error = path_error;
    }
    if (status == 0) {
        status = read_upgrade(exchange, &error);
    }
    if (status == 0) {
        status = read_query(exchange->wsi, request, &error);
    }
    if (status != 0) {
        http_set_error(&request->response, status, &error);
        if (exchange->owes_continue || exchange->unread_bytes > MAX_DRAINED_BYTES) {
            exchange->unread_bytes = 0;
        }
    }
}

struct http_exchanges exchanges_of(struct transport *transport)
{
    return (struct http_exchanges){.transport = transport, .by_connection = map_by_number()};
}

struct http_exchange *exchange_create(struct http_exchanges *exchanges, struct lws *wsi,
                                      const char *path)
{
    struct http_exchange *exchange = allocate(1, sizeof *exchange);
    exchange->connection = ++exchanges->transport->last_connection;
    exchange->exchanges = exchanges;
    exchange->transport = exchanges->transport;
    exchange->wsi = wsi;
    exchange->request = allocate(1, sizeof *exchange->request);
    map_add(&exchanges->by_connection, exchange);
    exchanges->count++;
    read_head(exchange, path);
    if (exchange->unread_bytes == 0) {
        await_response(exchange);
        return exchange;
    }
    const int64_t seconds = exchange->transport->wait_seconds +
                            (int64_t)exchange->unread_bytes / SLOWEST_BYTES_PER_SECOND;
    lws_set_timer_usecs(wsi, seconds * LWS_US_PER_SEC);
    if (exchange->owes_continue) {
        lws_callback_on_writable(wsi);
    }
    return exchange;
}

void exchange_destroy(struct http_exchange *exchange)
{
    map_remove(&exchange->exchanges->by_connection, exchange);
    exchange->exchanges->count--;
    http_request_free(exchange->request);
    buffer_free(&exchange->output);
    free(exchange);
}

void exchange_on_body(struct http_exchange *exchange, struct bytes part)
{
    if (exchange->state != EXCHANGE_READING) {
        return;
    }
    /* libwebsockets 4.3 can hand over more than Content-Length. */
    size_t size = part.size < exchange->unread_bytes ? part.size : (size_t)exchange->unread_bytes;
    struct http_request *request = exchange->request;
    if (request->response.status == 0 && request->body.size + size > SMALL_REQUEST_BYTES) {
        http_hold_bytes(request, size);
    }
    if (request->response.status == 0) {
        put_bytes(&request->body, part.data, size);
    }
    exchange->unread_bytes -= size;
    if (exchange->unread_bytes == 0) {
        await_response(exchange);
    }
}

bool exchange_on_body_end(struct http_exchange *exchange)
{
    /* On some pipelined requests libwebsockets repeats this event for ever. */
    bool is_first = !exchange->body_ended;
    exchange->body_ended = true;
    lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_HTTP_CONTENT, ANSWER_SECONDS);
    return is_first;
}

void exchanges_respond(struct http_exchanges *exchanges, struct http_request *request)
{
    struct http_exchange *exchange = map_find(&exchanges->by_connection, &request->connection);
    if (exchange == NULL) {
        http_request_free(request);
        return;
    }
    if (exchange->framing == FRAMED_BY_LENGTH && request->response.source == NULL &&
        request->response.body.size > SMALL_RESPONSE_BYTES) {
        http_hold_bytes(request, request->response.body.size);
    }
    exchange->request = request;
    start_writing(exchange);
}

/* The next bytes of the response, or none at its end. They last until the next call. */
static struct bytes next_part(struct http_exchange *exchange)
{
    struct bytes part = buffer_bytes(&exchange->output);
    exchange->output.size = 0;
    const struct buffer *body = &exchange->request->response.body;
    size_t left = body->size - exchange->sent_bytes;
    if (part.size == 0 && left > 0) {
        part = (struct bytes){body->data + exchange->sent_bytes,
                              left < MAX_WRITE_BYTES ? left : MAX_WRITE_BYTES};
        exchange->sent_bytes += part.size;
    }
    return part;
}

/* Writing needs input turned on, and then input that has to wait makes the loop spin. So it is off
   while the socket is full, and a timer looks for space. */
static void poll_for_space(struct http_exchange *exchange)
{
    struct pollfd socket = {.fd = lws_get_socket_fd(exchange->wsi), .events = POLLOUT};
    bool has_space = poll(&socket, 1, 0) > 0;
    lws_rx_flow_control(exchange->wsi, has_space);
    if (has_space) {
        exchange->recheck_ms = 1;
        lws_callback_on_writable(exchange->wsi);
    } else {
        exchange->recheck_ms = clamp_int(exchange->recheck_ms * 2, 1, MAX_RECHECK_MS);
    }
    lws_set_timer_usecs(exchange->wsi, exchange->recheck_ms * LWS_US_PER_MS);
}

void exchange_on_timer(struct http_exchange *exchange)
{
    if (exchange->state == EXCHANGE_WRITING) {
        poll_for_space(exchange);
    } else if (exchange->state == EXCHANGE_READING) {
        const struct error error = {"too_slow", "the request's body did not all come in time"};
        http_set_error(&exchange->request->response, 408, &error);
        await_response(exchange);
    }
}

static enum exchange_outcome after_body(struct http_exchange *exchange)
{
    struct http_response *response = &exchange->request->response;
    lws_set_timer_usecs(exchange->wsi, LWS_SET_TIMER_USEC_CANCEL);
    if (response->source == NULL || exchange->omits_body) {
        return exchange->closes ? EXCHANGE_CLOSES : EXCHANGE_DONE;
    }
    response->body.size = 0;
    await_response(exchange);
    return EXCHANGE_GOES_ON;
}

static enum exchange_outcome write_response(struct http_exchange *exchange)
{
    struct lws *wsi = exchange->wsi;
    for (size_t burst_bytes = 0; burst_bytes < MAX_BURST_BYTES && !lws_partial_buffered(wsi);) {
        struct bytes part = next_part(exchange);
        if (part.size == 0) {
            return after_body(exchange);
        }
        if (!transport_write(exchange->transport, wsi, part, LWS_WRITE_HTTP)) {
            return EXCHANGE_CLOSES;
        }
        burst_bytes += part.size;
    }
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_set_timer_usecs(wsi, LWS_US_PER_MS);
    lws_callback_on_writable(wsi);
    return EXCHANGE_GOES_ON;
}

enum exchange_outcome exchange_on_writable(struct http_exchange *exchange)
{
    if (exchange->state == EXCHANGE_WRITING) {
        return exchange->is_broken ? EXCHANGE_CLOSES : write_response(exchange);
    }
    if (exchange->owes_continue) {
        exchange->owes_continue = false;
        struct bytes line = bytes_of_string("HTTP/1.1 100 Continue\r\n\r\n");
        if (!transport_write(exchange->transport, exchange->wsi, line, LWS_WRITE_HTTP)) {
            return EXCHANGE_CLOSES;
        }
    }
    return EXCHANGE_GOES_ON;
}
