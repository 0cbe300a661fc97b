/* Talk in a room. A message goes to those who are here, and is kept nowhere. */
#pragma once

#include "room/players/replies.h"

struct chat {
    struct room_context *context;
    const struct players *players;
    int64_t last_id;
    struct leaky_bucket crowd; /* what all but the hosts have lately cost the room */
    struct leaky_bucket hosts; /* apart, so that a crowd cannot drown an announcement */
};

/* Handles `say`. */
bool chat_say(struct chat *chat, const struct player_input *input, struct error *error);

/* Handles a host's `unsay`. */
bool chat_unsay(struct chat *chat, const struct player_input *input, struct error *error);

/* Handles a `say` to all groups. The room's record keeps it, until the next. */
bool chat_announce(struct chat *chat, const cJSON *json, struct error *error);

/* Repeats the one that is kept, if there is one, to a newcomer. */
void chat_repeat_announcement(struct chat *chat, uint64_t connection);
