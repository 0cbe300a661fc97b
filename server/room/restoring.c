#include "room/restoring.h"

static bool have_same_settings(const struct world *a, const struct world *b)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (world_setting(a, setting) != world_setting(b, setting)) {
            return false;
        }
    }
    return true;
}

void replace_world(struct room *room)
{
    struct event event;
    struct world *world = restore_queue_take_world(&room->restores, &event);
    if (world == NULL) {
        return;
    }
    struct world *old = room->context.world;
    const bool has_new_settings = !have_same_settings(world, old);
    if (event.restore.cause == RESTORE_REWIND) {
        disown_idle_hands(&room->hands, old);
    }
    world_set_tick(world, world_tick(old));
    world_destroy(old);
    room->context.world = world;

    room->hands.may_have_strays = true;
    delta_stream_note_new_world(&room->deltas);
    turn_stream_note_new_world(&room->turns);
    restore_queue_log(&room->restores, event);
    struct player *sender = players_find_number(&room->players, event.player);
    if (sender != NULL) {
        sender->awaits_saved = true;
        players_note_change(&room->players, sender);
    }
    if (has_new_settings) {
        send_settings(&room->context);
    }
    restore_queue_finish(&room->restores, &event.restore);
}
