#include "room/orders.h"

#include "room/host_actions.h"
#include "room/players/rate_limits.h"
#include "room/state.h"
#include "text/command_json.h"

/* A command needs a tick to be logged in, and an empty room takes none by itself. */
static bool change_settings(struct room *room, const cJSON *json, struct error *error)
{
    struct ordered_command *order = &room->order;
    *order = (struct ordered_command){0};
    if (!command_from_json(json, world_rules(room->context.world), &order->command, error)) {
        return false;
    }
    for (order->is_waiting = true; order->is_waiting;) {
        room_tick(room); /* one that ends an undo has no commands */
    }
    *error = order->error;
    return order->is_applied;
}

static bool announce(struct room *room, const cJSON *json, struct error *error)
{
    log_writer_note_record(&room->log);
    return chat_announce(&room->chat, json, error);
}

static bool carry_out(struct room *room, const cJSON *order, struct error *error)
{
    static const char *const types[] = {"room", "set", "say", NULL};
    static bool (*const handlers[])(struct room *, const cJSON *,
                                    struct error *) = {change_rules, change_settings, announce};
    int type = 0;
    return json_require(order, "type", error) && json_choice(order, "type", types, &type, error) &&
           handlers[type](room, order, error);
}

bool room_take_order(struct room *room, const cJSON *order, const char *payer, struct error *error)
{
    if (!check_saving(&room->log.unsaved, error) ||
        !check_writes(&room->context, WRITE_LOG, payer, error) || !carry_out(room, order, error)) {
        return false;
    }
    publish_restrictions(room);
    log_writer_flush(&room->log);
    return true;
}
