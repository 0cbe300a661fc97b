/* Packets between the nodes of a cluster, over core NATS. A packet of any size arrives whole or not
   at all, and those from one node to another stay in order. Any thread may call these. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { ALL_OTHER_NODES = 0 };

struct relay_options {
    const char *urls; /* with commas between them */
    /* Paths, each of which may be NULL. */
    const char *credentials;
    const char *authority;
    const char *certificate;
    const char *key;
};

struct relay_user {
    uint64_t cluster; /* several may share a NATS */
    uint64_t node;
    /* Called on threads of the relay's. It must be brief. */
    void (*on_packet)(void *context, uint64_t sender, struct bytes packet);
    void *context;
};

struct relay;

/* NULL if NATS cannot be reached now. Once it is open, it reconnects by itself. */
struct relay *relay_open(const struct relay_options *options, const struct relay_user *user,
                         struct error *error);

/* No other thread may still be using it. `on_packet` is not called after this. */
void relay_close(struct relay *relay);

void relay_send(struct relay *relay, uint64_t node, struct bytes packet);

/* Fails with "relay_failed" while NATS is out of reach. */
bool relay_check(struct relay *relay, struct error *error);
