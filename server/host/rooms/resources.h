/* What all of a server's rooms share. It outlives them. */
#pragma once

#include "host/pacing/room_pacer.h"
#include "host/rooms/capacity.h"
#include "host/rooms/peers.h"
#include "host/rooms/saver.h"
#include "host/rooms/write_limits.h"
#include "host/support/histogram.h"
#include "net/loop/net.h"
#include "room/room.h"
#include "store/leases.h"

struct resources {
    struct room_policy policy;
    struct capacity capacity;
    struct net *net;
    struct store *store;
    struct saver *saver;
    struct governor *governor;
    struct write_limits write_limits; /* whose meter is the policy's */
    struct peers *peers;              /* NULL without NATS */
    atomic_bool is_interrupted;       /* the server is stopping, so no seek is worth finishing */
    atomic_int loaded_rooms;
    atomic_llong loaded_cells;
    atomic_llong large_cells; /* those of them in large rooms */
    atomic_int slow_rooms[PACE_CAUSE_COUNT];
    struct histogram tick_durations;
    struct histogram tick_lags;
};

/* Takes what rooms have to say, for the network or, in a cluster, for whichever node needs it. */
void resources_send(const struct resources *resources, struct message_list *messages);
void resources_send_one(const struct resources *resources, struct message *message);

/* Nothing of an earlier ownership of this room is to be believed from now on. */
void resources_tell_ownership(const struct resources *resources, const char *room,
                              struct ownership ownership);

/* Tells whoever sent the OPEN which node runs the room. */
void resources_answer_open(const struct resources *resources, const struct message *open,
                           struct ownership ownership);

/* Answers a HELLO or an OPEN that cannot be granted, and ignores other messages. */
void resources_refuse(const struct resources *resources, const struct message *message,
                      enum close_code code, const struct error *error);

/* Fails with "busy" once the server is stopping. */
bool resources_may_seek_on(const void *resources, struct error *error);

/* A room's stored history, which does without the damaged snapshots that it can, and logs them. A
   seek in it ends when the server stops. */
struct history *resources_open_history(const struct resources *resources, int64_t room_id,
                                       uint64_t first_tick, uint64_t last_tick);
