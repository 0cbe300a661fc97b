/* How the network hands on what arrives. */
#pragma once

#include "base/message.h"

struct http_request;

/* All are called from within net_run(), and must return at once. */
struct net_handlers {
    void *context;
    /* Decides between a WebSocket and a 404. */
    bool (*has_room)(void *context, const char *room);
    /* Takes the message. False if its room is behind: its connection is then left unread awhile. */
    bool (*on_message)(void *context, struct message *message);
    /* Takes the request, and answers it once with net_respond(), at any time. */
    void (*on_request)(void *context, struct http_request *request);
    /* Whether the request, whose body is still to come, may carry a file. NULL if none may. */
    bool (*is_upload)(const struct http_request *request);
};
