/* What requests are answered from. */
#pragma once

#include "host/rooms/registry.h"

struct backend {
    struct registry *registry;
    struct lease_renewal *lease_renewal; /* NULL unless the store has leases */
    struct cluster *cluster;             /* NULL without NATS */
};
