/* The messages by which a client steers its stream. They stop here, so that a room's work does not
   grow with its viewers. */
#pragma once

#include "net/websocket/client.h"
#include "text/json.h"

/* Obeys such a message, or answers it with an error. False if it is of any other type. */
bool obey_stream_control(struct client *client, const cJSON *json);
