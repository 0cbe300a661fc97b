/* A whole server: the network on one thread, each room on another, and slow requests on others. */
#pragma once

#include "host/rooms/capacity.h"
#include "net/loop/net.h"
#include "net/relay/relay.h"
#include "room/room.h"
#include "store/store.h"

enum room_makers { MAKERS_ANYONE, MAKERS_ADMIN };

struct server_options {
    struct net_options net; /* but for its handlers */
    struct capacity capacity;
    const char *admin_key; /* NULL for the stored one, which the first start invents */
    int room_makers;
    int ticks_per_frame;
    int max_unsaved_seconds;
    struct player_limits player_limits;
    struct store_options store;
    struct relay_options relay; /* with no URLs, this server has no NATS */
};

/* Serves until SIGTERM or SIGINT. False if it could not start, or not save at the end. */
bool server_run(const struct server_options *options, struct error *error);
