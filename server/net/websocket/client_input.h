/* What a WebSocket sends us: joins its messages, limits their rate, and hands them to its room. */
#pragma once

#include "net/websocket/client.h"

/* libwebsockets' events. */
void client_on_receive(struct client *client, struct bytes part);
void client_on_timer(struct client *client);
