/* Who is let in: a connection as it is accepted, and a request by its headers. */
#pragma once

#include "net/state.h"

/* Takes a socket that was just accepted, and serves it or turns it away. */
void gate_admit(struct net *net, int socket);

/* Hears that libwebsockets is done with a connection. */
void gate_release(struct net *net, struct lws *wsi);

/* These need the request's headers. */

void gate_read_address(const struct net *net, struct lws *wsi, char address[ADDRESS_SIZE]);

/* Whether a trusted proxy passes it on for a visitor. */
bool gate_is_proxied(struct lws *wsi);

/* Fails with "bad_origin" if a page of another site sent the request. */
bool gate_check_origin(const struct net *net, struct lws *wsi, struct error *error);
