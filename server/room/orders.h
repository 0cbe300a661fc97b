/* What a host has a group do from outside, whether or not anyone is in it. */
#pragma once

#include "room/room.h"

/* Between ticks, carries out a `room`, `set` or `say` message. It is then in a batch that is ready
   to be taken, and counts against the address `payer`. */
bool room_take_order(struct room *room, const cJSON *order, const char *payer, struct error *error);
