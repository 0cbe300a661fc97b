/* The limits on what one address has the server write: how fast, and how much of the store. Any
   thread may use the meter. */
#pragma once

#include "net/admission/quotas.h"
#include "room/context/write_meter.h"
#include "store/store.h"

struct write_limits {
    struct write_meter meter;
    struct quotas *quotas;
    const struct store *store;
};

struct write_limits write_limits_of(struct quotas *quotas, const struct store *store);
