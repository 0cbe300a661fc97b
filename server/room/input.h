/* Checks what players send, and queues what is for the world. */
#pragma once

#include "room/state.h"

void handle_input(struct room *room, struct player *player, struct bytes text);
