#include "host/rooms/pending_saves.h"

#include <inttypes.h>

#include "base/memory.h"
#include "host/support/threads.h"
#include "net/log.h"

static const uint64_t patience_ns = 5000000000;

struct pending_saves {
    struct saver_client client;
    struct saver *saver;
    const struct room_policy *policy;
    enum write_kind snapshot_kind;
    struct room_inbox *inbox;
    struct room_tracker *tracker;
    uint64_t added; /* the room's thread alone uses it */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t progress;
    uint64_t finished; /* saved or dropped */
    uint64_t replaced; /* by the fresh start that is next to be saved */
    uint64_t drops;    /* the room's thread alone changes it */
};

/* What a snapshot will take is known only once it is written. Until then its payer is charged a
   guess, or a backlog would be free. */
static int64_t guess_snapshot_bytes(const struct batch *batch)
{
    return (int64_t)batch->snapshot.bytes.size / 4;
}

static void charge(const struct pending_saves *saves, const struct batch *batch, int64_t bytes)
{
    const struct write_meter *meter = saves->policy->write_meter;
    if (meter != NULL) {
        meter->charge(meter, saves->snapshot_kind, batch->payer, bytes);
    }
}

static void on_saved(struct saver_client *client, const struct store_write *write)
{
    struct pending_saves *saves = (struct pending_saves *)client;
    const uint64_t first_tick = write->first_tick;
    charge(saves, write->batch,
           (int64_t)write->snapshot_bytes - guess_snapshot_bytes(write->batch));
    if (first_tick != 0) {
        room_tracker_set_first_tick(saves->tracker, first_tick);
    }
    if (first_tick != 0 && !write->batch->is_fresh_start) {
        log_line(LOG_LEVEL_INFO,
                 "room \"%s\" has dropped its history before tick %" PRIu64
                 ", by --max-room-data or --keep-history",
                 room_tracker_listing(saves->tracker).record.name, first_tick);
    }
    room_inbox_note_saved(saves->inbox, write->is_deleted);
    uv_mutex_lock(&saves->lock);
    saves->finished += 1 + saves->replaced;
    saves->replaced = 0;
    uv_cond_broadcast(&saves->progress);
    uv_mutex_unlock(&saves->lock);
}

static void on_failed(struct saver_client *client, uint64_t start_ns)
{
    room_inbox_note_failed_save(((struct pending_saves *)client)->inbox, start_ns);
}

static void on_refused(struct saver_client *client)
{
    room_tracker_lose_claim(((struct pending_saves *)client)->tracker);
}

static void on_ahead(struct saver_client *client)
{
    room_inbox_note_store_behind(((struct pending_saves *)client)->inbox);
}

struct pending_saves *pending_saves_create(const struct resources *resources, int64_t room_id,
                                           const struct room_record *record,
                                           struct room_inbox *inbox, struct room_tracker *tracker)
{
    struct pending_saves *saves = allocate(1, sizeof *saves);
    saves->client = (struct saver_client){.room_id = room_id,
                                          .is_large = room_is_large(record),
                                          .on_saved = on_saved,
                                          .on_failed = on_failed,
                                          .on_refused = on_refused,
                                          .on_ahead = on_ahead};
    saves->saver = resources->saver;
    saves->policy = &resources->policy;
    saves->snapshot_kind = snapshot_kind_of(record);
    saves->inbox = inbox;
    saves->tracker = tracker;
    must_succeed(uv_mutex_init(&saves->lock));
    must_succeed(uv_cond_init(&saves->progress));
    return saves;
}

void pending_saves_destroy(struct pending_saves *saves)
{
    saver_forget(saves->saver, &saves->client);
    uv_cond_destroy(&saves->progress);
    uv_mutex_destroy(&saves->lock);
    free(saves);
}

enum save_outcome pending_saves_wait(struct pending_saves *saves, struct save_mark mark)
{
    uv_mutex_lock(&saves->lock);
    for (int status = 0; status == 0 && saves->finished < mark.batches;) {
        status = uv_cond_timedwait(&saves->progress, &saves->lock, patience_ns);
    }
    const bool is_finished = saves->finished >= mark.batches;
    const bool is_dropped = saves->drops != mark.drops;
    uv_mutex_unlock(&saves->lock);
    if (is_dropped) {
        return SAVE_DROPPED;
    }
    return is_finished ? SAVE_DONE : SAVE_LATE;
}

void pending_saves_add(struct pending_saves *saves, struct batch *batch)
{
    charge(saves, batch, guess_snapshot_bytes(batch));
    saver_submit(saves->saver, &saves->client, batch);
    saves->added++;
}

struct save_mark pending_saves_mark(const struct pending_saves *saves)
{
    return (struct save_mark){saves->added, saves->drops};
}

void pending_saves_drop(struct pending_saves *saves)
{
    saver_forget(saves->saver, &saves->client);
    room_inbox_forget_saves(saves->inbox);
    uv_mutex_lock(&saves->lock);
    saves->finished = saves->added;
    saves->replaced = 0;
    saves->drops++;
    uv_cond_broadcast(&saves->progress);
    uv_mutex_unlock(&saves->lock);
}

void pending_saves_replace(struct pending_saves *saves)
{
    saver_forget(saves->saver, &saves->client);
    room_inbox_forget_saves(saves->inbox);
    uv_mutex_lock(&saves->lock);
    saves->replaced = saves->added - saves->finished;
    uv_mutex_unlock(&saves->lock);
}

uint64_t pending_saves_epoch(const struct pending_saves *saves)
{
    return saves->client.epoch;
}

void pending_saves_set_epoch(struct pending_saves *saves, uint64_t epoch)
{
    saves->client.epoch = epoch;
}
