/* What a room's thread does while the room is loaded: its messages, ticks, jobs and batches. */
#pragma once

#include "host/rooms/room_parts.h"

/* Runs the room until it has been left alone or stopped, and is saved, or until another node has
   taken it over. False if it had to stop unsaved. */
bool room_loop_run(const struct room_parts *parts, struct room *room);

/* Brings the room's listing up to date, and then hands its batches to the saver and its messages to
   the network: whoever has heard of a change finds it in the listing too. The loop does so after
   each round: this is for a callback that cannot wait. */
void room_loop_send_out(const struct room_parts *parts, struct room *room);
