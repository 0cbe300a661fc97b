/* A whole server: the network on one thread, each room on another, and slow requests in a pool. */
#pragma once

#include "store/store.h"

enum room_makers { MAKERS_ANYONE, MAKERS_ADMIN };

struct server_options {
    const char *listen;
    const char *admin_key; /* NULL for the stored one, which the first start invents */
    int room_makers;
    int max_per_address;
    int ticks_per_frame;
    int max_unsaved_seconds;
    struct store_options store;
};

/* Serves until SIGTERM or SIGINT. False if it could not start, or not save at the end. */
bool server_run(const struct server_options *options, struct error *error);
