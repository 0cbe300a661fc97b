/* The owner's ends of channels: for each room, one to every node that has clients in it. To the
 * room they all look like one network. */
#pragma once

#include "host/cluster/channel.h"

struct owner_ends;

struct owner_ends *owner_ends_create(struct local_node *local);

/* Breaks every channel. */
void owner_ends_close(struct owner_ends *ends);

/* They must have been closed. */
void owner_ends_destroy(struct owner_ends *ends);

void owner_ends_from_room(struct owner_ends *ends, const struct message *message);

/* It may keep the envelope's message, and then leaves NULL in its place. */
void owner_ends_from_node(struct owner_ends *ends, struct envelope *envelope);

/* Breaks the room's channels of an earlier epoch. */
void owner_ends_take_ownership(struct owner_ends *ends, const char *name,
                               struct ownership ownership);

void owner_ends_heartbeat(struct owner_ends *ends);
