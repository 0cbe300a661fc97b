/* The threads that save: one for large rooms, and one for the rest. Each writes the batches that
   wait for it, many in one transaction, and keeps trying when that fails. In a backlog, rooms get
   equal shares of the bytes. Any thread may call these. */
#pragma once

#include "store/store.h"

/* These are called on a thread of the saver's, and must be brief and leave the saver alone. */
struct saver_client {
    int64_t room_id;
    bool is_large;
    /* Once for each batch, in order. */
    void (*on_saved)(struct saver_client *client, const struct store_write *write);
    /* The write began at `start_ns`, by uv_hrtime(). */
    void (*on_failed)(struct saver_client *client, uint64_t start_ns);
    /* In place of on_saved(), once the ownership of `epoch` is over. */
    void (*on_refused)(struct saver_client *client);
    /* In place of on_saved(), while the store lacks earlier batches. */
    void (*on_ahead)(struct saver_client *client);
    uint64_t epoch;     /* it may change only while no batch waits */
    uint64_t last_rank; /* the saver's own */
};

struct saver;

/* The clock tells how long batches wait. */
struct saver *saver_start(struct store *store, uint64_t (*clock_ns)(void));

/* Nothing may be waiting. */
void saver_stop(struct saver *saver);

/* Takes the batch. */
void saver_submit(struct saver *saver, struct saver_client *client, struct batch *batch);

/* Drops the client's batches. It hears nothing after this. */
void saver_forget(struct saver *saver, struct saver_client *client);

/* Fails with "not_saving" and the reason, while writes fail, hang or lag far behind. */
bool saver_check(struct saver *saver, struct error *error);

/* What is waiting, or being written. */
struct saver_backlog {
    size_t batches;
    size_t bytes;
    uint64_t lag_ns; /* how long the oldest has waited */
};

struct saver_backlog saver_backlog(struct saver *saver);
