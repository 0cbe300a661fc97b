/* The listening socket. It is ours and not libwebsockets', which hides why it cannot listen, can
   listen more widely than it was told to, and spins when descriptors run out. */
#pragma once

#include "base/error.h"

enum { URL_SIZE = 96 };

struct listener {
    bool is_secure; /* set by the caller, beforehand */
    int socket;
    int descriptor_limit; /* the process's */
    char url[URL_SIZE];
};

/* Listens at HOST:PORT, and raises the process's limit on descriptors. */
bool listener_open(struct listener *listener, const char *address, struct error *error);

/* The next connection's socket, or -1 with errno set. When descriptors are running out, the
   connection is told so and closed, and errno is ECONNABORTED. */
int listener_accept(const struct listener *listener);

/* Closes a socket that was just accepted, with the reason unless its client expects TLS. */
void listener_refuse(const struct listener *listener, int socket, int status,
                     const struct error *error);
