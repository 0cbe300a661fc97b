#include "room/moderation/permission_messages.h"

#include "room/moderation/paint_budget.h"
#include "room/moderation/permissions.h"
#include "room/players/replies.h"

void add_restrictions(cJSON *json, const struct room_context *context)
{
    cJSON_AddBoolToObject(json, "undo", !context->record.is_undo_off);
    restrictions_add_to_json(json, &context->record.restrictions, world_rules(context->world));
}

void add_paint(cJSON *json, const struct room_context *context, const struct player *player)
{
    if (has_budget(context, player)) {
        json_add_integer(json, "paint", paint_left(context, player));
    }
}

void add_permissions(cJSON *json, const struct room_context *context, const struct player *player)
{
    struct error refusal;
    cJSON_AddStringToObject(json, "role", role_names[player_role(player)]);
    cJSON_AddBoolToObject(json, "owner", player->profile.is_owner && !player->is_watching);
    cJSON_AddBoolToObject(json, "chosen", player->profile.is_chosen);
    cJSON_AddBoolToObject(json, "muted", player->profile.is_muted);
    cJSON_AddBoolToObject(json, "may_draw", check_may_draw(context, player, &refusal));
    add_paint(json, context, player);
}

void send_restrictions(struct room_context *context, uint64_t connection, int64_t seq)
{
    cJSON *json = text_answer("room", seq);
    add_restrictions(json, context);
    send_text(context, connection, json);
}

void send_you(struct room_context *context, const struct player *player)
{
    cJSON *json = text_of_type("you");
    add_permissions(json, context, player);
    send_to_player(context, player, json);
}
