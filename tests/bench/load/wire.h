/* The least WebSocket client that will do, for loopback only. A library's would cost more for each
   message than the server that it measures. */
#pragma once

#include "base/bytes.h"

struct wire {
    int socket;
    bool is_upgraded;
    struct buffer unread;    /* the start of a WebSocket frame whose end is still to come */
    struct buffer fragments; /* of a message */
    bool is_text;
};

/* Connects to 127.0.0.1 and asks for the room's WebSocket. */
bool wire_open(struct wire *wire, int port, const char *room);
void wire_close(struct wire *wire);

/* False if the socket has no space for it: the server has stopped reading. */
bool wire_send(struct wire *wire, const char *text);

struct wire_handlers {
    void (*on_open)(struct wire *wire);
    void (*on_text)(struct wire *wire, struct bytes text);
    void (*on_frame)(struct wire *wire, struct bytes frame);
};

/* Reads once. False if the connection was refused or has closed. */
bool wire_read(struct wire *wire, const struct wire_handlers *handlers);
