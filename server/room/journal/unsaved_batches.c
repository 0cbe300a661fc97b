#include "room/journal/unsaved_batches.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "room/players/replies.h"

enum {
    /* A disk can fail by never answering. */
    STALL_TICKS = 5 * TICKS_PER_SECOND,
    MAX_UNSAVED_BYTES = 64 << 20,
};

void unsaved_add(struct unsaved_batches *unsaved, struct batch *batch)
{
    unsaved->batches =
        reserve(unsaved->batches, &unsaved->capacity, unsaved->count + 1, sizeof(struct batch *));
    unsaved->batches[unsaved->count++] = batch;
    unsaved->size_bytes += batch_size_bytes(batch);
}

void unsaved_free(struct unsaved_batches *unsaved)
{
    for (size_t i = 0; i < unsaved->count; i++) {
        batch_release(unsaved->batches[i]);
    }
    free(unsaved->batches);
}

bool unsaved_has_snapshot(const struct unsaved_batches *unsaved)
{
    for (size_t i = 0; i < unsaved->count; i++) {
        if (batch_has_snapshot(unsaved->batches[i])) {
            return true;
        }
    }
    return false;
}

void send_saving(const struct unsaved_batches *unsaved, uint64_t connection)
{
    const enum saving saving = unsaved->saving;
    cJSON *json = text_of_type("saving");
    cJSON_AddBoolToObject(json, "ok", saving == SAVING_OK);
    cJSON_AddBoolToObject(json, "refusing", saving == SAVING_REFUSING);
    if (saving != SAVING_OK) {
        cJSON_AddStringToObject(json, "message",
                                saving == SAVING_STOPPED
                                    ? "Saving has stopped. What you draw now could be lost."
                                    : "Saving has stopped, so drawing is off until it resumes.");
    }
    send_text(unsaved->context, connection, json);
}

static void send_saved(struct room_context *context, const struct player *player, uint64_t tick)
{
    cJSON *json = text_of_type("saved");
    json_add_integer(json, "tick", (int64_t)tick);
    send_to_player(context, player, json);
}

static enum saving saving_now(const struct unsaved_batches *unsaved)
{
    if (unsaved->taken_count == 0) {
        return SAVING_OK;
    }
    const uint64_t waited =
        world_tick(unsaved->context->world) - unsaved->batches[0]->page.last_tick;
    if (!unsaved->has_failed && waited < STALL_TICKS) {
        return SAVING_OK;
    }
    const int seconds = unsaved->context->policy.max_unsaved_seconds > 0
                            ? unsaved->context->policy.max_unsaved_seconds
                            : DEFAULT_UNSAVED_SECONDS;
    const bool is_full =
        waited >= (uint64_t)seconds * TICKS_PER_SECOND || unsaved->size_bytes >= MAX_UNSAVED_BYTES;
    return is_full ? SAVING_REFUSING : SAVING_STOPPED;
}

void unsaved_review(struct unsaved_batches *unsaved)
{
    const enum saving saving = saving_now(unsaved);
    if (saving != unsaved->saving) {
        unsaved->saving = saving;
        send_saving(unsaved, 0);
    }
}

bool check_saving(const struct unsaved_batches *unsaved, struct error *error)
{
    return unsaved->saving != SAVING_REFUSING ||
           FAIL(error, "not_saving",
                "the server cannot save, and takes no more changes until it can");
}

struct batch *unsaved_take(struct unsaved_batches *unsaved)
{
    return unsaved->taken_count < unsaved->count
               ? batch_hold(unsaved->batches[unsaved->taken_count++])
               : NULL;
}

struct batch *unsaved_remove_oldest(struct unsaved_batches *unsaved)
{
    assert(unsaved->taken_count > 0);
    struct batch *batch = unsaved->batches[0];
    memmove(unsaved->batches, &unsaved->batches[1], --unsaved->count * sizeof(struct batch *));
    unsaved->taken_count--;
    unsaved->size_bytes -= batch_size_bytes(batch);
    unsaved->has_saved = true;
    unsaved->has_failed = false;
    return batch;
}

void unsaved_note_written(struct unsaved_batches *unsaved, const struct players *players)
{
    struct batch *batch = unsaved_remove_oldest(unsaved);
    for (size_t i = 0; i < batch->player_count; i++) {
        const struct player *player = players_find_number(players, batch->players[i].number);
        if (player != NULL && batch->players[i].awaits_saved) {
            send_saved(unsaved->context, player, batch->page.last_tick);
        }
    }
    batch_release(batch);
    /* Players hear of catching up once, and not of each stage of it. */
    if (saving_now(unsaved) == SAVING_OK) {
        unsaved_review(unsaved);
    }
}

void unsaved_note_failure(struct unsaved_batches *unsaved)
{
    unsaved->has_failed = unsaved->taken_count > 0;
    unsaved_review(unsaved);
}

void unsaved_take_back(struct unsaved_batches *unsaved, const struct players *players)
{
    for (; unsaved->count > 0; unsaved->count--) {
        struct batch *batch = unsaved->batches[unsaved->count - 1];
        for (size_t i = 0; i < batch->player_count; i++) {
            struct player *player = players_find_number(players, batch->players[i].number);
            if (player != NULL) {
                player->awaits_saved |= batch->players[i].awaits_saved;
            }
        }
        batch_release(batch);
    }
    unsaved->taken_count = unsaved->size_bytes = 0;
}
