/* The clients' ends of channels, one for each room. Each asks whoever is thought to own the room to
 * open it, or this node if nobody is, and holds its clients' messages until the true owner has. */
#pragma once

#include "host/cluster/channel.h"

struct client_ends;

struct client_ends *client_ends_create(struct local_node *local);

/* Breaks every channel. */
void client_ends_close(struct client_ends *ends);

/* They must have been closed. */
void client_ends_destroy(struct client_ends *ends);

/* Takes the message. */
void client_ends_from_net(struct client_ends *ends, struct message *message);

/* It may keep the envelope's message, and then leaves NULL in its place. */
void client_ends_from_node(struct client_ends *ends, struct envelope *envelope);

/* Breaks the room's channels of an earlier epoch. */
void client_ends_take_ownership(struct client_ends *ends, const char *room,
                                struct ownership ownership);

void client_ends_heartbeat(struct client_ends *ends);
