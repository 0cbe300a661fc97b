#include "room/state.h"

#include "base/memory.h"

/* Comings and goings wait for a tick to be logged in, and must not pile up for want of one. */
enum { MAX_IDLE_EVENTS = 256 };

struct room *room_allocate(const struct room_record *record, const struct room_policy *policy,
                           const struct secret *secret, struct world *world)
{
    struct room *room = allocate(1, sizeof *room);
    struct room_context *context = &room->context;
    const int limit = policy->limits.players_per_room;
    *room = (struct room){
        .context = {.record = *record,
                    .policy = *policy,
                    .world = world,
                    .ticks_per_second = TICKS_PER_SECOND,
                    .told_pace = full_pace()},
        .secret = *secret,
        .players = {.limit = limit > 0 ? limit : DEFAULT_MAX_PLAYERS},
        .hands = {.may_have_strays = true},
        .cursors = {.context = context},
        .deltas = {.context = context, .live_cursors = &room->cursors},
        .turns = {.context = context, .live_cursors = &room->cursors},
        .readings = {.context = context},
        .log = {.context = context, .players = &room->players, .unsaved.context = context},
        .who_drew = {.context = context, .players = &room->players, .log = &room->log},
        .chat = {.context = context, .players = &room->players},
        .restores = {.context = context, .players = &room->players, .log = &room->log},
    };
    return room;
}

bool room_is_idle(const struct room *room)
{
    return room->players.present_count == 0 && room->players.busy == NULL &&
           room->restores.waiting_count == 0 && room->log.early_count <= MAX_IDLE_EVENTS;
}
