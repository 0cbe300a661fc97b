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
    enum restore_cause cause;
    struct world *world = restore_queue_take_world(&room->restores, &cause);
    if (world == NULL) {
        return;
    }
    struct world *old = room->context.world;
    const bool has_new_settings = !have_same_settings(world, old);
    if (cause == RESTORE_REWIND) {
        disown_idle_hands(&room->hands, old);
    }
    world_set_tick(world, world_tick(old));
    world_destroy(old);
    room->context.world = world;

    room->hands.may_have_strays = true;
    delta_stream_note_new_world(&room->deltas);
    turn_stream_note_new_world(&room->turns);
    if (has_new_settings) {
        send_settings(&room->context);
    }
    restore_queue_finish(&room->restores);
}
