/* Checks what players send, and queues what is for the world. */
#include <inttypes.h>
#include <string.h>

#include "room/context/text_messages.h"
#include "room/host_actions.h"
#include "room/moderation/permissions.h"
#include "room/players/hand_owners.h"
#include "room/players/rate_limits.h"
#include "room/streams/cursors.h"
#include "text/command_json.h"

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
    const int64_t cells = it->is_request ? 0 : world_command_cost(room->world, &it->command);
    const bool is_release = !it->is_request && it->command.type == COMMAND_RELEASE;
    if (!journal_check_space(room, error) ||
        !pay_for_command(room, player, is_release ? 0 : cells, error)) {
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
        !check_seq(player, seq, error) || !check_command(room, player, &it.command, error) ||
        !queue(room, player, &it, error)) {
        return false;
    }
    player->has_used_hand |= command_uses_hand(&it.command);
    return true;
}

static bool accept_request(struct room *room, struct player *player, const cJSON *json,
                           struct request request, struct error *error)
{
    const bool is_undo = request.cause == RESTORE_UNDO;
    struct waiting_command it = {.seq = request.seq, .is_request = true, .request = request};
    return check_request(room, player, request.cause, error) &&
           request_from_json(json, world_tick(room->world), &it.request, error) &&
           check_seq(player, request.seq, error) &&
           (!is_undo || pay_for_undo(room, player, error)) && queue(room, player, &it, error);
}

static bool accept_input(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                         struct error *error)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    if (type != NULL && strcmp(type, "cursor") == 0) {
        return handle_cursor(room, player, json, error);
    }
    const struct order_kind *kind = type != NULL ? order_kind_of(type) : NULL;
    if (kind != NULL) {
        return check_host(player, kind->deed, error) && pay_for_command(room, player, 0, error) &&
               kind->obey(room, &(struct order){player, json, seq}, error);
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
