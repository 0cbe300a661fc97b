/* A real room with no network around it. */
#pragma once

#include "room/room.h"

/* Takes the world. The players have the connections from 1 up. */
struct room *live_room_open(struct world *world, int player_count);

void live_room_send(struct room *room, enum message_kind kind, int connection, const char *text);

/* The first eight players send the eight painters' commands for the next tick. */
void live_room_paint(struct room *room);

/* Also tells the room what the tick cost, as a server does. */
void live_room_tick(struct room *room);
