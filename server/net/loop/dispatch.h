/* Sets libwebsockets up, and hands each of its events to the HTTP exchange or the WebSocket client
   that it concerns. */
#pragma once

#include "net/http/exchange.h"
#include "net/loop/listener.h"
#include "net/websocket/client.h"

struct dispatcher {
    /* Set by the caller, beforehand. */
    struct transport *transport;
    struct http_exchanges *exchanges;
    struct clients *clients;
    struct listener listener;
    struct socket_state *sockets; /* by descriptor; the owner frees it */
    /* Also those whose client is gone, but whose closing handshake is not over. */
    size_t websocket_count;

    struct lws_vhost *vhost;
    lws_retry_bo_t pings;
};

/* Makes the transport's context, which takes over the listener's socket whether this succeeds or
   not. The paths are those of PEM files, for a listener that is secure. */
bool dispatcher_start(struct dispatcher *dispatcher, const char *tls_certificate,
                      const char *tls_key, struct error *error);

/* Waits for events, and handles them. */
void dispatcher_serve(struct dispatcher *dispatcher);
