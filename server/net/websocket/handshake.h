/* Which requests may become a WebSocket. */
#pragma once

#include "net/connection/transport.h"

/* Whether `path` is /r/{room}/ws. If so, `room` is set, to "" if no room could have that name. */
bool is_websocket_path(const char *path, char room[ROOM_NAME_SIZE]);

/* 0 if a WebSocket may open, or else an HTTP status, and the reason in `error`. */
int handshake_refusal(const struct transport *transport, struct lws *wsi, const char *room,
                      struct error *error);
