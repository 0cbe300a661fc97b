/* Stands between a node's network and its rooms, and passes each message to the node that needs it.
   Like a room it is a state machine, with no clock, thread or I/O of its own.

   For each room that its clients are in, a node keeps one line to the room's owner, which may be
   itself. A line carries the messages of all of those clients, and each frame once. NATS may lose
   packets. A lost frame leaves a gap that net/ heals with a keyframe. Any other loss, or silence,
   breaks the line: its clients are told so and closed with 1012, and as they come back
   `welcome.seq` tells them which commands the room has. Nothing is ever sent twice. */
#pragma once

#include "base/message.h"

enum { BEAT_MS = 500, SILENCE_MS = 3000 };

/* Those that are given a message take it. */
struct switchboard_ports {
    void *context;
    void (*to_net)(void *context, struct message *message);
    bool (*to_room)(void *context, struct message *message); /* false if the room is behind */
    void (*to_node)(void *context, uint64_t node, struct bytes packet);
    struct ownership (*ownership_of)(void *context, const char *room); /* it may be out of date */
};

struct switchboard;

struct switchboard *switchboard_create(uint64_t node, const struct switchboard_ports *ports);

/* Breaks every line, and tells the other ends. */
void switchboard_destroy(struct switchboard *board);

/* These two take the message. */
void switchboard_from_net(struct switchboard *board, struct message *message);
void switchboard_from_room(struct switchboard *board, struct message *message);

/* `letters` is what follows a packet's kind. */
void switchboard_from_node(struct switchboard *board, uint64_t node, struct bytes letters);

/* Call it every BEAT_MS. It is the only measure of time here. */
void switchboard_beat(struct switchboard *board);

/* Sends what the calls since the last flush have to say: one packet to each node. */
void switchboard_flush(struct switchboard *board);
