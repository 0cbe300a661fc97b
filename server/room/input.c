/* Checks what players send, and queues what is for the world. */
#include <inttypes.h>
#include <string.h>

#include "room/cursors.h"
#include "room/hands.h"
#include "room/notices.h"
#include "text/command_json.h"

enum {
    UNDO_BURST = 15,
    TICKS_PER_UNDO = TICKS_PER_SECOND,
};

static bool check_host(const struct player *player, const char *deed, struct error *error)
{
    return player->role == ROLE_HOST || FAIL(error, "forbidden", "only a host may %s", deed);
}

static bool check_seq(const struct player *player, int64_t seq, struct error *error)
{
    if (seq == NO_SEQ) {
        return FAIL(error, "missing_field", "\"seq\" is missing");
    }
    return seq > player->seq ||
           FAIL(error, "stale_seq", "\"seq\" is %" PRId64 ", and must be above %" PRId64, seq,
                player->seq);
}

static bool queue(struct room *room, struct player *player, const struct waiting_command *it,
                  struct error *error)
{
    if (player->waiting_count >= MAX_WAITING_COMMANDS) {
        return FAIL(error, "too_fast", "%d commands are waiting already: wait for an ack",
                    MAX_WAITING_COMMANDS);
    }
    if (!journal_check_space(room, error)) {
        return false;
    }
    player->seq = it->seq;
    players_queue(&room->players, player, it);
    return true;
}

static bool accept_command(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                           struct error *error)
{
    struct waiting_command it = {.seq = seq, .stroke = NO_STROKE};
    if (!command_from_json(json, world_rules(room->world), &it.command, error) ||
        !json_int64(json, "stroke", 0, MAX_LOGGED_NUMBER, &it.stroke, error) ||
        !check_seq(player, seq, error) ||
        (it.command.type == COMMAND_SET && !check_host(player, "change the settings", error)) ||
        !queue(room, player, &it, error)) {
        return false;
    }
    player->has_used_hand |= command_uses_hand(&it.command);
    return true;
}

/* A token bucket, kept as the tick at which it will be full again. */
static bool pay_for_undo(const struct room *room, struct player *player, struct error *error)
{
    const uint64_t now = world_tick(room->world);
    if (room->record.is_undo_off) {
        return FAIL(error, "undo_off", "a host has turned undo off in this room");
    }
    if (player->undo_paid_tick > now + (uint64_t)(UNDO_BURST - 1) * TICKS_PER_UNDO) {
        return FAIL(error, "too_fast", "that is a lot of undoing: wait a second");
    }
    player->undo_paid_tick =
        (player->undo_paid_tick > now ? player->undo_paid_tick : now) + TICKS_PER_UNDO;
    return true;
}

static bool accept_request(struct room *room, struct player *player, const cJSON *json,
                           struct request request, struct error *error)
{
    static const char *const deeds[] = {[RESTORE_REVERT] = "revert a player's work",
                                        [RESTORE_REWIND] = "rewind the room",
                                        [RESTORE_SCENE] = "load a scene"};
    const bool is_undo = request.cause == RESTORE_UNDO;
    struct waiting_command it = {.seq = request.seq, .is_request = true, .request = request};
    return (is_undo || check_host(player, deeds[request.cause], error)) &&
           request_from_json(json, world_tick(room->world), &it.request, error) &&
           check_seq(player, request.seq, error) &&
           (!is_undo || pay_for_undo(room, player, error)) && queue(room, player, &it, error);
}

/* Every key is optional, so a misspelt one is refused. */
static bool accept_switches(struct room *room, const struct player *player, const cJSON *json,
                            struct error *error)
{
    static const char *const keys[] = {"type", "seq", "undo", NULL};
    bool has_undo = !room->record.is_undo_off;
    if (!check_host(player, "change the room", error) || !json_only_keys(json, keys, error) ||
        !json_bool(json, "undo", &has_undo, error) || !journal_check_space(room, error)) {
        return false;
    }
    room->record.is_undo_off = !has_undo;
    room->are_switches_stale = true;
    journal_note_record(room);
    return true;
}

static bool accept_input(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                         struct error *error)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    if (type != NULL && strcmp(type, "cursor") == 0) {
        return handle_cursor(room, player, json, error);
    }
    if (type != NULL && strcmp(type, "room") == 0) {
        return accept_switches(room, player, json, error);
    }
    for (int cause = 0; type != NULL && request_types[cause] != NULL; cause++) {
        if (strcmp(type, request_types[cause]) == 0) {
            const struct request request = {.cause = (enum restore_cause)cause,
                                            .sender = player->number,
                                            .seq = seq,
                                            .seed = room->record.seed};
            return accept_request(room, player, json, request, error);
        }
    }
    return accept_command(room, player, json, seq, error);
}

void handle_input(struct room *room, struct player *player, struct bytes text)
{
    struct error error;
    int64_t seq = NO_SEQ;
    cJSON *json = json_parse_object(text, &error);
    if (json == NULL || !json_int64(json, "seq", 0, JSON_MAX_INTEGER, &seq, &error) ||
        !accept_input(room, player, json, seq, &error)) {
        send_error(room, player, seq, &error);
    }
    cJSON_Delete(json);
}
