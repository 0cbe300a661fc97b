/* The least WebSocket client that will do, for loopback only. A library's would cost more for each
   message than the server that it measures. */
#pragma once

#include "base/bytes.h"

struct websocket {
    int socket;
    bool is_upgraded;
    struct buffer unread;    /* the start of a WebSocket frame whose end is still to come */
    struct buffer fragments; /* of a message */
    bool is_text;
};

/* Connects to 127.0.0.1 and asks for the room's WebSocket. */
bool websocket_open(struct websocket *websocket, int port, const char *room);
void websocket_close(struct websocket *websocket);

/* False if the socket has no space for it: the server has stopped reading. */
bool websocket_send(struct websocket *websocket, const char *text);

struct websocket_handlers {
    void (*on_open)(struct websocket *websocket);
    void (*on_text)(struct websocket *websocket, struct bytes text);
    void (*on_frame)(struct websocket *websocket, struct bytes frame);
};

/* Reads once. False if the connection was refused or has closed. */
bool websocket_read(struct websocket *websocket, const struct websocket_handlers *handlers);
