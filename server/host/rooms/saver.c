#include "host/rooms/saver.h"

#include <string.h>

#include "base/memory.h"
#include "host/support/threads.h"
#include "net/log.h"

/* A backlog goes in parts, so that a disk with a little space takes a little of it, and a small
   batch that comes meanwhile does not wait long. */
enum { GROUP_BATCHES = 512, GROUP_BYTES = 1 << 20 };

/* A commit costs far more than a batch, so with many rooms each waits a moment for others. */
static const uint64_t commit_gap_ns = 50000000;

static const uint64_t retry_ns = 500000000;
static const uint64_t lag_warning_ns = 2000000000;
static const uint64_t stall_ns = 5000000000;

struct waiting_batch {
    struct saver_client *client;
    struct batch *batch;
    uint64_t submit_ns;
    /* Self-clocked fair queueing: the batch's size, added to the rank of its room's last batch or
       to the lane's, whichever is higher. */
    uint64_t rank;
};

struct lane {
    struct store *store;
    uint64_t (*clock_ns)(void);
    uv_thread_t thread;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    uv_cond_t has_written;
    struct waiting_batch *queue; /* by rank, after those that have been tried */
    size_t count;
    size_t capacity;
    size_t tried_count;      /* at the front: they are being written, or will be again */
    uint64_t rank;           /* of the last batch to be tried */
    uint64_t write_start_ns; /* 0 unless the front of the queue is being written */
    uint64_t next_try_ns;
    bool is_lagging;
    bool is_failing;
    struct error failure;
    bool is_stopping;
};

/* Packing a large world's snapshot can take longer than any room should wait for `saved`. The store
   packs before it takes its lock, so a thread of their own keeps such rooms out of the way. */
enum { USUAL_LANE, LARGE_LANE, LANE_COUNT };

struct saver {
    struct lane lanes[LANE_COUNT];
};

static struct lane *lane_of(struct saver *saver, const struct saver_client *client)
{
    return &saver->lanes[client->is_large ? LARGE_LANE : USUAL_LANE];
}

static size_t gather(struct lane *lane, struct store_write writes[GROUP_BATCHES])
{
    size_t count = 0;
    for (size_t bytes = 0; count < lane->count && count < GROUP_BATCHES; count++) {
        const struct waiting_batch *it = &lane->queue[count];
        bytes += batch_size_bytes(it->batch);
        if (count > 0 && bytes > GROUP_BYTES) {
            break;
        }
        writes[count] = (struct store_write){
            .room_id = it->client->room_id, .batch = it->batch, .epoch = it->client->epoch};
        lane->rank = it->rank > lane->rank ? it->rank : lane->rank;
    }
    return lane->tried_count = count;
}

static uint64_t lag_ns(const struct lane *lane)
{
    const uint64_t now_ns = lane->clock_ns();
    uint64_t oldest_ns = now_ns;
    for (size_t i = 0; i < lane->count; i++) {
        oldest_ns = lane->queue[i].submit_ns < oldest_ns ? lane->queue[i].submit_ns : oldest_ns;
    }
    return now_ns - oldest_ns;
}

static void report_lag(struct lane *lane)
{
    const uint64_t lag = lag_ns(lane);
    if (!lane->is_lagging && !lane->is_failing && lag > lag_warning_ns) {
        lane->is_lagging = true;
        log_line(LOG_LEVEL_WARNING,
                 "saving lags by %.1f s: the disk or the processors are too busy",
                 (double)lag / 1e9);
    } else if (lane->is_lagging && lag < lag_warning_ns / 4) {
        lane->is_lagging = false;
        log_line(LOG_LEVEL_INFO, "saving has caught up");
    }
}

static void report_saved(struct lane *lane, const struct store_write *writes, size_t count)
{
    if (lane->is_failing) {
        log_line(LOG_LEVEL_INFO, "saving has resumed");
    }
    lane->is_failing = false;
    for (size_t i = 0; i < count; i++) {
        struct saver_client *client = lane->queue[i].client;
        if (writes[i].is_refused) {
            client->on_refused(client);
        } else if (writes[i].is_ahead) {
            client->on_ahead(client);
        } else {
            client->on_saved(client, &writes[i]);
        }
        batch_release(writes[i].batch);
    }
    lane->count -= count;
    lane->tried_count = 0;
    memmove(lane->queue, &lane->queue[count], lane->count * sizeof *lane->queue);
}

static void report_failed(struct lane *lane, const struct error *error)
{
    if (!lane->is_failing) {
        log_line(LOG_LEVEL_ERROR, "saving has stopped: %s", error->message);
    }
    lane->is_failing = true;
    lane->failure = *error;
    lane->next_try_ns = uv_hrtime() + retry_ns;
    for (size_t i = 0; i < lane->count; i++) {
        lane->queue[i].client->on_failed(lane->queue[i].client, lane->write_start_ns);
    }
}

static void write_group(struct lane *lane)
{
    struct store_write writes[GROUP_BATCHES];
    struct error error;
    const size_t count = gather(lane, writes);
    lane->write_start_ns = uv_hrtime();
    lane->next_try_ns = count < lane->count ? 0 : lane->write_start_ns + commit_gap_ns;
    uv_mutex_unlock(&lane->lock);
    const bool is_written = lane->store->write(lane->store, writes, count, &error);
    uv_mutex_lock(&lane->lock);
    if (is_written) {
        report_lag(lane);
        report_saved(lane, writes, count);
        report_lag(lane);
    } else {
        report_failed(lane, &error);
    }
    lane->write_start_ns = 0;
    uv_cond_broadcast(&lane->has_written);
}

static void run(void *context)
{
    struct lane *lane = context;
    uv_mutex_lock(&lane->lock);
    while (!lane->is_stopping) {
        const uint64_t now_ns = uv_hrtime();
        if (lane->count == 0) {
            uv_cond_wait(&lane->wake, &lane->lock);
        } else if (now_ns < lane->next_try_ns) {
            (void)uv_cond_timedwait(&lane->wake, &lane->lock, lane->next_try_ns - now_ns);
        } else {
            write_group(lane);
        }
    }
    uv_mutex_unlock(&lane->lock);
}

struct saver *saver_start(struct store *store, uint64_t (*clock_ns)(void))
{
    struct saver *saver = allocate(1, sizeof *saver);
    for (struct lane *lane = saver->lanes; lane < saver->lanes + LANE_COUNT; lane++) {
        lane->store = store;
        lane->clock_ns = clock_ns;
        must_succeed(uv_mutex_init(&lane->lock));
        must_succeed(uv_cond_init(&lane->wake));
        must_succeed(uv_cond_init(&lane->has_written));
        must_succeed(uv_thread_create(&lane->thread, run, lane));
    }
    return saver;
}

static void stop_lane(struct lane *lane)
{
    uv_mutex_lock(&lane->lock);
    lane->is_stopping = true;
    uv_cond_signal(&lane->wake);
    uv_mutex_unlock(&lane->lock);
    uv_thread_join(&lane->thread);
    uv_cond_destroy(&lane->has_written);
    uv_cond_destroy(&lane->wake);
    uv_mutex_destroy(&lane->lock);
    free(lane->queue);
}

void saver_stop(struct saver *saver)
{
    for (int i = 0; i < LANE_COUNT; i++) {
        stop_lane(&saver->lanes[i]);
    }
    free(saver);
}

void saver_submit(struct saver *saver, struct saver_client *client, struct batch *batch)
{
    struct lane *lane = lane_of(saver, client);
    uv_mutex_lock(&lane->lock);
    lane->queue = reserve(lane->queue, &lane->capacity, lane->count + 1, sizeof *lane->queue);
    const uint64_t rank =
        (client->last_rank > lane->rank ? client->last_rank : lane->rank) + batch_size_bytes(batch);
    size_t place = lane->count++;
    for (; place > lane->tried_count && lane->queue[place - 1].rank > rank; place--) {
        lane->queue[place] = lane->queue[place - 1];
    }
    lane->queue[place] = (struct waiting_batch){client, batch, lane->clock_ns(), rank};
    client->last_rank = rank;
    if (lane->count == 1) {
        uv_cond_signal(&lane->wake);
    }
    uv_mutex_unlock(&lane->lock);
}

static bool has_batch_of(const struct lane *lane, const struct saver_client *client)
{
    for (size_t i = 0; i < lane->count; i++) {
        if (lane->queue[i].client == client) {
            return true;
        }
    }
    return false;
}

void saver_forget(struct saver *saver, struct saver_client *client)
{
    struct lane *lane = lane_of(saver, client);
    uv_mutex_lock(&lane->lock);
    while (lane->write_start_ns != 0 && has_batch_of(lane, client)) {
        uv_cond_wait(&lane->has_written, &lane->lock);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lane->count; i++) {
        if (lane->queue[i].client == client) {
            batch_release(lane->queue[i].batch);
            lane->tried_count -= kept < lane->tried_count;
        } else {
            lane->queue[kept++] = lane->queue[i];
        }
    }
    lane->count = kept;
    lane->is_failing &= kept > 0;
    uv_mutex_unlock(&lane->lock);
}

static bool check_lane(struct lane *lane, struct error *error)
{
    uv_mutex_lock(&lane->lock);
    const bool is_stalled =
        lane->write_start_ns != 0 && uv_hrtime() - lane->write_start_ns > stall_ns;
    const uint64_t lag = lag_ns(lane);
    const bool is_well =
        ((!is_stalled && !lane->is_failing) ||
         FAIL(error, "not_saving", "saving has stopped: %s",
              is_stalled ? "the disk does not answer" : lane->failure.message)) &&
        (lag <= stall_ns || FAIL(error, "not_saving", "saving lags by %.0f s", (double)lag / 1e9));
    uv_mutex_unlock(&lane->lock);
    return is_well;
}

bool saver_check(struct saver *saver, struct error *error)
{
    return check_lane(&saver->lanes[USUAL_LANE], error) &&
           check_lane(&saver->lanes[LARGE_LANE], error);
}

struct saver_backlog saver_backlog(struct saver *saver)
{
    struct saver_backlog backlog = {0};
    for (struct lane *lane = saver->lanes; lane < saver->lanes + LANE_COUNT; lane++) {
        uv_mutex_lock(&lane->lock);
        backlog.batches += lane->count;
        const uint64_t lag = lag_ns(lane);
        backlog.lag_ns = lag > backlog.lag_ns ? lag : backlog.lag_ns;
        for (size_t i = 0; i < lane->count; i++) {
            backlog.bytes += batch_size_bytes(lane->queue[i].batch);
        }
        uv_mutex_unlock(&lane->lock);
    }
    return backlog;
}
