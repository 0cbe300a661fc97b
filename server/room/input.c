#include "room/input.h"

#include <inttypes.h>
#include <string.h>

#include "room/copies.h"
#include "room/host_actions.h"
#include "room/moderation/permissions.h"
#include "room/outlines.h"
#include "room/players/rate_limits.h"
#include "sim/commands/spec.h"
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

static bool queue(struct room *room, struct player *player, struct waiting_command *it,
                  struct error *error)
{
    if (player->waiting_count >= MAX_WAITING_COMMANDS) {
        return FAIL(error, "too_fast", "%d commands are waiting already: let the room catch up",
                    MAX_WAITING_COMMANDS);
    }
    const int64_t cells =
        it->is_request ? 0 : world_command_cost(room->context.world, &it->command);
    const bool is_release =
        !it->is_request && command_spec(&it->command)->sender == SENT_BY_HOLDERS;
    if (!check_saving(&room->log.unsaved, error) ||
        !check_writes(&room->context, WRITE_LOG, player->address, error) ||
        !pay_for_command(&room->context, player, is_release ? 0 : cells, error)) {
        return false;
    }
    it->paid_cells = cells;
    player->seq = it->seq;
    players_queue(&room->players, player, it);
    return true;
}

static bool accept_command(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                           struct error *error)
{
    struct waiting_command it = {.seq = seq, .stroke = NO_STROKE};
    if (!command_from_json(json, world_rules(room->context.world), &it.command, error) ||
        !json_int64(json, "stroke", 0, MAX_LOGGED_NUMBER, &it.stroke, error) ||
        !json_bool(json, "must_change", &it.must_change, error) ||
        !json_int(json, "gap", 0, MAX_GAP_TICKS, &it.gap_ticks, error) ||
        !json_bool(json, "more", &it.has_more, error) || !check_seq(player, seq, error) ||
        !check_command(&room->context, player, &it.command, error) ||
        !queue(room, player, &it, error)) {
        return false;
    }
    player->has_used_hand |= command_spec(&it.command)->uses_hand;
    return true;
}

static bool accept_request(struct room *room, struct player *player, const cJSON *json,
                           struct restore_request request, struct error *error)
{
    const bool is_undo = request.cause == RESTORE_UNDO || request.is_restart;
    struct waiting_command it = {.seq = request.seq, .is_request = true, .request = request};
    return check_request(&room->context, player, &request, error) &&
           restore_request_from_json(json, world_tick(room->context.world), &it.request, error) &&
           check_seq(player, request.seq, error) &&
           (!is_undo || pay_for_undo(&room->context, player, error)) &&
           queue(room, player, &it, error);
}

static bool read_coordinate(const cJSON *json, const char *key, int *value, struct error *error)
{
    return json_require(json, key, error) &&
           json_int(json, key, -MAX_COORDINATE, MAX_COORDINATE, value, error);
}

/* The log leaves out one that comes too soon after the player's last. */
static bool accept_cursor(struct room *room, struct player *player, const cJSON *json,
                          struct error *error)
{
    int x = 0;
    int y = 0;
    if (!read_coordinate(json, "x", &x, error) || !read_coordinate(json, "y", &y, error)) {
        return false;
    }
    if (player_role(player) == ROLE_VIEWER) {
        return true;
    }
    const struct point at = {(int16_t)x, (int16_t)y};
    cursors_move(&room->cursors, player, at);
    if (cursors_are_full_without(&room->cursors, player)) {
        return true; /* what nobody saw is not worth the history's space */
    }
    const uint64_t tick = world_tick(room->context.world);
    struct error no_space; /* nobody misses a cursor enough to be told */
    if (tick >= player->next_cursor_tick && check_saving(&room->log.unsaved, &no_space)) {
        player->next_cursor_tick = tick + CURSOR_GAP_TICKS;
        log_writer_add(&room->log,
                       &(struct event){EVENT_CURSOR, .player = player->number, .cursor = at});
    }
    return true;
}

static bool accept_input(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                         struct error *error)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    if (type != NULL && strcmp(type, "cursor") == 0) {
        return accept_cursor(room, player, json, error);
    }
    if (type != NULL && strcmp(type, "outline") == 0) {
        return answer_outline(room, &(struct player_input){player, json, seq}, error);
    }
    if (type != NULL && strcmp(type, "say") == 0) {
        return chat_say(&room->chat, &(struct player_input){player, json, seq}, error);
    }
    if (type != NULL && strcmp(type, "copy") == 0) {
        return answer_copy(room, &(struct player_input){player, json, seq}, error);
    }
    const struct host_action *action = type != NULL ? host_action_of(type) : NULL;
    if (action != NULL) {
        return check_host(player, action->description, error) &&
               pay_for_command(&room->context, player, 0, error) &&
               action->handle(room, &(struct player_input){player, json, seq}, error);
    }
    if (type != NULL && strcmp(type, "restart") == 0) {
        const struct restore_request request = {.cause = RESTORE_REWIND,
                                                .sender = player->number,
                                                .seq = seq,
                                                .tick =
                                                    (uint64_t)room->context.record.group.start_tick,
                                                .is_restart = true};
        return accept_request(room, player, json, request, error);
    }
    for (int cause = 0; type != NULL && cause <= RESTORE_SCENE; cause++) {
        if (strcmp(type, restore_request_types[cause]) == 0) {
            const struct restore_request request = {.cause = (enum restore_cause)cause,
                                                    .sender = player->number,
                                                    .seq = seq,
                                                    .seed = room->context.record.seed};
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
        send_error(&room->context, player, seq, &error);
    }
    cJSON_Delete(json);
}
