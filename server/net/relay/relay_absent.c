/* Stands in for relay.c in a build without nats.c. */
#include <stdlib.h>

#include "net/relay/relay.h"

struct relay *relay_open(const struct relay_options *options, const struct relay_user *user,
                         struct error *error)
{
    (void)options;
    (void)user;
    relay_check(NULL, error);
    return NULL;
}

void relay_close(struct relay *relay)
{
    (void)relay;
    abort();
}

void relay_send(struct relay *relay, uint64_t node, struct bytes packet)
{
    (void)relay;
    (void)node;
    (void)packet;
    abort();
}

bool relay_check(struct relay *relay, struct error *error)
{
    (void)relay;
    return FAIL(error, "relay_failed",
                "this build has no NATS: install libnats-dev, and build it again");
}
