/* A room's thread from start to end: it claims the room, loads it, runs it and lets it go. */
#pragma once

#include "host/rooms/room_parts.h"
#include "room/journal.h"

/* All zeroes but for the parts. */
struct room_thread {
    struct archive archive;
    struct room_parts *parts;
    bool has_lost_history; /* in its last run; read it only once the thread has ended */
};

/* For when the inbox asks for a thread. If the room cannot be loaded, all who wait are told why. */
void room_thread_start(struct room_thread *thread);
