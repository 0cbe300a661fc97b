/* Arriving, coming back and leaving. */
#pragma once

#include "room/state.h"

void handle_hello(struct room *room, const struct message *message);
void handle_leave(struct room *room, uint64_t connection);
