/* A whole server: the network on one thread, each room on another, and slow requests in a pool. */
#pragma once

#include "base/error.h"

struct server_options {
    const char *listen;
    const char *admin_key; /* NULL to invent one */
    int max_per_address;
    int ticks_per_frame;
};

/* Serves until SIGTERM or SIGINT. False if it could not start. */
bool server_run(const struct server_options *options, struct error *error);
