/* The batches on their way to disk: what players are told of them, and how many there may be. */
#pragma once

#include "codec/log/batch.h"
#include "room/context/context.h"
#include "room/journal/archive.h"
#include "room/players/players.h"

enum saving { SAVING_OK, SAVING_STOPPED, SAVING_REFUSING };

/* It starts with its context set, and the rest zeroes. */
struct unsaved_batches {
    struct room_context *context;
    struct batch **batches; /* oldest first */
    size_t count;
    size_t capacity;
    size_t taken_count;
    size_t size_bytes;
    bool has_saved; /* there is history before them */
    bool has_failed;
    enum saving saving; /* as the players were last told */
    struct archive *archive;
};

/* Takes the batch. */
void unsaved_add(struct unsaved_batches *unsaved, struct batch *batch);
void unsaved_free(struct unsaved_batches *unsaved);

bool unsaved_has_snapshot(const struct unsaved_batches *unsaved);

/* The next batch to save, which the caller releases, or NULL. */
struct batch *unsaved_take(struct unsaved_batches *unsaved);

/* The oldest that was taken, once the store is done with it. The caller releases it. */
struct batch *unsaved_remove_oldest(struct unsaved_batches *unsaved);

/* These two report on the oldest batch that was taken. */
void unsaved_note_written(struct unsaved_batches *unsaved, const struct players *players);
void unsaved_note_failure(struct unsaved_batches *unsaved);

/* Drops them all. The players who awaited `saved` for them await it for the next batch. */
void unsaved_take_back(struct unsaved_batches *unsaved, const struct players *players);

/* Tells everyone if saving has stopped or resumed. */
void unsaved_review(struct unsaved_batches *unsaved);

/* Tells one connection whether saving works, or all if that is 0. */
void send_saving(const struct unsaved_batches *unsaved, uint64_t connection);

/* Fails with "not_saving" while the room holds as much unsaved history as it may. */
bool check_saving(const struct unsaved_batches *unsaved, struct error *error);
