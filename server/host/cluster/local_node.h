/* This node as its channels see it: its number, its ways out, and the packets being filled. */
#pragma once

#include "base/message.h"

enum { HEARTBEAT_MS = 500, SILENCE_MS = 3000 };

/* Those that are given a message take it. */
struct node_ports {
    void *context;
    void (*to_net)(void *context, struct message *message);
    bool (*to_room)(void *context, struct message *message); /* false if the room is behind */
    void (*to_node)(void *context, uint64_t node, struct bytes packet);
    struct ownership (*ownership_of)(void *context, const char *room); /* it may be out of date */
};

struct unsent_packet {
    uint64_t node;
    struct buffer bytes;
};

/* All zeroes but for the first two. */
struct local_node {
    uint64_t number;
    struct node_ports ports;
    struct unsent_packet *packets;
    size_t packet_count;
    size_t packet_capacity;
};

/* Where to put envelopes for `node`, which may be this one. */
struct buffer *local_node_packet_for(struct local_node *local, uint64_t node);

/* False if none is left. The caller frees its bytes. */
bool local_node_take_packet(struct local_node *local, struct unsent_packet *packet);

/* No packet may be left. */
void local_node_free(struct local_node *local);
