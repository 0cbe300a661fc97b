#include "net/loop/dispatch.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "net/http/head_filter.h"
#include "net/log.h"
#include "net/loop/socket_reads.h"
#include "net/websocket/client_input.h"
#include "net/websocket/handshake.h"

enum {
    ACCEPTS_PER_EVENT = 64,
    ACCEPT_PAUSE_MS = 100,
    READ_BYTES = 2048,     /* each WebSocket has a buffer of this size */
    BYTES_PER_HEADER = 16, /* what libwebsockets needs beside a header's text */
    MAX_DROPPED_BYTES = 1 << 20,
    GRACE_SECONDS = 5, /* lets our own time-outs, which give a reason, come first */
    MAX_PING_SECONDS = 20,
    IDLE_SECONDS = 75, /* longer than proxies keep an idle connection to us */
};

/* Beside the headers, libwebsockets counts the path, the query and the version, from 1. */
_Static_assert(MAX_HEADERS + 4 < WSI_TOKEN_COUNT, "libwebsockets must have room for the headers");

struct socket_state {
    struct lws *wsi;
    struct head_filter filter;
};

/* libwebsockets keeps one for each connection. At most one of the pointers is set. */
struct session {
    struct http_exchange *exchange;
    struct client *client;
    bool is_websocket;
};

static struct dispatcher *dispatcher_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

static void admit(const struct dispatcher *dispatcher, int socket)
{
    struct error error;
    if (!admission_accept(&dispatcher->transport->admission, dispatcher->vhost, socket, &error)) {
        listener_refuse(&dispatcher->listener, socket, quota_status(&error), &error);
    }
}

static void accept_connections(struct dispatcher *dispatcher, struct lws *listening)
{
    for (int i = 0; i < ACCEPTS_PER_EVENT; i++) {
        int socket = listener_accept(&dispatcher->listener);
        if (socket >= 0) {
            admit(dispatcher, socket);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != ECONNABORTED) {
            log_line(LOG_LEVEL_WARNING, "cannot accept a connection: %s", strerror(errno));
            lws_rx_flow_control(listening, 0);
            lws_set_timer_usecs(listening, ACCEPT_PAUSE_MS * LWS_US_PER_MS);
            return;
        }
    }
}

static void refuse_head(struct transport *transport, struct lws *wsi, int status,
                        const struct error *error)
{
    struct buffer text = {0};
    http_put_refusal(&text, status, error);
    transport_write(transport, wsi, buffer_bytes(&text), LWS_WRITE_HTTP);
    buffer_free(&text);
    /* Closing with input unread resets the connection, which can lose our answer. */
    recvfrom(lws_get_socket_fd(wsi), NULL, MAX_DROPPED_BYTES, MSG_TRUNC, NULL, NULL);
}

static bool filter_read(void *context, int socket, uint8_t *data, size_t size)
{
    struct dispatcher *dispatcher = context;
    struct socket_state *state = &dispatcher->sockets[socket];
    struct error error;
    const int status = head_filter_apply(&state->filter, data, size, &error);
    if (status != 0) {
        state->filter.part = HEAD_NONE;
        refuse_head(dispatcher->transport, state->wsi, status, &error);
    }
    return status == 0;
}

static bool read_room(struct lws *wsi, char room[ROOM_NAME_SIZE])
{
    char path[PATH_SIZE];
    return lws_hdr_copy(wsi, path, sizeof path, WSI_TOKEN_GET_URI) > 0 && decode_path(path) &&
           is_websocket_path(path, room);
}

/* With the protocol's name blanked, libwebsockets goes on as if no upgrade had been asked for. So
   an offer of HTTP/2 is served as HTTP/1.1, and a refused WebSocket gets an ordinary response. */
static void confirm_upgrade(struct dispatcher *dispatcher, struct lws *wsi, char *protocol)
{
    char room[ROOM_NAME_SIZE];
    struct error error;
    if (strcasecmp(protocol, "websocket") != 0 || !read_room(wsi, room) ||
        handshake_refusal(dispatcher->transport, wsi, room, &error) != 0) {
        protocol[0] = '\0';
    }
}

static bool open_websocket(struct dispatcher *dispatcher, struct lws *wsi, struct session *session)
{
    char room[ROOM_NAME_SIZE];
    if (!read_room(wsi, room)) {
        return false;
    }
    session->client = client_create(dispatcher->clients, wsi, room);
    session->is_websocket = true;
    dispatcher->websocket_count++;
    return true;
}

static void end_exchange(struct session *session)
{
    exchange_destroy(session->exchange);
    session->exchange = NULL;
}

static bool on_exchange_event(struct lws *wsi, enum lws_callback_reasons reason,
                              struct session *session, struct bytes data)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP: /* a second request, before the first has its answer */
        return false;
    case LWS_CALLBACK_HTTP_BODY:
        exchange_on_body(session->exchange, data);
        return true;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return exchange_on_body_end(session->exchange);
    case LWS_CALLBACK_TIMER:
        exchange_on_timer(session->exchange);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE: {
        enum exchange_outcome outcome = exchange_on_writable(session->exchange);
        if (outcome == EXCHANGE_GOES_ON) {
            return true;
        }
        end_exchange(session); /* first, as completing frees the session */
        return outcome == EXCHANGE_DONE && lws_http_transaction_completed(wsi) == 0;
    }
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        end_exchange(session);
        return true;
    default:
        return true;
    }
}

static bool on_client_event(enum lws_callback_reasons reason, struct session *session,
                            struct bytes data)
{
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return client_on_writable(session->client);
    case LWS_CALLBACK_RECEIVE:
        client_on_receive(session->client, data);
        return true;
    case LWS_CALLBACK_TIMER:
        client_on_timer(session->client);
        return true;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
        client_destroy(session->client);
        session->client = NULL;
        return true;
    default:
        return true;
    }
}

static bool on_other_event(struct lws *wsi, enum lws_callback_reasons reason,
                           struct session *session, void *data)
{
    struct dispatcher *dispatcher = dispatcher_of(wsi);
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_connections(dispatcher, wsi);
        return true;
    case LWS_CALLBACK_TIMER: /* the end of a pause in accepting */
        lws_rx_flow_control(wsi, 1);
        return true;
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        dispatcher->sockets[lws_get_socket_fd(wsi)] = (struct socket_state){.wsi = wsi};
        return true;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        confirm_upgrade(dispatcher, wsi, data);
        return true;
    case LWS_CALLBACK_ESTABLISHED:
        return session != NULL && open_websocket(dispatcher, wsi, session);
    case LWS_CALLBACK_HTTP:
        if (session == NULL || dispatcher->transport->stopping) {
            return false;
        }
        session->exchange = exchange_create(dispatcher->exchanges, wsi, data);
        return true;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return false;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size)
{
    /* For some events `user` is not a session. */
    struct session *session = wsi != NULL && user == lws_wsi_user(wsi) ? user : NULL;
    bool stays_open = true;
    if (reason == LWS_CALLBACK_CLOSED && session != NULL && session->is_websocket) {
        dispatcher_of(wsi)->websocket_count--;
    }
    if (reason == LWS_CALLBACK_WSI_DESTROY) {
        admission_release(&dispatcher_of(wsi)->transport->admission, wsi);
    } else if (session != NULL && session->client != NULL) {
        stays_open = on_client_event(reason, session, (struct bytes){data, size});
    } else if (session != NULL && session->exchange != NULL) {
        dispatcher_of(wsi)->transport->is_in_transfer = true;
        stays_open = on_exchange_event(wsi, reason, session, (struct bytes){data, size});
    } else if (wsi != NULL) {
        stays_open = on_other_event(wsi, reason, session, data);
    }
    return stays_open ? 0 : -1;
}

static bool check_readable(const char *path, struct error *error)
{
    return access(path, R_OK) == 0 ||
           FAIL(error, "cannot_listen", "cannot read %s: %s", path, strerror(errno));
}

static bool create_vhost(struct dispatcher *dispatcher,
                         const struct lws_context_creation_info *info, struct error *error)
{
    const bool is_secure = dispatcher->listener.is_secure;
    if (is_secure && !(check_readable(info->ssl_cert_filepath, error) &&
                       check_readable(info->ssl_private_key_filepath, error))) {
        return false;
    }
    struct lws_context *context = dispatcher->transport->context = lws_create_context(info);
    dispatcher->vhost = context == NULL ? NULL : lws_create_vhost(context, info);
    if (dispatcher->vhost == NULL && context != NULL && is_secure) {
        return FAIL(error, "cannot_listen",
                    "%s and %s must be a certificate chain and its key, in PEM with no password",
                    info->ssl_cert_filepath, info->ssl_private_key_filepath);
    }
    return dispatcher->vhost != NULL ||
           FAIL(error, "cannot_listen", "libwebsockets could not start");
}

bool dispatcher_start(struct dispatcher *dispatcher, const char *tls_certificate,
                      const char *tls_key, struct error *error)
{
    static const struct lws_protocols protocols[] = {
        {.name = "sandtable",
         .callback = on_event,
         .per_session_data_size = sizeof(struct session),
         .rx_buffer_size = READ_BYTES,
         .tx_packet_size = MAX_WRITE_BYTES},
        {0},
    };
    const int wait_seconds = dispatcher->transport->wait_seconds;
    /* Proxies commonly drop a connection after a silent minute. */
    dispatcher->pings = (lws_retry_bo_t){
        .secs_since_valid_ping = (uint16_t)(2 * clamp_int(wait_seconds, 1, MAX_PING_SECONDS / 2)),
        .secs_since_valid_hangup = 90};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   (dispatcher->listener.is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = tls_certificate,
        .ssl_private_key_filepath = tls_key,
        .alpn = "http/1.1", /* or TLS would offer HTTP/2 */
        .retry_and_idle_policy = &dispatcher->pings,
        .max_http_header_data = MAX_HEAD_BYTES + MAX_HEADERS * BYTES_PER_HEADER,
        .keepalive_timeout = IDLE_SECONDS,
        .timeout_secs = (unsigned)wait_seconds + GRACE_SECONDS,
        .timeout_secs_ah_idle = (unsigned)wait_seconds, /* for all of a request's headers */
        .gid = (gid_t)-1,
        .uid = (uid_t)-1,
        .user = dispatcher,
    };
    dispatcher->sockets =
        allocate((size_t)dispatcher->listener.descriptor_limit, sizeof *dispatcher->sockets);
    lws_set_log_level(0, NULL); /* or any stranger could fill the log */
    if (!create_vhost(dispatcher, &info, error)) {
        close(dispatcher->listener.socket);
        return false;
    }
    lws_sock_file_fd_type listening = {.filefd = dispatcher->listener.socket};
    return lws_adopt_descriptor_vhost(dispatcher->vhost, LWS_ADOPT_RAW_FILE_DESC, listening,
                                      protocols[0].name, NULL) != NULL ||
           FAIL(error, "cannot_listen", "libwebsockets could not start");
}

void dispatcher_serve(struct dispatcher *dispatcher)
{
    socket_reads_filter(filter_read, dispatcher);
    lws_service(dispatcher->transport->context, 0);
    socket_reads_filter(NULL, NULL);
}
