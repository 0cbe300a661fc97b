/* What all of a server's rooms share. It outlives them. */
#pragma once

#include "host/rooms/capacity.h"
#include "host/rooms/saver.h"
#include "host/support/histogram.h"
#include "net/loop/net.h"
#include "room/room.h"
#include "store/leases.h"

struct services {
    struct room_policy policy;
    struct capacity capacity;
    struct net *net;
    struct store *store;
    struct saver *saver;
    struct steward *steward; /* NULL unless the store has leases */
    struct cluster *cluster; /* NULL without NATS */
    atomic_int loaded_rooms;
    atomic_llong loaded_cells;
    struct histogram tick_durations;
    struct histogram tick_lags;
};

/* Takes what rooms have to say, for the network or, in a cluster, for whichever node needs it. */
void services_send(const struct services *services, struct message_list *messages);
void services_send_one(const struct services *services, struct message *message);

/* Nothing of an earlier ownership of this room is to be believed from now on. */
void services_tell_ownership(const struct services *services, const char *room,
                             struct ownership ownership);

/* Answers a HELLO or an OPEN that cannot be granted, and ignores other messages. */
void services_refuse(const struct services *services, const struct message *message,
                     enum close_code code, const struct error *error);

/* A room's stored history, which does without the damaged snapshots that it can, and logs them. */
struct history *services_open_history(const struct services *services, int64_t room_id,
                                      uint64_t first_tick, uint64_t last_tick);

/* Fails with "not_saving" or "relay_failed" while the store or NATS does. */
bool services_check(const struct services *services, struct error *error);
