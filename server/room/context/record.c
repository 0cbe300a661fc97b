#include "room/context/record.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "sim/scenes/scene.h"

const char *const visibility_names[] = {"public", "unlisted", "invite", NULL};

bool room_name_is_valid(const char *name)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return length > 0 && length < ROOM_NAME_SIZE && name[length] == '\0';
}

bool room_is_large(const struct room_record *record)
{
    return record->width * record->height > 1024 * 1024;
}

cJSON *room_record_to_json(const struct room_record *record)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", record->name);
    cJSON_AddStringToObject(json, "title", record->title);
    json_add_integer(json, "width", record->width);
    json_add_integer(json, "height", record->height);
    json_add_integer(json, "seed", record->seed);
    cJSON_AddStringToObject(json, "scene", record->scene);
    cJSON_AddStringToObject(json, "visibility", visibility_names[record->visibility]);
    cJSON_AddBoolToObject(json, "undo", !record->is_undo_off);
    if (room_is_group(record)) {
        json_add_integer(json, "group_number", record->group.number);
    }
    return json;
}

const char *room_hint(const struct room_record *record)
{
    const struct scene *scene =
        scene_find(record->hinted_scene[0] != '\0' ? record->hinted_scene : record->scene);
    return (scene != NULL ? scene : scene_find("empty"))->hint;
}

static void write_hex(cJSON *json, const char *key, const uint8_t bytes[KEY_HASH_BYTES])
{
    char hex[2 * KEY_HASH_BYTES + 1];
    cJSON_AddStringToObject(json, key, sodium_bin2hex(hex, sizeof hex, bytes, KEY_HASH_BYTES));
}

static void write_key_hashes(cJSON *json, const struct room_record *record)
{
    write_hex(json, "host_key_hash", record->host_key.bytes);
    write_hex(json, "invite_hash", record->invite.bytes);
    write_hex(json, "invite_salt", record->invite_salt.bytes);
    write_hex(json, "last_admin_key_hash", record->last_admin_key.bytes);
}

void room_record_write(struct buffer *text, const struct room_record *record)
{
    cJSON *json = room_record_to_json(record);
    cJSON_AddStringToObject(json, "hinted_scene", record->hinted_scene);
    write_key_hashes(json, record);
    membership_add_to_json(json, &record->group);
    restrictions_add_to_json(json, &record->restrictions, NULL);
    json_put(text, json);
}

static bool read_hex(const cJSON *json, const char *key, uint8_t bytes[KEY_HASH_BYTES],
                     struct error *error)
{
    const char *hex = "";
    return json_string(json, key, SIZE_MAX, &hex, error) &&
           (sodium_hex2bin(bytes, KEY_HASH_BYTES, hex, strlen(hex), NULL, NULL, NULL) == 0 ||
            FAIL(error, "bad_record", "\"%s\" must be %d bytes in hexadecimal", key,
                 KEY_HASH_BYTES));
}

static bool read_access(const cJSON *json, struct room_record *record, struct error *error)
{
    int visibility = VISIBILITY_PUBLIC;
    const bool is_read = json_choice(json, "visibility", visibility_names, &visibility, error) &&
                         read_hex(json, "host_key_hash", record->host_key.bytes, error) &&
                         read_hex(json, "invite_hash", record->invite.bytes, error) &&
                         read_hex(json, "invite_salt", record->invite_salt.bytes, error) &&
                         read_hex(json, "last_admin_key_hash", record->last_admin_key.bytes, error);
    record->visibility = (enum visibility)visibility;
    return is_read;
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
        read_text(json, "hinted_scene", record->hinted_scene, sizeof record->hinted_scene, error) &&
        json_int(json, "width", 1, MAX_SIDE, &record->width, error) &&
        json_int(json, "height", 1, MAX_SIDE, &record->height, error) &&
        json_int64(json, "seed", 0, UINT32_MAX, &seed, error) &&
        json_bool(json, "undo", &has_undo, error) && read_access(json, record, error) &&
        membership_from_json(json, &record->group, error) &&
        restrictions_from_json(json, NULL, &record->restrictions, error);
    record->seed = (uint32_t)seed;
    record->is_undo_off = !has_undo;
    cJSON_Delete(json);
    return is_read;
}
