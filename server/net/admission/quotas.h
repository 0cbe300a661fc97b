/* How much each address may use, and all of them together. Any thread may call these. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum quota {
    /* These are held until they are given back. */
    QUOTA_CONNECTIONS,
    QUOTA_SOCKETS,
    QUOTA_BODY_BYTES, /* of big requests and responses, while they are in memory */
    QUOTA_SLOW_REQUESTS,
    QUOTA_DOWNLOADS,
    QUOTA_CELLS,       /* of the running rooms that an address was the first to enter */
    QUOTA_SPARE_CELLS, /* of ordinary ones, when those are used up */

    /* These come back with time. */
    QUOTA_REQUESTS,
    QUOTA_NEW_ROOMS,
    QUOTA_GUESSES,   /* wrong codes of groups */
    QUOTA_WORK_MS,   /* processor time, spent on slow requests */
    QUOTA_LOG_BYTES, /* these three are written to the store */
    QUOTA_SNAPSHOT_BYTES,
    QUOTA_LARGE_SNAPSHOT_BYTES,
    QUOTA_STORED_BYTES, /* the three together, over months */
    QUOTA_COUNT,
};

/* 0 is no limit. All but the first are for one address, and without `sockets` an address has no
   limit of any kind. */
struct quota_options {
    int connections;
    int sockets;
    int cells;
    int requests_per_minute;
    int rooms_per_hour;
    int work_seconds_per_minute;
    int written_megabytes_per_second;
    int64_t stored_bytes;
};

struct quotas;

struct quotas *quotas_create(const struct quota_options *options, int64_t (*clock_ms)(void));
void quotas_destroy(struct quotas *quotas);

/* Takes all of `amount` or nothing. It fails with "server_full" or "busy" if the server has too
   little left, and with "too_many_connections" or "rate_limited" if the address has. A NULL address
   counts for the server alone. */
bool quota_take(struct quotas *quotas, enum quota quota, const char *address, int64_t amount,
                struct error *error);

/* Fails as quota_take() would, and takes nothing. */
bool quota_check(struct quotas *quotas, enum quota quota, const char *address, int64_t amount,
                 struct error *error);

/* Takes what has been used already, whether or not it fits. A negative amount gives back. */
void quota_add(struct quotas *quotas, enum quota quota, const char *address, int64_t amount);

/* What an address has taken, and has not yet come back. */
int64_t quota_used(struct quotas *quotas, enum quota quota, const char *address);

/* How many addresses are remembered. One that has no debt is forgotten within a minute's use. */
int quotas_count_addresses(struct quotas *quotas);

/* The HTTP status for an error of quota_take(). */
int quota_status(const struct error *error);

#define QUOTA_RETRY_PHRASE "try again in "

/* How long to wait after a refusal with status 429: the seconds that follow that phrase. */
int quota_retry_seconds(const struct error *error);
