#include "host/http/forks.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "codec/log/log_cursor.h"
#include "codec/log/playback.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording.h"
#include "codec/snapshot/snapshot.h"
#include "host/http/lessons.h"
#include "host/http/materials.h"
#include "host/http/room_api.h"

enum {
    MAX_INFLATED_BYTES = 96 << 20, /* half as much again as the biggest world, all of it hot */
    LEAST_TICK_COST = 1 << 18,     /* in cells: even a tiny world can be full of birds */
    LEAST_EVENT_COST = 1 << 11,
};

enum pause { PAUSE_AS_IT_WAS, PAUSE_OFF, PAUSE_ON };

/* Anyone may send a file, so the work of reaching its moment is bounded: in cells visited. */
#define MAX_UPLOAD_COST (INT64_C(1) << 32)

static bool check_tick(const struct history *history, uint64_t tick, struct error *error)
{
    return (tick >= history->first_tick && tick <= history->last_tick) ||
           FAIL(error, "out_of_range",
                "\"tick\" is %" PRIu64 ", and the history runs from %" PRIu64 " to %" PRIu64, tick,
                history->first_tick, history->last_tick);
}

/* Whether stepping from `world` to `tick` is little enough work. */
static bool check_cost(struct history *history, struct world *world, uint64_t tick,
                       struct error *error)
{
    const struct picture *picture = world_picture(world);
    const int tick_cost = clamp_int(picture->width * picture->height, LEAST_TICK_COST, INT32_MAX);
    struct log_cursor log = {.history = history};
    enum reading reading = READ_END;
    int64_t left = MAX_UPLOAD_COST;
    for (uint64_t at = world_tick(world) + 1; at <= tick && left >= 0 && reading == READ_END;
         at++) {
        left -= tick_cost;
        while (left >= 0 && (reading = log_cursor_peek(&log, at, error)) == READ_OK) {
            const bool is_command = log.event.kind == EVENT_COMMAND;
            left -= LEAST_EVENT_COST + (is_command ? world_command_cost(world, &log.event.command)
                                                   : tick_cost * (log.event.kind != EVENT_CURSOR));
            log_cursor_advance(&log);
        }
    }
    log_cursor_free(&log);
    return reading != READ_FAILED &&
           (left >= 0 || FAIL(error, "too_costly",
                              "that moment is too far from a snapshot: open the file on the "
                              "replay page, and continue from there"));
}

static struct world *world_at(struct history *history, uint64_t tick, bool is_upload,
                              struct error *error)
{
    struct playback *playback = playback_create(history, &(struct playback_options){0});
    const bool is_there =
        check_tick(history, tick, error) && playback_approach(playback, tick, error) &&
        (!is_upload || check_cost(history, playback_world(playback), tick, error)) &&
        playback_seek(playback, tick, error);
    struct world *world = is_there ? playback_take_world(playback) : NULL;
    playback_destroy(playback);
    return world;
}

/* Leaves `*pause` alone if the object does not say. */
static bool read_pause(const cJSON *json, enum pause *pause, struct error *error)
{
    bool is_paused = false;
    const bool is_read = json_bool(json, "paused", &is_paused, error);
    if (json_member(json, "paused") != NULL) {
        *pause = is_paused ? PAUSE_ON : PAUSE_OFF;
    }
    return is_read;
}

/* A freeze is a call for attention in one room, and would leave the new one's players idle. */
static void copy_rules(const struct room_record *origin, struct room_record *record)
{
    record->is_undo_off = origin->is_undo_off;
    record->restrictions = origin->restrictions;
    record->restrictions.is_frozen = false;
}

/* Bars go by the room's present ids, and it may have had other materials at the fork's tick. */
static bool convert_bars(const struct route_call *call, struct restrictions *restrictions,
                         const struct world *world, struct error *error)
{
    if (memchr(restrictions->is_barred, true, sizeof restrictions->is_barred) == NULL) {
        return true;
    }
    struct rules *present = copy_room_rules(call, error);
    if (present == NULL) {
        return false;
    }
    restrictions_convert(restrictions, present, world_rules(world));
    free(present);
    return true;
}

static void write_snapshot(struct room *room, void *snapshot)
{
    snapshot_write(snapshot, room_world(room));
}

/* Unless the history ends at a snapshot, the room is asked: it has taken the steps since, or takes
   them once for all who wait. Only where it cannot run does the request take them itself. */
static struct world *present_world(const struct route_call *call, struct history *history,
                                   struct error *error)
{
    struct stored_snapshot latest = {0};
    struct buffer live = {0};
    struct world *world = NULL;
    if (history->read_snapshot(history, history->last_tick, &latest, error)) {
        const bool is_live =
            latest.tick < history->last_tick &&
            registry_inspect(call->backend->registry, call->subject, write_snapshot, &live, error);
        world = is_live ? snapshot_read(buffer_bytes(&live), error)
                        : world_at(history, history->last_tick, false, error);
    }
    buffer_free(&latest.bytes);
    buffer_free(&live);
    return world;
}

bool write_fresh_copy(const struct route_call *call, struct buffer *snapshot, struct error *error)
{
    struct history *history = open_history(call, error);
    if (history == NULL) {
        return false;
    }
    struct world *world = present_world(call, history, error);
    history->close(history);
    if (world == NULL) {
        return false;
    }
    world_set_tick(world, 0);
    snapshot_write(snapshot, world);
    world_destroy(world);
    return true;
}

/* Takes the world, whose log starts afresh. */
static bool open_fork(struct route_call *call, struct room_record *record, struct world *world,
                      enum pause pause, struct error *error)
{
    if (world == NULL) {
        return false;
    }
    world_set_tick(world, 0);
    if (pause != PAUSE_AS_IT_WAS && !set_paused(world, pause == PAUSE_ON, error)) {
        world_destroy(world);
        return false;
    }
    record->width = world_picture(world)->width;
    record->height = world_picture(world)->height;
    record->seed = world_seed(world);
    return open_room(call, record, world, error);
}

static bool fork_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    static const char *const keys[] = {"tick",  "name",   "title", "visibility",
                                       "rules", "paused", NULL};
    struct room_listing origin;
    struct room_record record = {0};
    int64_t tick = -1;
    bool keeps_rules = false;
    enum pause pause = PAUSE_AS_IT_WAS;
    if (!find_room(call, &origin, error) || !json_only_keys(json, keys, error) ||
        !read_names(json, &record, error) || !json_bool(json, "rules", &keeps_rules, error) ||
        !read_pause(json, &pause, error) ||
        !json_int64(json, "tick", 0, JSON_MAX_INTEGER, &tick, error)) {
        return false;
    }
    memcpy(record.scene, origin.record.scene, sizeof record.scene);
    memcpy(record.hinted_scene, origin.record.hinted_scene, sizeof record.hinted_scene);
    if (keeps_rules) {
        copy_rules(&origin.record, &record);
    }
    if (json_member(json, "visibility") == NULL) {
        record.visibility = origin.record.visibility;
    }
    if (json_member(json, "title") == NULL) {
        memcpy(record.title, origin.record.title, sizeof record.title);
    }
    struct history *history = open_history(call, error);
    if (history == NULL) {
        return false;
    }
    struct world *world = tick < 0 ? present_world(call, history, error)
                                   : world_at(history, (uint64_t)tick, false, error);
    history->close(history);
    if (world != NULL && !convert_bars(call, &record.restrictions, world, error)) {
        world_destroy(world);
        return false;
    }
    return open_fork(call, &record, world, pause, error);
}

bool fork_room(struct route_call *call, struct error *error)
{
    return answer_with_body(call, fork_from_json, error);
}

static bool fail_too_large(struct error *error)
{
    return FAIL(error, "too_large", "the upload inflates to more than %d MiB",
                MAX_INFLATED_BYTES >> 20);
}

/* The chunks of a file share one allowance. The cost check reads each page before it is played. */
static bool inflate_within(void *bytes_left, const struct chunk *chunk, uint8_t *out,
                           struct error *error)
{
    int64_t *left = bytes_left;
    *left -= (int64_t)chunk->size;
    return *left >= 0 ? chunk_inflate(NULL, chunk, out, error) : fail_too_large(error);
}

static struct world *world_of_snapshot(struct bytes packed, struct error *error)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (decompressor == NULL) {
        abort();
    }
    uint8_t *snapshot = allocate(MAX_INFLATED_BYTES, 1); /* only what is written takes memory */
    size_t size = 0;
    const enum libdeflate_result result = libdeflate_deflate_decompress(
        decompressor, packed.data, packed.size, snapshot, MAX_INFLATED_BYTES, &size);
    struct world *world = NULL;
    if (result == LIBDEFLATE_SUCCESS) {
        world = snapshot_read((struct bytes){snapshot, size}, error);
    } else if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        fail_too_large(error);
    } else {
        error_set(error, "bad_upload", "the body must be a .sandrec file or a deflated snapshot");
    }
    free(snapshot);
    libdeflate_free_decompressor(decompressor);
    return world;
}

static bool query_has(const struct http_request *request, const char *key)
{
    const char *value = http_query(request, key);
    return value != NULL && value[0] != '\0';
}

/* Only a tick that is asked for, and lies before any damage, is sure to be the one that is meant.
 */
static bool check_damage(const struct recording *recording, uint64_t tick, bool is_asked_for,
                         struct error *error)
{
    const bool is_lost = !is_asked_for || tick > recording->history.last_tick;
    if (recording->flaw == FLAW_DAMAGED && is_lost) {
        *error = recording->flaw_report;
        return false;
    }
    return true;
}

static struct world *world_of_upload(const struct route_call *call, struct room_record *record,
                                     struct error *error)
{
    const struct bytes body = buffer_bytes(&call->request->body);
    if (body.size == 0) {
        error_set(error, "bad_upload", "the body is empty: send a .sandrec file");
        return NULL;
    }
    int64_t bytes_left = MAX_INFLATED_BYTES;
    struct recording *recording = recording_open(body, inflate_within, &bytes_left, error);
    if (recording == NULL) {
        return strcmp(error->code, "not_a_recording") == 0 ? world_of_snapshot(body, error) : NULL;
    }
    struct history *history = &recording->history;
    uint64_t tick = history->last_tick;
    const bool has_tick = query_tick(call, "tick", &tick, error) &&
                          check_damage(recording, tick, query_has(call->request, "tick"), error);
    struct world *world = has_tick ? world_at(history, tick, true, error) : NULL;
    if (world != NULL && recording->lesson.kind == CHUNK_LESSON &&
        !lesson_read(recording, world, record, error)) {
        world_destroy(world);
        world = NULL;
    }
    history->close(history);
    return world;
}

/* By way of JSON text, so that they meet the same checks as in a body. */
static bool read_names_of_query(const struct http_request *request, struct room_record *record,
                                struct error *error)
{
    static const char *const keys[] = {"name", "title", "visibility"};
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (query_has(request, keys[i])) {
            cJSON_AddStringToObject(json, keys[i], http_query(request, keys[i]));
        }
    }
    struct buffer text = {0};
    json_put(&text, json);
    json = json_parse_object(buffer_bytes(&text), error);
    const bool is_read = json != NULL ? read_names(json, record, error)
                                      : FAIL(error, "bad_request", "the query is not UTF-8");
    cJSON_Delete(json);
    buffer_free(&text);
    return is_read;
}

static bool read_pause_of_query(const struct http_request *request, enum pause *pause,
                                struct error *error)
{
    if (!query_has(request, "paused")) {
        return true;
    }
    const char *value = http_query(request, "paused");
    *pause = strcmp(value, "true") == 0 ? PAUSE_ON : PAUSE_OFF;
    return *pause == PAUSE_ON || strcmp(value, "false") == 0 ||
           FAIL(error, "wrong_type", "\"paused\" must be true or false");
}

bool fork_upload(struct route_call *call, struct error *error)
{
    struct room_record record = {0};
    enum pause pause = PAUSE_AS_IT_WAS;
    return read_names_of_query(call->request, &record, error) &&
           read_pause_of_query(call->request, &pause, error) &&
           open_fork(call, &record, world_of_upload(call, &record, error), pause, error);
}
