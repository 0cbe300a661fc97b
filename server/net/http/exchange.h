/* One HTTP request on its connection, from its headers to the last byte of its response. */
#pragma once

#include "net/state.h"

struct exchange;

/* Begins with the request whose headers `wsi` holds. */
struct exchange *exchange_create(struct net *net, struct lws *wsi, const char *path);
void exchange_destroy(struct exchange *exchange);

/* Takes an answered request, and sends its response if its client is still there. */
void exchange_respond(struct net *net, struct http_request *request);

enum exchange_outcome { EXCHANGE_GOES_ON, EXCHANGE_DONE, EXCHANGE_CLOSES };

/* libwebsockets' events. False closes the connection. */
void exchange_on_body(struct exchange *exchange, struct bytes piece);
bool exchange_on_body_end(struct exchange *exchange);
void exchange_on_timer(struct exchange *exchange);
enum exchange_outcome exchange_on_writable(struct exchange *exchange);
