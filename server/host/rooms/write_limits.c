#include "host/rooms/write_limits.h"

static const struct {
    enum quota rate;
    /* How many times the store's free space an address may have taken. So one address alone is
       stopped when the store is seven eighths, three quarters or half full. */
    int times_free_space;
    const char *cause;
} kinds[WRITE_KIND_COUNT] = {
    [WRITE_LOG] = {QUOTA_LOG_BYTES, 7, "drawing"},
    [WRITE_SNAPSHOT] = {QUOTA_SNAPSHOT_BYTES, 3, "undoing, rewinding and making rooms"},
    [WRITE_LARGE_SNAPSHOT] = {QUOTA_LARGE_SNAPSHOT_BYTES, 1,
                              "undoing, rewinding and making very large rooms"},
};

static bool check_rate(const struct write_limits *limits, enum write_kind kind, const char *address,
                       struct error *error)
{
    struct error refusal;
    return quota_check(limits->quotas, kinds[kind].rate, address, 0, &refusal) ||
           FAIL(error, refusal.code,
                "your network has been %s faster than this server saves for one "
                "network: " QUOTA_RETRY_PHRASE "%d s",
                kinds[kind].cause, quota_retry_seconds(&refusal));
}

/* What an address wrote may since have been deleted, so it answers for no more than there is. */
static bool check_share(const struct write_limits *limits, enum write_kind kind,
                        const char *address, struct error *error)
{
    const int64_t used = limits->store->used_bytes;
    const int64_t share = (limits->store->max_bytes - used) * kinds[kind].times_free_space;
    return limits->store->max_bytes == 0 || used <= share ||
           quota_used(limits->quotas, QUOTA_STORED_BYTES, address) <= share ||
           FAIL(error, "server_full",
                "your network has used its share of this server's space, so %s must "
                "wait until some rooms are deleted",
                kinds[kind].cause);
}

static bool check(const struct write_meter *meter, enum write_kind kind, const char *address,
                  struct error *error)
{
    const struct write_limits *limits = (const struct write_limits *)meter;
    return address[0] == '\0' ||
           (check_share(limits, kind, address, error) && check_rate(limits, kind, address, error));
}

static void charge(const struct write_meter *meter, enum write_kind kind, const char *address,
                   int64_t bytes)
{
    const struct write_limits *limits = (const struct write_limits *)meter;
    if (address[0] != '\0') {
        quota_add(limits->quotas, kinds[kind].rate, address, bytes);
        quota_add(limits->quotas, QUOTA_STORED_BYTES, address, bytes);
    }
}

struct write_limits write_limits_of(struct quotas *quotas, const struct store *store)
{
    return (struct write_limits){{check, charge}, quotas, store};
}
