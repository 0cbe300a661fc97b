/* One HTTP request on its connection, from its headers to the last byte of its response. */
#pragma once

#include "net/connection/transport.h"
#include "net/http/http.h"
#include "net/map.h"

struct http_exchange;

/* Those that are under way. */
struct http_exchanges {
    struct transport *transport;
    struct map by_connection;
    size_t count;
};

struct http_exchanges exchanges_of(struct transport *transport);

/* Begins with the request whose headers `wsi` holds. */
struct http_exchange *exchange_create(struct http_exchanges *exchanges, struct lws *wsi,
                                      const char *path);
void exchange_destroy(struct http_exchange *exchange);

/* Takes an answered request, and sends its response if its client is still there. */
void exchanges_respond(struct http_exchanges *exchanges, struct http_request *request);

enum exchange_outcome { EXCHANGE_GOES_ON, EXCHANGE_DONE, EXCHANGE_CLOSES };

/* libwebsockets' events. False closes the connection. */
void exchange_on_body(struct http_exchange *exchange, struct bytes part);
bool exchange_on_body_end(struct http_exchange *exchange);
void exchange_on_timer(struct http_exchange *exchange);
enum exchange_outcome exchange_on_writable(struct http_exchange *exchange);
