#include "room/access.h"

#include <sodium.h>

#include "room/joining.h"

/* A token brings its role back with it, so it would outlive the key that won that role. */
static void dismiss_hosts(struct room *room)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *player = room->players.known[i];
        const bool is_admin =
            player->connection != 0 && pass_is_admin(&player->pass, &room->context.policy);
        if (player->role != ROLE_HOST || is_admin) {
            continue;
        }
        player->role = ROLE_PAINTER;
        player->profile.is_owner = false;
        players_note_change(&room->players, player);
        if (player->connection != 0) {
            const struct error error = {"bad_key", "the room's host key has been replaced"};
            send_close(&room->context, player->connection, CLOSE_REFUSED, &error);
            handle_leave(room, player->connection);
        }
    }
}

void access_review_admin(struct room *room)
{
    struct key_hash *last = &room->context.record.last_admin_key;
    if (!sodium_is_zero(last->bytes, sizeof last->bytes) &&
        !key_hashes_match(last, &room->context.policy.admin_key)) {
        *last = (struct key_hash){0};
        log_writer_note_record(&room->log);
        dismiss_hosts(room);
    }
}

static void close_uninvited(struct room *room)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        const struct player *player = room->players.known[i];
        struct error error;
        if (player->connection != 0 &&
            !check_entry(standing_of(&player->pass, &room->context.record, &room->context.policy),
                         &room->context.record, &error)) {
            send_close(&room->context, player->connection, CLOSE_REFUSED, &error);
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
    access_change_apply(change, &room->context.record);
    if (change->host_key.has_key) {
        dismiss_hosts(room);
    }
    close_uninvited(room);
    log_writer_note_record(&room->log);
    log_writer_flush(&room->log);
}
