/* Talk in a room. A message goes to those who are here, and is kept nowhere. */
#pragma once

#include "room/players/replies.h"

enum { MAX_CHAT_BYTES = 500 };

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
