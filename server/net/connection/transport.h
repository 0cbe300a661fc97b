/* What a connection needs, whether it speaks HTTP or WebSocket. For the network's thread only. */
#pragma once

#include <libwebsockets.h>

#include "net/admission/admission.h"
#include "net/connection/handlers.h"

enum {
    /* libwebsockets copies, for each client, what a socket does not take of one write. */
    MAX_WRITE_BYTES = 32 << 10,
    /* The most for one connection before the others are served. */
    MAX_BURST_BYTES = 256 << 10,
};

struct transport {
    struct lws_context *context;
    struct net_handlers handlers;
    struct admission admission;
    int wait_seconds; /* for a request or a hello */
    uint64_t last_connection;
    uint64_t sent_bytes;
    bool is_in_transfer; /* something long has just moved, so the loop should not pause */
    bool stopping;
    uint8_t write_buffer[LWS_PRE + MAX_WRITE_BYTES];
};

static inline int64_t now_ms(void)
{
    return lws_now_usecs() / LWS_US_PER_MS;
}

/* Writes up to MAX_WRITE_BYTES, in a WRITEABLE callback only. False if the connection is broken. */
bool transport_write(struct transport *transport, struct lws *wsi, struct bytes bytes,
                     int write_protocol);

/* The same for all of a message's data, which is not copied. */
bool transport_write_message(struct transport *transport, struct lws *wsi, struct message *message,
                             int write_protocol);

/* Hands a room a message. False if the room is behind. */
bool tell_room(const struct transport *transport, const char *room, const struct message *fields,
               struct bytes contents);
