#include "host/http/lessons.h"

#include <stdio.h>
#include <string.h>

#include "codec/readings/readings.h"
#include "codec/recording/chunk_deflate.h"
#include "codec/recording/recording_writer.h"
#include "codec/snapshot/snapshot.h"
#include "host/http/room_api.h"

enum { MAX_LESSON_CHUNK_BYTES = 64 << 10 };

static bool answer_as_file(struct route_call *call, const char *content_type, const char *extension)
{
    char disposition[sizeof "attachment; filename=\".sandlesson\"" + PATH_SIZE];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s.%s\"", call->subject,
             extension);
    call->response->status = 200;
    call->response->content_type = content_type;
    http_add_header(call->response, "content-disposition", disposition);
    http_add_header(call->response, "cache-control", "no-store");
    return true;
}

static void write_csv(struct room *room, void *text)
{
    readings_write_csv(text, room_world(room));
}

bool get_readings(struct route_call *call, struct error *error)
{
    return registry_inspect(call->backend->registry, call->subject, write_csv,
                            &call->response->body, error) &&
           answer_as_file(call, "text/csv; charset=utf-8", "csv");
}

struct lesson {
    struct room_record record;
    struct buffer snapshot;
};

static void copy_lesson(struct room *room, void *copy)
{
    struct lesson *lesson = copy;
    lesson->record = *room_record(room);
    snapshot_write(&lesson->snapshot, room_world(room));
}

static void write_lesson_chunk(struct buffer *out, struct room_record record,
                               const struct rules *rules)
{
    record.restrictions.is_frozen = false; /* or the next class would start out idle */
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "title", record.title);
    cJSON_AddStringToObject(json, "scene", record.scene);
    cJSON_AddBoolToObject(json, "undo", !record.is_undo_off);
    restrictions_add_to_json(json, &record.restrictions, rules);
    struct buffer text = {0};
    json_put(&text, json);
    chunk_pack(out, CHUNK_LESSON, 0, 0, buffer_bytes(&text));
    buffer_free(&text);
}

/* The lesson's chunk comes first, so that no file that is cut short opens without its rules. */
static bool write_lesson(struct buffer *out, const struct room_record *record, struct world *world,
                         struct error *error)
{
    world_set_tick(world, 0);
    instruments_clear_readings(world);
    struct recording_writer writer = recording_writer_create(0, 0);
    write_lesson_chunk(&writer.out, *record, world_rules(world));
    const bool is_written = recording_follow(&writer, world, error);
    put_bytes(out, writer.out.data, writer.out.size);
    recording_writer_free(&writer);
    return is_written;
}

bool get_lesson(struct route_call *call, struct error *error)
{
    struct lesson lesson = {0};
    struct world *world =
        registry_inspect(call->backend->registry, call->subject, copy_lesson, &lesson, error)
            ? snapshot_read(buffer_bytes(&lesson.snapshot), error)
            : NULL;
    const bool is_written =
        world != NULL && write_lesson(&call->response->body, &lesson.record, world, error);
    world_destroy(world);
    buffer_free(&lesson.snapshot);
    return is_written && answer_as_file(call, "application/octet-stream", "sandlesson");
}

static cJSON *parse_lesson_chunk(const struct chunk *chunk, struct error *error)
{
    if (chunk->size == 0 || chunk->size > MAX_LESSON_CHUNK_BYTES) {
        error_set(error, "bad_lesson", "they take %zu bytes, and must take 1 to %d", chunk->size,
                  MAX_LESSON_CHUNK_BYTES);
        return NULL;
    }
    struct buffer text = {0};
    cJSON *json = chunk_inflate(NULL, chunk, buffer_extend(&text, chunk->size), error)
                      ? json_parse_object(buffer_bytes(&text), error)
                      : NULL;
    buffer_free(&text);
    return json;
}

bool lesson_read(const struct recording *recording, const struct world *world,
                 struct room_record *record, struct error *error)
{
    if (recording->flaw != FLAW_NONE) {
        *error = recording->flaw_report;
        return false;
    }
    cJSON *json = parse_lesson_chunk(&recording->lesson, error);
    struct room_record names = {0};
    bool has_undo = true;
    const bool is_read =
        json != NULL && read_names(json, &names, error) &&
        json_bool(json, "undo", &has_undo, error) &&
        restrictions_from_json(json, world_rules(world), &record->restrictions, error);
    cJSON_Delete(json);
    if (!is_read) {
        error->code = "bad_lesson";
        return FAIL_AT(error, "the lesson's title and rules");
    }
    if (strcmp(record->title, record->name) == 0) { /* the request gave none */
        memcpy(record->title, names.title, sizeof record->title);
    }
    memcpy(record->scene, names.scene, sizeof record->scene);
    record->is_undo_off = !has_undo;
    return true;
}
