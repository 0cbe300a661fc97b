#include <inttypes.h>
#include <string.h>

#include "room/cursors.h"
#include "room/hands.h"
#include "room/notices.h"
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

static bool check_allowed(const struct player *player, const struct command *command,
                          struct error *error)
{
    if (command->type == COMMAND_SET && player->role != ROLE_HOST) {
        return FAIL(error, "forbidden", "only a host may change the settings");
    }
    return player->waiting_count < MAX_WAITING_COMMANDS ||
           FAIL(error, "too_fast", "%d commands are waiting already: wait for an ack",
                MAX_WAITING_COMMANDS);
}

static bool accept_command(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                           struct error *error)
{
    struct waiting_command it = {.seq = seq, .stroke = NO_STROKE};
    if (!command_from_json(json, world_rules(room->world), &it.command, error) ||
        !check_seq(player, seq, error) || !check_allowed(player, &it.command, error) ||
        !journal_check_space(room, error)) {
        return false;
    }
    player->seq = seq;
    player->has_used_hand |= command_uses_hand(&it.command);
    players_queue(&room->players, player, &it);
    return true;
}

static bool accept_input(struct room *room, struct player *player, const cJSON *json, int64_t seq,
                         struct error *error)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    if (type != NULL && strcmp(type, "cursor") == 0) {
        return handle_cursor(room, player, json, error);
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
