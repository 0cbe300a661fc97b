#include "room/moderation/chat.h"

#include <stdio.h>

#include "base/numbers.h"
#include "room/players/leaky_bucket.h"
#include "text/visible_text.h"

enum { PLAYER_PER_SECOND = 1, PLAYER_BURST = 10, HOST_BURST = 30 };

/* The room's limits count copies, one for each listener. A small room counts as LEAST_COPIES, since
   nobody can read more than ten messages a second. */
enum { COPIES_PER_SECOND = 10000, BURST_COPIES = 60000, LEAST_COPIES = 1000 };

static bool check_may_say(const struct chat *chat, const struct player *player, struct error *error)
{
    if (player_role(player) == ROLE_HOST) {
        return true;
    }
    if (!chat->context->record.restrictions.has_chat) {
        return FAIL(error, "chat_off", "chat is off in this room");
    }
    if (player->is_watching) {
        return FAIL(error, "forbidden", "a connection that only watches may not talk");
    }
    return !player->profile.is_muted || FAIL(error, "muted", "a host has muted you");
}

static bool read_text(const cJSON *json, const char **text, struct error *error)
{
    return json_require(json, "text", error) &&
           json_string(json, "text", MAX_CHAT_BYTES, text, error) &&
           (text_is_visible(*text) || FAIL(error, "out_of_range", "\"text\" shows as nothing"));
}

static bool pay_for_copies(struct chat *chat, bool is_host, struct error *error)
{
    const uint64_t now = world_tick(chat->context->world);
    struct leaky_bucket *bucket = is_host ? &chat->hosts : &chat->crowd;
    if (leaky_bucket_level(bucket, COPIES_PER_SECOND, now) >= BURST_COPIES) {
        return FAIL(error, "too_fast", "too many are talking at once: try again in a moment");
    }
    const int listeners = is_host ? 0 : (int)chat->players->present_count;
    leaky_bucket_add(bucket, COPIES_PER_SECOND, now, max_int(listeners, LEAST_COPIES));
    return true;
}

static bool pay_for_message(struct chat *chat, struct player *player, struct error *error)
{
    const uint64_t now = world_tick(chat->context->world);
    const bool is_host = player_role(player) == ROLE_HOST;
    if (leaky_bucket_level(&player->messages, PLAYER_PER_SECOND, now) >=
        (is_host ? HOST_BURST : PLAYER_BURST)) {
        return FAIL(error, "too_fast", "a player may say one thing a second");
    }
    if (!pay_for_copies(chat, is_host, error)) {
        return false;
    }
    leaky_bucket_add(&player->messages, PLAYER_PER_SECOND, now, 1);
    return true;
}

/* Ids keep up with the tick, so that they go on rising after a restart with nothing stored. */
static int64_t next_id(struct chat *chat)
{
    const int64_t tick = (int64_t)world_tick(chat->context->world);
    const int64_t kept_id = chat->context->record.group.announcement_id;
    chat->last_id = chat->last_id < kept_id ? kept_id : chat->last_id;
    chat->last_id = chat->last_id < tick ? tick : chat->last_id + 1;
    return chat->last_id;
}

static cJSON *said_text(int64_t id, int player, const char *name, bool is_host, const char *text)
{
    cJSON *json = text_of_type("said");
    json_add_integer(json, "player", player);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "text", text);
    json_add_integer(json, "id", id);
    cJSON_AddBoolToObject(json, "host", is_host);
    return json;
}

bool chat_say(struct chat *chat, const struct player_input *input, struct error *error)
{
    struct player *player = input->sender;
    const char *text = "";
    if (!check_may_say(chat, player, error) || !read_text(input->json, &text, error) ||
        !pay_for_message(chat, player, error)) {
        return false;
    }
    send_text(chat->context, 0,
              said_text(next_id(chat), player->number, player->name,
                        player_role(player) == ROLE_HOST, text));
    return true;
}

void chat_repeat_announcement(struct chat *chat, uint64_t connection)
{
    const struct membership *group = &chat->context->record.group;
    if (group->announcement[0] != '\0') {
        send_text(chat->context, connection,
                  said_text(group->announcement_id, 0, "Host", true, group->announcement));
    }
}

bool chat_announce(struct chat *chat, const cJSON *json, struct error *error)
{
    struct membership *group = &chat->context->record.group;
    const char *text = "";
    if (!read_text(json, &text, error)) {
        return false;
    }
    snprintf(group->announcement, sizeof group->announcement, "%s", text);
    group->announcement_id = next_id(chat);
    chat_repeat_announcement(chat, 0);
    return true;
}

bool chat_unsay(struct chat *chat, const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "id", NULL};
    int64_t id = 0;
    if (!json_only_keys(input->json, keys, error) || !json_require(input->json, "id", error) ||
        !json_int64(input->json, "id", 1, JSON_MAX_INTEGER, &id, error) ||
        !pay_for_copies(chat, true, error)) {
        return false;
    }
    if (id == chat->context->record.group.announcement_id) {
        chat->context->record.group.announcement[0] = '\0';
    }
    cJSON *json = text_of_type("unsaid");
    json_add_integer(json, "id", id);
    send_text(chat->context, 0, json);
    return true;
}
