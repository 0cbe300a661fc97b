#include "room/restoring.h"

#include <stdio.h>

#include "room/joining.h"
#include "sim/rules/rule_bytes.h"

static bool have_same_settings(const struct world *a, const struct world *b)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (world_setting(a, setting) != world_setting(b, setting)) {
            return false;
        }
    }
    return true;
}

/* Clients know materials by their ids, as do the frames being made and the commands that wait. So
   everyone comes back for a new welcome, and sends those commands again, by name. */
static void send_everyone_away(struct room *room)
{
    const struct error error = {"new_materials", "the room's materials have changed"};
    while (room->players.busy != NULL) {
        players_drop_commands(&room->players, room->players.busy);
    }
    while (room->players.present_count > 0) {
        const uint64_t connection =
            room->players.present[room->players.present_count - 1].connection;
        send_close(&room->context, connection, CLOSE_RESTARTING, &error);
        handle_leave(room, connection);
    }
    delta_stream_unwatch(&room->deltas);
    turn_stream_unwatch(&room->turns);
}

/* Tells whether the world has other materials than the last. */
static bool swap_world(struct room *room, struct world *world)
{
    struct world *old = room->context.world;
    const bool has_new_settings = !have_same_settings(world, old);
    const bool has_new_rules = !rule_tables_match(world_rules(world), world_rules(old));
    if (has_new_rules) {
        restrictions_convert(&room->context.record.restrictions, world_rules(old),
                             world_rules(world));
        log_writer_note_record(&room->log);
    }
    world_set_tick(world, room->log.tick);
    world_destroy(old);
    room->context.world = world;
    buffer_free(&room->context.materials_json);

    room->hands.may_have_strays = true;
    delta_stream_note_new_world(&room->deltas);
    turn_stream_note_new_world(&room->turns);
    reading_feed_note_new_world(&room->readings);
    if (has_new_settings) {
        send_settings(&room->context);
    }
    return has_new_rules;
}

void replace_world(struct room *room)
{
    enum restore_cause cause;
    struct world *world = restore_queue_take_world(&room->restores, &cause);
    if (world == NULL) {
        return;
    }
    if (cause == RESTORE_REWIND) {
        disown_idle_hands(&room->hands, room->context.world);
    }
    const bool has_new_rules = swap_world(room, world);
    restore_queue_finish(&room->restores);
    if (has_new_rules) {
        send_everyone_away(room);
    }
}

static void replace_from_outside(struct room *room, struct world *world, enum restore_cause cause,
                                 const char *payer)
{
    const struct restore restore = {
        .cause = cause, .from_tick = room->log.tick, .stroke = NO_STROKE};
    const bool has_new_rules = swap_world(room, world);
    log_writer_add(&room->log, &(struct event){.kind = EVENT_RESTORE, .restore = restore});
    snprintf(room->log.restorer, sizeof room->log.restorer, "%s", payer);
    if (has_new_rules) {
        send_everyone_away(room);
    }
}

void replace_materials(struct room *room, struct world *world, const char *payer)
{
    replace_from_outside(room, world, RESTORE_MATERIALS, payer);
    restore_queue_note_new_materials(&room->restores);
}

/* It is logged as a scene, which no undo reaches across. */
void replace_start(struct room *room, struct world *world, const char *payer)
{
    struct membership *group = &room->context.record.group;
    group->start_tick = (int64_t)room->log.tick;
    group->announcement[0] = '\0';
    log_writer_note_record(&room->log);
    disown_idle_hands(&room->hands, room->context.world);
    replace_from_outside(room, world, RESTORE_SCENE, payer);
    restore_queue_note_lost_history(&room->restores);

    cJSON *json = text_of_type("handed_out");
    json_add_integer(json, "tick", group->start_tick);
    cJSON_AddStringToObject(json, "hint", room_hint(&room->context.record));
    send_text(&room->context, 0, json);
}
