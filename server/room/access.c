#include "room/access.h"

#include <sodium.h>
#include <string.h>

#include "room/context/text_messages.h"

const char *const visibility_names[] = {"public", "unlisted", "invite", NULL};

bool pass_is_admin(const struct pass *pass, const struct room_policy *policy)
{
    return pass->has_key && key_hashes_match(&pass->hash, &policy->admin_key);
}

enum standing standing_of(const struct pass *pass, const struct room_record *record,
                          const struct room_policy *policy)
{
    if (!pass->has_key) {
        return STANDING_NO_KEY;
    }
    if (pass_is_admin(pass, policy)) {
        return STANDING_ADMIN;
    }
    if (key_hashes_match(&pass->hash, &record->host_key)) {
        return STANDING_HOST;
    }
    return key_hashes_match(&pass->hash, &record->invite) ? STANDING_INVITED : STANDING_WRONG_KEY;
}

static bool fail_wrong_key(const struct room_record *record, struct error *error)
{
    return FAIL(error, "bad_key", "that key does not open room \"%s\": it may have been replaced",
                record->name);
}

bool check_entry(enum standing standing, const struct room_record *record, struct error *error)
{
    if (record->visibility != VISIBILITY_INVITE || standing >= STANDING_INVITED) {
        return true;
    }
    if (standing == STANDING_WRONG_KEY) {
        return fail_wrong_key(record, error);
    }
    return FAIL(error, "key_needed", "room \"%s\" is invite-only: ask its host for the link",
                record->name);
}

/* Stricter than HTTP, where a key is not looked at unless it is needed: whoever joins with a wrong
   key expects a role, and must learn that they do not have it. */
static bool check_seat(enum standing standing, const struct room_record *record,
                       struct error *error)
{
    return standing == STANDING_WRONG_KEY ? fail_wrong_key(record, error)
                                          : check_entry(standing, record, error);
}

bool access_check_hello(struct room *room, const char *key, struct error *error)
{
    const struct pass pass = pass_of(key);
    const enum standing standing = standing_of(&pass, &room->record, &room->policy);
    if (standing == STANDING_ADMIN && !key_hashes_match(&room->record.last_admin_key, &pass.hash)) {
        room->record.last_admin_key = pass.hash;
        journal_note_record(room);
    }
    return check_seat(standing, &room->record, error);
}

/* A token brings its role back with it, so it would outlive the key that won that role. */
static void dismiss_hosts(struct room *room)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *player = room->players.known[i];
        const bool is_admin =
            player->connection != 0 && pass_is_admin(&player->pass, &room->policy);
        if (player->role != ROLE_HOST || is_admin) {
            continue;
        }
        player->role = ROLE_PAINTER;
        player->dossier.is_owner = false;
        players_note_change(&room->players, player);
        if (player->connection != 0) {
            const struct error error = {"bad_key", "the room's host key has been replaced"};
            send_close(room, player->connection, CLOSE_REFUSED, &error);
            handle_leave(room, player->connection);
        }
    }
}

void access_review_admin(struct room *room)
{
    struct key_hash *last = &room->record.last_admin_key;
    if (!sodium_is_zero(last->bytes, sizeof last->bytes) &&
        !key_hashes_match(last, &room->policy.admin_key)) {
        *last = (struct key_hash){0};
        journal_note_record(room);
        dismiss_hosts(room);
    }
}

static void show_out_strangers(struct room *room)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        const struct player *player = room->players.known[i];
        struct error error;
        if (player->connection != 0 &&
            !check_entry(standing_of(&player->pass, &room->record, &room->policy), &room->record,
                         &error)) {
            send_close(room, player->connection, CLOSE_REFUSED, &error);
            handle_leave(room, player->connection);
        }
    }
}

void access_change_apply(const struct access_change *change, struct room_record *record)
{
    if (change->has_visibility) {
        record->visibility = change->visibility;
    }
    if (change->host_key.has_key) {
        record->host_key = change->host_key.hash;
    }
    if (change->invite.has_key) {
        record->invite = change->invite.hash;
        record->invite_salt = change->invite_salt;
    }
}

void room_change_access(struct room *room, const struct access_change *change)
{
    access_change_apply(change, &room->record);
    if (change->host_key.has_key) {
        dismiss_hosts(room);
    }
    show_out_strangers(room);
    journal_note_record(room);
    journal_flush(room);
}

static void write_hex(cJSON *json, const char *key, const uint8_t bytes[KEY_HASH_BYTES])
{
    char hex[2 * KEY_HASH_BYTES + 1];
    cJSON_AddStringToObject(json, key, sodium_bin2hex(hex, sizeof hex, bytes, KEY_HASH_BYTES));
}

void access_write(cJSON *json, const struct room_record *record)
{
    write_hex(json, "host_key_hash", record->host_key.bytes);
    write_hex(json, "invite_hash", record->invite.bytes);
    write_hex(json, "invite_salt", record->invite_salt.bytes);
    write_hex(json, "last_admin_key_hash", record->last_admin_key.bytes);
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

bool access_read(const cJSON *json, struct room_record *record, struct error *error)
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
