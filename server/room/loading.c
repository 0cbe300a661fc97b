/* A room's stored record, and bringing a room back from what was stored. */
#include <stdio.h>

#include "codec/log/playback.h"
#include "room/access.h"
#include "room/state.h"

void room_record_write(struct buffer *text, const struct room_record *record)
{
    cJSON *json = room_record_to_json(record);
    access_write(json, record);
    house_rules_add_to_json(json, &record->rules, NULL);
    json_put(text, json);
}

static bool read_text(const cJSON *json, const char *key, char *text, size_t size,
                      struct error *error)
{
    const char *value = "";
    const bool is_read = json_string(json, key, size - 1, &value, error);
    snprintf(text, size, "%s", value);
    return is_read;
}

bool room_record_read(struct bytes text, struct room_record *record, struct error *error)
{
    int64_t seed = 0;
    bool has_undo = true;
    *record = (struct room_record){0};
    cJSON *json = json_parse_object(text, error);
    const bool is_read =
        json != NULL && read_text(json, "name", record->name, sizeof record->name, error) &&
        read_text(json, "title", record->title, sizeof record->title, error) &&
        read_text(json, "scene", record->scene, sizeof record->scene, error) &&
        json_int(json, "width", 1, MAX_SIDE, &record->width, error) &&
        json_int(json, "height", 1, MAX_SIDE, &record->height, error) &&
        json_int64(json, "seed", 0, UINT32_MAX, &seed, error) &&
        json_bool(json, "undo", &has_undo, error) && access_read(json, record, error) &&
        house_rules_from_json(json, NULL, &record->rules, error);
    record->seed = (uint32_t)seed;
    record->is_undo_off = !has_undo;
    cJSON_Delete(json);
    return is_read;
}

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
    journal_resume(room, watched.snapshot_tick);
    for (size_t i = 0; i < saved->player_count; i++) {
        const struct player *player = players_add_saved(&room->players, &saved->players[i]);
        if (player->is_in_log) {
            journal_add(room, &(struct event){.kind = EVENT_NAME, .player = player->number});
        }
    }
    access_review_admin(room);
    return room;
}
