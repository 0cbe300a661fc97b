/* Stands between a node's network and its rooms, and passes each message to the node that needs it.
   Like a room it is a state machine, with no clock, thread or I/O of its own.

   For each room that its clients are in, a node keeps one channel to the room's owner, which may be
   itself. A channel carries the messages of all of those clients, and each frame once. NATS may
   lose packets. A lost frame leaves a gap that net/ heals with a keyframe. Any other loss, or
   silence, breaks the channel: its clients are told so and closed with 1012, and as they come back
   `welcome.seq` tells them which commands the room has. Nothing is ever sent twice. */
#pragma once

#include "host/cluster/local_node.h"

struct multiplexer;

struct multiplexer *multiplexer_create(uint64_t node, const struct node_ports *ports);

/* Breaks every channel, and tells the other ends. */
void multiplexer_destroy(struct multiplexer *multiplexer);

/* These two take the message. */
void multiplexer_from_net(struct multiplexer *multiplexer, struct message *message);
void multiplexer_from_room(struct multiplexer *multiplexer, struct message *message);

/* `envelopes` is what follows a packet's kind. */
void multiplexer_from_node(struct multiplexer *multiplexer, uint64_t node, struct bytes envelopes);

/* Call it every HEARTBEAT_MS. It is the only measure of time here. */
void multiplexer_heartbeat(struct multiplexer *multiplexer);

/* Sends what the calls since the last flush have to say: one packet to each node. */
void multiplexer_flush(struct multiplexer *multiplexer);
