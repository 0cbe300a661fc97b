#include "net/admission/quotas.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "net/admission/address.h"
#include "net/map.h"

enum {
    MINUTE_MS = 60 * 1000,
    HOUR_MS = 60 * MINUTE_MS,
    STORED_DAYS = 90,
    /* Beside its WebSockets. A browser opens six, and a whole school may share an address. */
    HTTP_CONNECTIONS = 2000,
};

struct limit {
    int64_t per_address;
    int64_t in_all;
    int64_t period_ms; /* in which all of it comes back; 0 if it is held */
    const char *unit;  /* completes "at most N ..." */
    const char *flag;  /* the one that changes it, or NULL */
};

struct account {
    char group[ADDRESS_SIZE];
    struct account *next;
    int64_t updated_ms;
    double used[QUOTA_COUNT];
};

struct quotas {
    struct limit limits[QUOTA_COUNT];
    int64_t (*clock_ms)(void);

    uv_mutex_t lock; /* guards the rest */
    int64_t used[QUOTA_COUNT];
    struct map by_group;
    struct account *accounts;
    int account_count;
    int64_t next_forgetting_ms;
};

static struct limit write_limit(int64_t bytes_per_second, int64_t burst_seconds)
{
    return (struct limit){bytes_per_second * burst_seconds, 0, burst_seconds * 1000,
                          "bytes written at once", "--max-writes"};
}

struct quotas *quotas_create(const struct quota_options *options, int64_t (*clock_ms)(void))
{
    const int64_t written_per_second = (int64_t)options->written_megabytes_per_second * 1000000;
    const struct limit limits[QUOTA_COUNT] = {
        [QUOTA_CONNECTIONS] = {(int64_t)options->sockets + HTTP_CONNECTIONS, options->connections,
                               0, "connections", NULL},
        [QUOTA_SOCKETS] = {options->sockets, 0, 0, "WebSockets", "--max-per-address"},
        [QUOTA_BODY_BYTES] = {128 << 20, 512 << 20, 0, "bytes of big bodies on their way", NULL},
        [QUOTA_SLOW_REQUESTS] = {1024, 4096, 0, "slow requests waiting", NULL},
        [QUOTA_DOWNLOADS] = {40, 128, 0, "recordings being sent", NULL},
        [QUOTA_CELLS] = {options->cells, 0, 0, "cells in the running rooms that it woke",
                         "--max-cells-each"},
        [QUOTA_SPARE_CELLS] = {options->cells > 1 ? options->cells / 2 : options->cells, 0, 0,
                               "more cells in ordinary rooms", "--max-cells-each"},
        [QUOTA_REQUESTS] = {options->requests_per_minute, 0, MINUTE_MS, "requests a minute",
                            "--max-requests"},
        [QUOTA_NEW_ROOMS] = {options->rooms_per_hour, 0, HOUR_MS, "new rooms an hour",
                             "--max-new-rooms"},
        [QUOTA_GUESSES] = {60, 0, MINUTE_MS, "wrong codes a minute", NULL},
        [QUOTA_WORK_MS] = {(int64_t)options->work_seconds_per_minute * 1000, 0, MINUTE_MS,
                           "ms a minute of work on pictures, lists, recordings and new rooms",
                           "--max-work"},
        [QUOTA_LOG_BYTES] = write_limit(written_per_second / 8, 30),
        [QUOTA_SNAPSHOT_BYTES] = write_limit(written_per_second / 8 * 3, 15),
        [QUOTA_LARGE_SNAPSHOT_BYTES] = write_limit(written_per_second / 2, 10),
        [QUOTA_STORED_BYTES] = {options->stored_bytes, 0, (int64_t)STORED_DAYS * 24 * HOUR_MS,
                                "bytes stored", "--max-data"},
    };
    struct quotas *quotas = allocate(1, sizeof *quotas);
    for (enum quota quota = 0; quota < QUOTA_COUNT; quota++) {
        quotas->limits[quota] = limits[quota];
        quotas->limits[quota].per_address *= options->sockets > 0;
    }
    quotas->clock_ms = clock_ms;
    quotas->by_group = map_by_name();
    uv_mutex_init(&quotas->lock);
    return quotas;
}

static void forget(struct quotas *quotas, struct account **link)
{
    struct account *account = *link;
    *link = account->next;
    map_remove(&quotas->by_group, account);
    quotas->account_count--;
    free(account);
}

void quotas_destroy(struct quotas *quotas)
{
    while (quotas->accounts != NULL) {
        forget(quotas, &quotas->accounts);
    }
    uv_mutex_destroy(&quotas->lock);
    free(quotas);
}

/* Takes off what time has given back. False if nothing is left in use. */
static bool refill(const struct quotas *quotas, struct account *account, int64_t now_ms)
{
    bool is_in_use = false;
    for (enum quota quota = 0; quota < QUOTA_COUNT; quota++) {
        const struct limit *limit = &quotas->limits[quota];
        double *used = &account->used[quota];
        if (limit->period_ms > 0) {
            *used -= (double)(now_ms - account->updated_ms) * (double)limit->per_address /
                     (double)limit->period_ms;
            *used = *used > 0 && limit->per_address > 0 ? *used : 0;
        }
        is_in_use |= *used > 0;
    }
    account->updated_ms = now_ms;
    return is_in_use;
}

static void forget_idle(struct quotas *quotas, int64_t now_ms)
{
    quotas->next_forgetting_ms = now_ms + MINUTE_MS;
    for (struct account **link = &quotas->accounts; *link != NULL;) {
        if (refill(quotas, *link, now_ms)) {
            link = &(*link)->next;
        } else {
            forget(quotas, link);
        }
    }
}

/* The caller holds the lock. NULL for no address. */
static struct account *account_of(struct quotas *quotas, const char *address)
{
    if (address == NULL) {
        return NULL;
    }
    const int64_t now_ms = quotas->clock_ms();
    if (now_ms >= quotas->next_forgetting_ms) {
        forget_idle(quotas, now_ms);
    }
    struct account key = {.next = quotas->accounts, .updated_ms = now_ms};
    address_group(address, key.group);
    struct account *account = map_find(&quotas->by_group, &key);
    if (account == NULL) {
        account = quotas->accounts = allocate(1, sizeof *account);
        *account = key;
        map_add(&quotas->by_group, account);
        quotas->account_count++;
    }
    refill(quotas, account, now_ms);
    return account;
}

static bool fail_for_address(const struct limit *limit, const char *address, double excess,
                             struct error *error)
{
    if (limit->period_ms > 0) {
        const double wait_ms = excess * (double)limit->period_ms / (double)limit->per_address;
        error_set(error, "rate_limited", QUOTA_RETRY_PHRASE "%d s", 1 + (int)(wait_ms / 1000));
    } else {
        error_set(error, "too_many_connections", "let some of them end first");
    }
    return FAIL_AT(error, "your address, %s, may have at most %" PRId64 " %s%s%s", address,
                   limit->per_address, limit->unit, limit->flag != NULL ? ", by the server's " : "",
                   limit->flag != NULL ? limit->flag : "");
}

static bool check(const struct quotas *quotas, enum quota quota, const struct account *account,
                  int64_t amount, struct error *error)
{
    const struct limit *limit = &quotas->limits[quota];
    const double excess = account == NULL || limit->per_address == 0
                              ? 0
                              : account->used[quota] + (double)(amount - limit->per_address);
    if (excess > 0) {
        return fail_for_address(limit, account->group, excess, error);
    }
    return limit->in_all == 0 || quotas->used[quota] + amount <= limit->in_all ||
           FAIL(error, quota == QUOTA_CONNECTIONS ? "server_full" : "busy",
                "the server takes at most %" PRId64 " %s: try again shortly", limit->in_all,
                limit->unit);
}

static void add(struct quotas *quotas, enum quota quota, struct account *account, int64_t amount)
{
    quotas->used[quota] += amount;
    if (account != NULL) {
        account->used[quota] += (double)amount;
    }
}

bool quota_take(struct quotas *quotas, enum quota quota, const char *address, int64_t amount,
                struct error *error)
{
    uv_mutex_lock(&quotas->lock);
    struct account *account = account_of(quotas, address);
    const bool fits = check(quotas, quota, account, amount, error);
    if (fits) {
        add(quotas, quota, account, amount);
    }
    uv_mutex_unlock(&quotas->lock);
    return fits;
}

bool quota_check(struct quotas *quotas, enum quota quota, const char *address, int64_t amount,
                 struct error *error)
{
    uv_mutex_lock(&quotas->lock);
    const bool fits = check(quotas, quota, account_of(quotas, address), amount, error);
    uv_mutex_unlock(&quotas->lock);
    return fits;
}

void quota_add(struct quotas *quotas, enum quota quota, const char *address, int64_t amount)
{
    uv_mutex_lock(&quotas->lock);
    add(quotas, quota, account_of(quotas, address), amount);
    uv_mutex_unlock(&quotas->lock);
}

int64_t quota_used(struct quotas *quotas, enum quota quota, const char *address)
{
    uv_mutex_lock(&quotas->lock);
    const struct account *account = account_of(quotas, address);
    const int64_t used = account != NULL ? (int64_t)account->used[quota] : quotas->used[quota];
    uv_mutex_unlock(&quotas->lock);
    return used;
}

int quotas_count_addresses(struct quotas *quotas)
{
    uv_mutex_lock(&quotas->lock);
    const int count = quotas->account_count;
    uv_mutex_unlock(&quotas->lock);
    return count;
}

int quota_status(const struct error *error)
{
    return strcmp(error->code, "server_full") == 0 || strcmp(error->code, "busy") == 0 ? 503 : 429;
}

/* What is held has no time at which it comes back, so the answer is then a guess. */
int quota_retry_seconds(const struct error *error)
{
    const char *phrase = strstr(error->message, QUOTA_RETRY_PHRASE);
    return phrase != NULL ? (int)strtol(phrase + strlen(QUOTA_RETRY_PHRASE), NULL, 10) : 1;
}
