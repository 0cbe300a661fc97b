#include "host/http/permissions.h"

#include <sodium.h>
#include <string.h>

#include "host/http/group_list.h"
#include "net/log.h"

static enum standing standing_in(const struct route_call *call, const struct room_record *record)
{
    return standing_of(&call->pass, record, registry_policy(call->backend->registry));
}

static bool is_admin(const struct route_call *call)
{
    return pass_is_admin(&call->pass, registry_policy(call->backend->registry));
}

static bool may_make_rooms(const struct route_call *call)
{
    return !registry_policy(call->backend->registry)->only_admin_makes_rooms || is_admin(call);
}

static const char *refusal_code(const struct route_call *call)
{
    return call->pass.has_key ? "bad_key" : "key_needed";
}

static bool check_room(const struct route_call *call, enum needs needs, struct error *error)
{
    struct room_listing room;
    if (!find_room(call, &room, error)) {
        return false;
    }
    const enum standing standing = standing_in(call, &room.record);
    if ((needs & HOST) == 0) {
        return check_entry(standing, &room.record, error);
    }
    return standing >= STANDING_HOST ||
           FAIL(error, refusal_code(call),
                "this takes the host key of room \"%s\", as \"Authorization: Bearer KEY\"",
                room.record.name);
}

bool check_permission(struct route_call *call, enum needs needs, struct error *error)
{
    call->pass = pass_of(call->request->bearer);
    const bool is_allowed =
        ((needs & (GUEST | HOST)) == 0 || check_room(call, needs, error)) &&
        ((needs & MAKER) == 0 || may_make_rooms(call) ||
         FAIL(error, refusal_code(call), "only the admin may make rooms on this server"));
    if (!is_allowed && strcmp(error->code, "key_needed") == 0) {
        http_add_header(call->response, "www-authenticate", "Bearer");
    }
    return is_allowed;
}

bool is_listed_for(const struct route_call *call, const struct room_record *record, bool is_named)
{
    if (has_parent(call->backend->registry, record)) {
        return false;
    }
    return record->visibility == VISIBILITY_PUBLIC ||
           (record->visibility == VISIBILITY_UNLISTED && is_named) ||
           standing_in(call, record) >= STANDING_INVITED;
}

bool get_server_access(struct route_call *call, struct error *error)
{
    (void)error;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "admin", is_admin(call));
    cJSON_AddBoolToObject(json, "may_make_rooms", may_make_rooms(call));
    return answer_json(call, 200, json);
}

void key_invent(char key[KEY_TEXT_SIZE])
{
    uint8_t bytes[KEY_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(key, KEY_TEXT_SIZE, bytes, sizeof bytes);
}

/* An invite is made from a random salt and the key of whoever asked for it. So that host can be
   shown it again, on any device, though the server keeps only its hash. */
static void derive_invite(char invite[KEY_TEXT_SIZE], const struct secret *salt, const char *key)
{
    uint8_t bytes[KEY_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)key, strlen(key), salt->bytes,
                       sizeof salt->bytes);
    sodium_bin2hex(invite, KEY_TEXT_SIZE, bytes, sizeof bytes);
}

static void plan_invite(struct access_change *change, const char *key)
{
    char invite[KEY_TEXT_SIZE];
    randombytes_buf(&change->invite_salt, sizeof change->invite_salt);
    derive_invite(invite, &change->invite_salt, key);
    change->invite = pass_of(invite);
}

/* It takes no key, since the server must give it to whoever types the group's code. */
void plan_group_invite(struct access_change *change)
{
    plan_invite(change, "");
}

static void plan_keys(struct access_change *change, const char *host_key)
{
    change->host_key = pass_of(host_key);
    plan_invite(change, host_key);
}

void plan_new_keys(struct access_change *change, char host_key[KEY_TEXT_SIZE])
{
    key_invent(host_key);
    plan_keys(change, host_key);
}

void add_invite(cJSON *json, const struct room_record *record, const char *key)
{
    char invite[KEY_TEXT_SIZE];
    derive_invite(invite, &record->invite_salt, room_is_group(record) ? "" : key);
    const struct key_hash hash = key_hash_of(invite);
    if (record->visibility == VISIBILITY_INVITE && key_hashes_match(&hash, &record->invite)) {
        cJSON_AddStringToObject(json, "invite_key", invite);
    }
}

/* `new_host_key` is empty unless there is one. */
static bool answer_access(struct route_call *call, const struct room_record *record,
                          const char *new_host_key)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "visibility", visibility_names[record->visibility]);
    cJSON_AddBoolToObject(json, "admin", is_admin(call));
    if (new_host_key[0] != '\0') {
        cJSON_AddStringToObject(json, "host_key", new_host_key);
    }
    add_invite(json, record, new_host_key[0] != '\0' ? new_host_key : call->request->bearer);
    return answer_json(call, 200, json);
}

bool get_room_access(struct route_call *call, struct error *error)
{
    struct room_listing room;
    return find_room(call, &room, error) && answer_access(call, &room.record, "");
}

struct access_update {
    const struct route_call *call;
    struct access_change change;
    bool wants_invite; /* if not, the planned one is used only if the room turns invite-only */
    bool is_made;
    struct room_record record;
};

/* The key is checked again here, in turn: of two who replace it at once, only one may succeed. */
static void apply_update(struct room *room, void *context)
{
    struct access_update *it = context;
    const struct room_record *record = room_record(room);
    const bool turns_private =
        it->change.visibility == VISIBILITY_INVITE && record->visibility != VISIBILITY_INVITE;
    /* A repeat of a request whose answer was lost must not put anyone out again. */
    it->change.host_key.has_key &= !key_hashes_match(&it->change.host_key.hash, &record->host_key);
    /* Whoever had the old host key could read the old invite. */
    it->change.invite.has_key = it->wants_invite || turns_private || it->change.host_key.has_key;
    it->is_made = standing_in(it->call, record) >= STANDING_HOST;
    if (it->is_made) {
        room_change_access(room, &it->change);
    }
    it->record = *record;
}

/* Leaves `host_key` empty unless the request gives one, or asks for one. */
static bool read_host_key(const cJSON *json, char host_key[KEY_TEXT_SIZE], struct error *error)
{
    bool wants_new = false;
    if (!json_bool(json, "new_host_key", &wants_new, error)) {
        return false;
    }
    if (json_member(json, "host_key") == NULL) {
        if (wants_new) {
            key_invent(host_key);
        }
        return true;
    }
    if (wants_new) {
        return FAIL(error, "wrong_type", "give \"host_key\" or \"new_host_key\", not both");
    }
    const char *given = cJSON_GetStringValue(json_member(json, "host_key"));
    if (given == NULL || strlen(given) != KEY_TEXT_SIZE - 1 ||
        given[strspn(given, "0123456789abcdefABCDEF")] != '\0') {
        return FAIL(error, "wrong_type", "\"host_key\" must be %d random hexadecimal digits",
                    KEY_TEXT_SIZE - 1);
    }
    memcpy(host_key, given, KEY_TEXT_SIZE);
    return true;
}

static bool read_update(const cJSON *json, struct access_update *it, char host_key[KEY_TEXT_SIZE],
                        struct error *error)
{
    static const char *const keys[] = {"visibility", "new_invite", "new_host_key", "host_key",
                                       NULL};
    if (!json_only_keys(json, keys, error) ||
        !read_visibility(json, &it->change.visibility, error) ||
        !json_bool(json, "new_invite", &it->wants_invite, error) ||
        !read_host_key(json, host_key, error)) {
        return false;
    }
    it->change.has_visibility = json_member(json, "visibility") != NULL;
    if (host_key[0] != '\0') {
        plan_keys(&it->change, host_key);
    } else {
        plan_invite(&it->change, it->call->request->bearer);
    }
    return true;
}

static bool fit_to_group(struct access_update *it, struct error *error)
{
    struct room_listing room;
    if (!find_room(it->call, &room, error)) {
        return false;
    }
    if (!room_is_group(&room.record)) {
        return true;
    }
    plan_group_invite(&it->change);
    return (!it->change.host_key.has_key &&
            (!it->change.has_visibility || it->change.visibility == VISIBILITY_INVITE)) ||
           FAIL(error, "is_group",
                "a group is always invite-only, and has the host link of the room that it came "
                "from");
}

static bool change_from_json(struct route_call *call, const cJSON *json, struct error *error)
{
    struct access_update it = {.call = call};
    char host_key[KEY_TEXT_SIZE] = "";
    bool is_saved = false;
    if (!read_update(json, &it, host_key, error) || !fit_to_group(&it, error) ||
        !registry_change(call->backend->registry, call->subject, apply_update, &it, &is_saved,
                         error)) {
        return false;
    }
    if (!it.is_made) {
        return FAIL(error, "bad_key", "the room's host key has just been replaced");
    }
    log_line(LOG_LEVEL_INFO, "room \"%s\" is now %s%s%s", it.record.name,
             visibility_names[it.record.visibility],
             it.change.invite.has_key ? ", with a new invite" : "",
             it.change.host_key.has_key ? " and a new host key" : "");
    /* Saved or not, it is in force, and an error here would lose the only copy of the new key. */
    answer_access(call, &it.record, host_key);
    call->response->status = is_saved ? 200 : 202;
    return true;
}

bool change_room_access(struct route_call *call, struct error *error)
{
    return answer_with_body(call, change_from_json, error);
}

bool read_visibility(const cJSON *json, enum visibility *visibility, struct error *error)
{
    int choice = (int)*visibility;
    const bool is_read = json_choice(json, "visibility", visibility_names, &choice, error);
    *visibility = (enum visibility)choice;
    return is_read;
}
