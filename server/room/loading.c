/* Brings a room back from what was stored. */

#include "codec/log/playback.h"
#include "room/access.h"
#include "room/state.h"

/* Passes on what playback reads, to learn which snapshot it started from. */
struct watched_history {
    struct history history;
    struct history *source;
    uint64_t snapshot_tick;
};

static bool read_page(struct history *history, uint64_t tick, struct page *page,
                      struct error *error)
{
    struct history *source = ((struct watched_history *)history)->source;
    return source->read_page(source, tick, page, error);
}

static bool read_snapshot(struct history *history, uint64_t tick, struct stored_snapshot *snapshot,
                          struct error *error)
{
    struct watched_history *it = (struct watched_history *)history;
    const bool is_read = it->source->read_snapshot(it->source, tick, snapshot, error);
    it->snapshot_tick = is_read ? snapshot->tick : 0;
    return is_read;
}

struct room *room_load(const struct room_record *record, const struct room_policy *policy,
                       const struct secret *secret, const struct saved_room *saved,
                       struct error *error)
{
    struct watched_history watched = {.history = *saved->history, .source = saved->history};
    watched.history.read_page = read_page;
    watched.history.read_snapshot = read_snapshot;
    struct playback *playback = playback_create(&watched.history, &(struct playback_options){0});
    struct world *world = playback_seek(playback, saved->history->last_tick, error)
                              ? playback_take_world(playback)
                              : NULL;
    playback_destroy(playback);
    if (world == NULL) {
        return NULL;
    }
    struct room *room = room_allocate(record, policy, secret, world);
    log_writer_resume(&room->log, watched.snapshot_tick);
    for (size_t i = 0; i < saved->player_count; i++) {
        const struct player *player = players_add_saved(&room->players, &saved->players[i]);
        if (player->is_in_log) {
            log_writer_add(&room->log,
                           &(struct event){.kind = EVENT_NAME, .player = player->number});
        }
    }
    access_review_admin(room);
    return room;
}
