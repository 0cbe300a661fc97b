/* Tells everyone who is in the room, with the `players` message. */
#pragma once

#include "room/context/context.h"
#include "room/players/players.h"

/* All zeroes is up to date. */
struct player_list {
    bool is_stale;
    uint64_t next_tick;
};

/* Sends the list to one who has just arrived, unless everyone will have it soon. */
void player_list_note_arrival(struct player_list *list, struct room_context *context,
                              const struct players *players, uint64_t connection);

/* Call it after each tick. */
void player_list_publish(struct player_list *list, struct room_context *context,
                         const struct players *players);
