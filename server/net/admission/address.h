/* Clients' IP addresses: whose word on them counts, and which of them are one customer's. */
#pragma once

#include <netinet/in.h>
#include <stddef.h>

#include "base/error.h"
#include "base/message.h"

enum { MAX_NETWORKS = 64 };

/* IPv4 is held as ::ffff:a.b.c.d, as a socket that takes both kinds reports it. */
struct networks {
    size_t count;
    struct network {
        struct in6_addr start;
        int prefix_bits;
    } each[MAX_NETWORKS];
};

/* Reads a list such as "127.0.0.1, 10.0.0.0/8, fd00::/8". Fails with "usage". */
bool networks_parse(const char *list, struct networks *networks, struct error *error);

bool networks_contain(const struct networks *networks, const char *address);

/* The address at the other end of a socket, or "" if it has gone. */
void address_of_peer(int socket, char address[ADDRESS_SIZE]);

/* While `address` is a proxy's, replaces it with the one before it in an X-Forwarded-For list. What
   stands further left is only a stranger's claim. */
void address_follow(char address[ADDRESS_SIZE], const char *forwarded_for,
                    const struct networks *proxies);

/* What limits count as one address: for IPv6 the /64, all of which one customer may use. */
void address_group(const char *address, char group[ADDRESS_SIZE]);
