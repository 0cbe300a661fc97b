#include "host/cluster/lease_renewal.h"

#include "base/memory.h"
#include "host/support/threads.h"
#include "net/log.h"

static const uint64_t renewal_ns = RENEWAL_MS * UINT64_C(1000000);
static const uint64_t lease_ns = LEASE_MS * UINT64_C(1000000);

struct lease_renewal {
    struct store *store;
    struct registry_sync *sync;
    struct relay *relay;
    uv_thread_t renewer;
    uv_thread_t syncer;
    atomic_int peer_count;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t renewed;
    uv_cond_t stopping;
    uint64_t renewed_ns;
    bool is_failing;
    bool is_syncing;
    bool is_renewing;
};

static bool renew(struct lease_renewal *renewal, struct error *error)
{
    return renewal->store->leases->renew(renewal->store, error);
}

static void keep_renewing(void *context)
{
    struct lease_renewal *renewal = context;
    uv_mutex_lock(&renewal->lock);
    while (renewal->is_renewing) {
        if (uv_cond_timedwait(&renewal->stopping, &renewal->lock, renewal_ns) == 0) {
            continue;
        }
        uv_mutex_unlock(&renewal->lock);
        struct error error;
        const bool is_renewed = renew(renewal, &error);
        uv_mutex_lock(&renewal->lock);
        if (is_renewed && renewal->is_failing) {
            log_line(LOG_LEVEL_INFO, "PostgreSQL is back");
        } else if (!is_renewed && !renewal->is_failing) {
            log_line(LOG_LEVEL_ERROR, "this node's lease cannot be renewed: %s", error.message);
        }
        renewal->is_failing = !is_renewed;
        renewal->renewed_ns = is_renewed ? uv_hrtime() : renewal->renewed_ns;
        uv_cond_signal(&renewal->renewed);
    }
    uv_mutex_unlock(&renewal->lock);
}

static void keep_syncing(void *context)
{
    struct lease_renewal *renewal = context;
    uv_mutex_lock(&renewal->lock);
    while (renewal->is_syncing) {
        uv_cond_wait(&renewal->renewed, &renewal->lock);
        const bool has_store = !renewal->is_failing;
        uv_mutex_unlock(&renewal->lock);
        if (has_store) {
            renewal->peer_count = registry_sync_refresh(renewal->sync);
        }
        if (renewal->relay != NULL) {
            registry_sync_send_reports(renewal->sync, renewal->relay);
        }
        uv_mutex_lock(&renewal->lock);
    }
    uv_mutex_unlock(&renewal->lock);
}

struct lease_renewal *lease_renewal_start(struct store *store, struct registry_sync *sync,
                                          struct relay *relay, struct error *error)
{
    struct lease_renewal *renewal = allocate(1, sizeof *renewal);
    renewal->store = store;
    renewal->sync = sync;
    renewal->relay = relay;
    if (!renew(renewal, error)) {
        free(renewal);
        return NULL;
    }
    renewal->peer_count = registry_sync_refresh(sync);
    renewal->renewed_ns = uv_hrtime();
    renewal->is_syncing = renewal->is_renewing = true;
    must_succeed(uv_mutex_init(&renewal->lock));
    must_succeed(uv_cond_init(&renewal->renewed));
    must_succeed(uv_cond_init(&renewal->stopping));
    must_succeed(uv_thread_create(&renewal->renewer, keep_renewing, renewal));
    must_succeed(uv_thread_create(&renewal->syncer, keep_syncing, renewal));
    return renewal;
}

static void end_thread(struct lease_renewal *renewal, bool *goes_on, uv_cond_t *wake,
                       uv_thread_t *thread)
{
    uv_mutex_lock(&renewal->lock);
    *goes_on = false;
    uv_cond_signal(wake);
    uv_mutex_unlock(&renewal->lock);
    uv_thread_join(thread);
}

void lease_renewal_stop_syncing(struct lease_renewal *renewal)
{
    end_thread(renewal, &renewal->is_syncing, &renewal->renewed, &renewal->syncer);
}

void lease_renewal_stop(struct lease_renewal *renewal)
{
    end_thread(renewal, &renewal->is_renewing, &renewal->stopping, &renewal->renewer);
    uv_cond_destroy(&renewal->stopping);
    uv_cond_destroy(&renewal->renewed);
    uv_mutex_destroy(&renewal->lock);
    free(renewal);
}

bool lease_renewal_check(struct lease_renewal *renewal, struct error *error)
{
    uv_mutex_lock(&renewal->lock);
    const bool is_well = !renewal->is_failing && uv_hrtime() - renewal->renewed_ns < lease_ns;
    uv_mutex_unlock(&renewal->lock);
    return is_well || FAIL(error, "not_saving", "saving has stopped: PostgreSQL cannot be reached");
}

int lease_renewal_node_count(const struct lease_renewal *renewal)
{
    return renewal->peer_count + 1;
}
