#include "host/saver.h"

#include <string.h>

#include "base/memory.h"
#include "host/threads.h"
#include "net/log.h"

/* A backlog goes in pieces, so that a disk with a little space takes a little of it. */
enum { GROUP_BATCHES = 512, GROUP_BYTES = 4 << 20 };

static const uint64_t retry_ns = 500000000;
static const uint64_t stall_ns = 5000000000;

struct waiting_batch {
    struct saver_client *client;
    struct batch *batch;
};

struct saver {
    struct store *store;
    uv_thread_t thread;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    uv_cond_t has_written;
    struct waiting_batch *queue;
    size_t count;
    size_t capacity;
    uint64_t write_start_ns; /* 0 unless the front of the queue is being written */
    uint64_t next_try_ns;
    bool is_failing;
    struct error failure;
    bool is_stopping;
};

static size_t gather(const struct saver *saver, struct store_write writes[GROUP_BATCHES])
{
    size_t count = 0;
    for (size_t bytes = 0; count < saver->count && count < GROUP_BATCHES && bytes < GROUP_BYTES;
         count++) {
        const struct waiting_batch *it = &saver->queue[count];
        writes[count] = (struct store_write){.room_id = it->client->room_id, .batch = it->batch};
        bytes += batch_size_bytes(it->batch);
    }
    return count;
}

static void report_saved(struct saver *saver, const struct store_write *writes, size_t count)
{
    if (saver->is_failing) {
        log_line(LOG_LEVEL_INFO, "saving has resumed");
    }
    saver->is_failing = false;
    for (size_t i = 0; i < count; i++) {
        batch_release(writes[i].batch);
        saver->queue[i].client->on_saved(saver->queue[i].client, writes[i].first_tick);
    }
    saver->count -= count;
    memmove(saver->queue, &saver->queue[count], saver->count * sizeof *saver->queue);
}

static void report_failed(struct saver *saver, const struct error *error)
{
    if (!saver->is_failing) {
        log_line(LOG_LEVEL_ERROR, "saving has stopped: %s", error->message);
    }
    saver->is_failing = true;
    saver->failure = *error;
    saver->next_try_ns = uv_hrtime() + retry_ns;
    for (size_t i = 0; i < saver->count; i++) {
        saver->queue[i].client->on_failed(saver->queue[i].client);
    }
}

static void write_group(struct saver *saver)
{
    struct store_write writes[GROUP_BATCHES];
    struct error error;
    const size_t count = gather(saver, writes);
    saver->write_start_ns = uv_hrtime();
    uv_mutex_unlock(&saver->lock);
    const bool is_written = saver->store->write(saver->store, writes, count, &error);
    uv_mutex_lock(&saver->lock);
    saver->write_start_ns = 0;
    if (is_written) {
        report_saved(saver, writes, count);
    } else {
        report_failed(saver, &error);
    }
    uv_cond_broadcast(&saver->has_written);
}

static void run(void *context)
{
    struct saver *saver = context;
    uv_mutex_lock(&saver->lock);
    while (!saver->is_stopping) {
        const uint64_t now_ns = uv_hrtime();
        if (saver->count == 0) {
            uv_cond_wait(&saver->wake, &saver->lock);
        } else if (now_ns < saver->next_try_ns) {
            (void)uv_cond_timedwait(&saver->wake, &saver->lock, saver->next_try_ns - now_ns);
        } else {
            write_group(saver);
        }
    }
    uv_mutex_unlock(&saver->lock);
}

struct saver *saver_start(struct store *store)
{
    struct saver *saver = allocate(1, sizeof *saver);
    saver->store = store;
    must_succeed(uv_mutex_init(&saver->lock));
    must_succeed(uv_cond_init(&saver->wake));
    must_succeed(uv_cond_init(&saver->has_written));
    must_succeed(uv_thread_create(&saver->thread, run, saver));
    return saver;
}

void saver_stop(struct saver *saver)
{
    uv_mutex_lock(&saver->lock);
    saver->is_stopping = true;
    uv_cond_signal(&saver->wake);
    uv_mutex_unlock(&saver->lock);
    uv_thread_join(&saver->thread);
    uv_cond_destroy(&saver->has_written);
    uv_cond_destroy(&saver->wake);
    uv_mutex_destroy(&saver->lock);
    free(saver->queue);
    free(saver);
}

void saver_submit(struct saver *saver, struct saver_client *client, struct batch *batch)
{
    uv_mutex_lock(&saver->lock);
    saver->queue = reserve(saver->queue, &saver->capacity, saver->count + 1, sizeof *saver->queue);
    saver->queue[saver->count++] = (struct waiting_batch){client, batch};
    uv_cond_signal(&saver->wake);
    uv_mutex_unlock(&saver->lock);
}

static bool has_batch_of(const struct saver *saver, const struct saver_client *client)
{
    for (size_t i = 0; i < saver->count; i++) {
        if (saver->queue[i].client == client) {
            return true;
        }
    }
    return false;
}

void saver_forget(struct saver *saver, struct saver_client *client)
{
    uv_mutex_lock(&saver->lock);
    while (saver->write_start_ns != 0 && has_batch_of(saver, client)) {
        uv_cond_wait(&saver->has_written, &saver->lock);
    }
    size_t kept = 0;
    for (size_t i = 0; i < saver->count; i++) {
        if (saver->queue[i].client == client) {
            batch_release(saver->queue[i].batch);
        } else {
            saver->queue[kept++] = saver->queue[i];
        }
    }
    saver->count = kept;
    saver->is_failing &= kept > 0;
    uv_mutex_unlock(&saver->lock);
}

bool saver_check(struct saver *saver, struct error *error)
{
    uv_mutex_lock(&saver->lock);
    const bool is_stalled =
        saver->write_start_ns != 0 && uv_hrtime() - saver->write_start_ns > stall_ns;
    const bool is_well = (!is_stalled && !saver->is_failing) ||
                         FAIL(error, "not_saving", "saving has stopped: %s",
                              is_stalled ? "the disk does not answer" : saver->failure.message);
    uv_mutex_unlock(&saver->lock);
    return is_well;
}
