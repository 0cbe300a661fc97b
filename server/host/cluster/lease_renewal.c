#include "host/cluster/lease_renewal.h"

#include "base/memory.h"
#include "host/cluster/registry_sync.h"
#include "host/support/threads.h"
#include "net/log.h"

static const uint64_t renewal_ns = RENEWAL_MS * UINT64_C(1000000);
static const uint64_t lease_ns = LEASE_MS * UINT64_C(1000000);

struct steward {
    struct registry *registry;
    uv_thread_t renewer;
    uv_thread_t reader;
    atomic_int peer_count;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t renewed;
    uv_cond_t stopping;
    uint64_t renewed_ns;
    bool is_failing;
    bool is_reading;
    bool is_renewing;
};

static bool renew(struct steward *steward, struct error *error)
{
    struct store *store = registry_services(steward->registry)->store;
    return store->leases->renew(store, error);
}

static void keep_renewing(void *context)
{
    struct steward *steward = context;
    uv_mutex_lock(&steward->lock);
    while (steward->is_renewing) {
        if (uv_cond_timedwait(&steward->stopping, &steward->lock, renewal_ns) == 0) {
            continue;
        }
        uv_mutex_unlock(&steward->lock);
        struct error error;
        const bool is_renewed = renew(steward, &error);
        uv_mutex_lock(&steward->lock);
        if (is_renewed && steward->is_failing) {
            log_line(LOG_LEVEL_INFO, "PostgreSQL is back");
        } else if (!is_renewed && !steward->is_failing) {
            log_line(LOG_LEVEL_ERROR, "this node's lease cannot be renewed: %s", error.message);
        }
        steward->is_failing = !is_renewed;
        steward->renewed_ns = is_renewed ? uv_hrtime() : steward->renewed_ns;
        uv_cond_signal(&steward->renewed);
    }
    uv_mutex_unlock(&steward->lock);
}

static void keep_reading(void *context)
{
    struct steward *steward = context;
    uv_mutex_lock(&steward->lock);
    while (steward->is_reading) {
        uv_cond_wait(&steward->renewed, &steward->lock);
        const bool has_store = !steward->is_failing;
        uv_mutex_unlock(&steward->lock);
        if (has_store) {
            steward->peer_count = mirror_refresh(steward->registry);
        }
        if (registry_services(steward->registry)->cluster != NULL) {
            mirror_send_report(steward->registry);
        }
        uv_mutex_lock(&steward->lock);
    }
    uv_mutex_unlock(&steward->lock);
}

struct steward *steward_start(struct registry *registry, struct error *error)
{
    struct steward *steward = allocate(1, sizeof *steward);
    steward->registry = registry;
    if (!renew(steward, error)) {
        free(steward);
        return NULL;
    }
    steward->peer_count = mirror_refresh(registry);
    steward->renewed_ns = uv_hrtime();
    steward->is_reading = steward->is_renewing = true;
    must_succeed(uv_mutex_init(&steward->lock));
    must_succeed(uv_cond_init(&steward->renewed));
    must_succeed(uv_cond_init(&steward->stopping));
    must_succeed(uv_thread_create(&steward->renewer, keep_renewing, steward));
    must_succeed(uv_thread_create(&steward->reader, keep_reading, steward));
    return steward;
}

static void end_thread(struct steward *steward, bool *goes_on, uv_cond_t *wake, uv_thread_t *thread)
{
    uv_mutex_lock(&steward->lock);
    *goes_on = false;
    uv_cond_signal(wake);
    uv_mutex_unlock(&steward->lock);
    uv_thread_join(thread);
}

void steward_stand_back(struct steward *steward)
{
    end_thread(steward, &steward->is_reading, &steward->renewed, &steward->reader);
}

void steward_stop(struct steward *steward)
{
    end_thread(steward, &steward->is_renewing, &steward->stopping, &steward->renewer);
    uv_cond_destroy(&steward->stopping);
    uv_cond_destroy(&steward->renewed);
    uv_mutex_destroy(&steward->lock);
    free(steward);
}

bool steward_check(struct steward *steward, struct error *error)
{
    uv_mutex_lock(&steward->lock);
    const bool is_well = !steward->is_failing && uv_hrtime() - steward->renewed_ns < lease_ns;
    uv_mutex_unlock(&steward->lock);
    return is_well || FAIL(error, "not_saving", "saving has stopped: PostgreSQL cannot be reached");
}

int steward_node_count(const struct steward *steward)
{
    return steward->peer_count + 1;
}
