/* A room for a fuzzer to talk to, with a host on connection 1 and a painter on connection 2. */
#pragma once

#include "fuzz_world.h"
#include "room/room.h"

enum { HOST = 1, PAINTER, STRANGER };

/* Takes the world. */
struct room *fuzz_room_open(struct world *world);
void fuzz_room_close(struct room *room);

void fuzz_room_send(struct room *room, const struct message *fields, struct bytes text);

/* The JSON object in `text`, with this `seq`. free() it. */
char *with_seq(struct bytes text, int seq);

/* Sends a connection's first numbered message. */
void fuzz_room_say(struct room *room, uint64_t connection, struct bytes text);

/* Plays ticks and their jobs, and gives `hear` all that the room says. */
void fuzz_room_play(struct room *room, int ticks, void (*hear)(const struct message *message));
